import { existsSync, statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { skipUnusable } from "../errors/unusable.js";
import type { AgentEvent, EventOf, ToolCall } from "../events/agent-event.js";
import type { TranscriptEvent } from "../events/transcript.js";
import { realPath, resolvePath } from "../files/paths.js";
import { kindOf } from "../plan-mode/rules/tool-policy.js";
import { preview } from "../session/rules/activity.js";
import { fullPath, isOwnFile, isProjectFile } from "../supervision/paths.js";
import { boundTask } from "../task/binding.js";
import { oneLine } from "../text/lines.js";
import { isToolName } from "../tools/rules/api.js";
import type { Context } from "../workspace/context.js";
import type { SpokenEntry, TrailFact } from "./rules/entry.js";
import { outputExcerpt } from "./rules/run-output.js";
import { storedTail, storedText } from "./rules/stored-text.js";

/** In characters. */
const MAX = {
  message: 16_000,
  reply: 8000,
  question: 500,
  command: 300,
  output: 1500,
  searchedOutput: 8000,
  subject: 200,
  path: 1000,
};
/** Of each list in one event. */
const MAX_ITEMS = 200;
/** Git reports a commit at the start of its output, and a test runner its result at the end. */
const SEARCHED_OUTPUT = 20_000;

/** What an event adds to the trail, cut to size and masked. */
export async function factsIn(context: Context, event: AgentEvent | TranscriptEvent): Promise<TrailFact[]> {
  const said = async (kind: SpokenEntry["kind"], given = "", max = MAX.message): Promise<TrailFact[]> => {
    const text = await storedText(given, max);
    return text ? [{ kind, text }] : [];
  };
  if (event.type === "tool_finished") return factsInCall(context, event);
  // A subagent's prompt was written by a model, and of its words only its result counts.
  if (context.caller.subagent) return [];
  switch (event.type) {
    case "prompt_submitted":
      // Some hosts hand our own reminder back as a prompt.
      return event.text?.startsWith("[Taskkeel] ") ? [] : said("message", event.text);
    case "model_replied":
      return said("reply", event.text.replace(/^\s*<(think(?:ing)?)>.*?<\/\1>/s, ""), MAX.reply);
    case "subagent_reported":
      return said("result", event.text, MAX.reply);
    case "summarized":
      return said("summary", event.text);
    case "session_started":
      return said("summary", event.summary);
    case "tool_refused": {
      const { tool, text = "" } = event;
      const refused = await preview(tool.command ?? `${tool.name} ${shownPath(context, tool)}`);
      return [{ kind: "message", text: await storedText(text, MAX.message), refused }];
    }
    case "turn_aborted":
      return [{ kind: "stopped", error: event.error && (await preview(event.error)) }];
    default:
      return [];
  }
}

async function factsInCall(context: Context, event: EventOf<"tool_finished">): Promise<TrailFact[]> {
  const { tool, outcome, plan, answers = [] } = event;
  const kind = kindOf(tool);
  if (isToolName(tool.name) || (tool.id && context.session.state.handledCalls?.includes(tool.id))) return [];
  if (kind === "shell" && tool.command) return factsInCommand(context, tool.command, event);
  if (outcome === "failure") return [];
  if (kind === "edit") return edits(context, tool, tool.paths ?? (tool.path ? [tool.path] : []));
  if (kind === "write") return [{ kind: "action", command: await preview(tool.name), outcome, output: "" }];

  const facts: TrailFact[] = plan?.trim() ? [{ kind: "plan", text: await storedText(plan, MAX.message) }] : [];
  for (const { question, answer } of answers.slice(0, MAX_ITEMS)) {
    const text = await storedText(answer, MAX.message);
    if (text) facts.push({ kind: "message", text, question: await storedText(question, MAX.question) });
  }
  return facts;
}

async function factsInCommand(
  context: Context,
  line: string,
  { tool, outcome, output = "" }: EventOf<"tool_finished">,
): Promise<TrailFact[]> {
  const { workDone } = await import("../shell/work-done.js"); // This brings in the shell parser.
  const task = await boundTask(context).catch(skipUnusable);
  const checks = [...new Set(task?.todos.flatMap((todo) => todo.check ?? []))];
  const searched =
    output.length > 2 * SEARCHED_OUTPUT
      ? `${output.slice(0, SEARCHED_OUTPUT)}\n${output.slice(-SEARCHED_OUTPUT)}`
      : output;
  const { edited, run, commits, action } = workDone(line, { outcome, output: searched }, checks, tool.dialect);

  // Only a file that is there counts, since the line may have stopped early. Some hosts report the folder that it ended in.
  const paths = edited.slice(0, MAX_ITEMS).flatMap(({ folder, path }) => {
    const afterCd = folder && resolvePath(fullPath(context, tool, folder), path);
    const found = [afterCd, path].find((each) => each && isFile(fullPath(context, tool, each)));
    return found && isProjectFile(context, tool, found) ? found : [];
  });
  const facts = edits(context, tool, paths);
  const stored = async (command: string, hasOutput: boolean): Promise<{ command: string; output: string }> => ({
    command: oneLine(await storedText(command, MAX.command)),
    output: hasOutput ? outputExcerpt(await storedTail(output, MAX.searchedOutput), MAX.output) : "",
  });
  if (run) facts.push({ kind: "run", ...run, ...(await stored(run.command, true)) });
  for (const { subject, hash } of commits.slice(0, MAX_ITEMS))
    facts.push({ kind: "commit", subject: await storedText(subject, MAX.subject), hash });
  if (action)
    facts.push({ kind: "action", ...action, ...(await stored(action.command, action.outcome === "failure")) });
  return facts;
}

function edits(
  context: Pick<Context, "root" | "store" | "scope">,
  tool: ToolCall,
  paths: readonly string[],
): TrailFact[] {
  return paths
    .slice(0, MAX_ITEMS)
    .filter((path) => path.length <= MAX.path && !isOwnFile(context, tool, path))
    .map((path) => ({ kind: "edit", path: shownPath(context, { ...tool, path }) }));
}

/** Relative to the project, unless the file lies outside it. */
function shownPath(context: Pick<Context, "root">, tool: ToolCall): string {
  const [project, path = ""] = [context.root.project ?? tool.cwd, tool.path];
  if (project === undefined || path === "") return oneLine(path.toWellFormed()).replaceAll("\\", "/");
  const full = fullPath(context, tool, path);
  const inProject = relative(realPath(project), realPath(full));
  const isOutside = inProject.split(sep)[0] === ".." || isAbsolute(inProject);
  return oneLine((isOutside ? full : inProject).toWellFormed()).replaceAll("\\", "/");
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
