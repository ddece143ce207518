import { join } from "node:path";
import { readTree } from "./scratch.js";

/** The entries of these kinds in all sessions' logs below a data folder, each with its session's name. */
export function logged(folder: string, ...kinds: string[]) {
  return Object.entries(readTree(join(folder, "state/session")))
    .filter(([path]) => path.endsWith("/log.jsonl"))
    .flatMap(([path, text]) =>
      text
        .split("\n")
        .filter(Boolean)
        .map((line) => ({ session: path.split("/")[0], ...JSON.parse(line) })),
    )
    .filter(({ kind }) => kinds.includes(kind))
    .sort((a, b) => a.at.localeCompare(b.at));
}
