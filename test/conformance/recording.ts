import { existsSync, readFileSync } from "node:fs";
import { fromJsonLines } from "../../src/schema/json.js";

export const PROMPT = "Mend the importer.";
export const RULE = "Never touch the billing tables";

/** What a recording has in place of the scratch folder that its host ran in. */
export const HOME = "/home/user";

export type Phase = "work" | "plan" | "compaction" | "todos";

/** One thing that a real host sent to Taskkeel. `appended` has the lines that its transcript had gained by then. */
export type Input = { appended?: { path: string; lines: unknown[] } } & (
  | { to: "process"; payload: object; env?: Record<string, string> }
  | { to: "server"; call: { name: string; arguments: Record<string, unknown> }; env?: Record<string, string> }
  | { to: "plugin"; hook: string; args: object[] }
  | { to: "extension"; hook: string; event: object; session: { id: string; model?: object } }
  | { to: "engine"; payload: object }
);

export type Line = Input | { phase: Phase };

export const recordingFile = (host: string) => `test/conformance/recordings/${host}.jsonl`;

export function readRecording(host: string, home: string) {
  if (!existsSync(recordingFile(host))) throw new Error(`There is no recording. Run: npm run record -- -t ${host}`);
  const text = readFileSync(recordingFile(host), "utf8").replaceAll(HOME, home.replaceAll("\\", "/"));
  return fromJsonLines(Buffer.from(text)) as Line[];
}

/** With these, AstrBot keeps its tasks where a coding agent in `folder` would. */
export const engineSettings = (folder: string) => ({
  data_root: `${folder}/.taskkeel`,
  tasks: "shared",
  language: "en",
  auto_advance: "check",
  trail: true,
});
