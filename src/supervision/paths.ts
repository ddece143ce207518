import { tmpdir } from "node:os";
import { isAbsolute, relative, sep } from "node:path";
import type { ToolCall } from "../events/agent-event.js";
import { isInside, realPath, resolvePath } from "../files/paths.js";
import { NOTES, TASK_FILES } from "../task/rules/task.js";
import type { Runtime } from "../workspace/context.js";

// What the paths in an agent's tool calls point at.

export function fullPath({ root }: Pick<Runtime, "root">, { cwd }: ToolCall, path: string): string {
  return resolvePath(cwd ?? root.project ?? ".", path);
}

/** The name of the file, if `path` is one of an open task's. */
export function taskFileAt(
  runtime: Pick<Runtime, "store" | "scope" | "root">,
  tool: ToolCall,
  path: string,
): string | undefined {
  return /^(?:current|open\/[^/]+)\/([^/]+)$/.exec(pathInScope(runtime, realPath(fullPath(runtime, tool, path))))?.[1];
}

export function isNoteFile(runtime: Pick<Runtime, "store" | "scope" | "root">, tool: ToolCall, path: string): boolean {
  const file = taskFileAt(runtime, tool, path);
  return NOTES.some((note) => TASK_FILES[note] === file);
}

/** A root may be the project folder itself, so only what Taskkeel keeps there counts. */
export function isOwnFile(runtime: Pick<Runtime, "root" | "store" | "scope">, tool: ToolCall, path: string): boolean {
  return isOwn(runtime, realPath(fullPath(runtime, tool, path)));
}

/** When in doubt it is one: a pass that goes stale for nothing only costs another run. */
export function isProjectFile(
  runtime: Pick<Runtime, "root" | "store" | "scope">,
  tool: ToolCall,
  path: string,
): boolean {
  if (path.endsWith(".log")) return false;
  const full = realPath(fullPath(runtime, tool, path));
  if (isOwn(runtime, full)) return false;
  const project = runtime.root.project ?? tool.cwd;
  // Where nobody has named the project, this process's own folder says nothing about the agent's.
  if (project === undefined ? !isAbsolute(path) : full.startsWith(project + sep) || isInside(full, project))
    return true;
  return !["/dev", "/tmp", tmpdir()].some((folder) => isInside(full, folder));
}

function isOwn(runtime: Pick<Runtime, "store" | "scope">, real: string): boolean {
  return /^(current|open|archive|state)\//.test(pathInScope(runtime, real));
}

/** `real` has had its links followed. Most paths name none of a scope's folders, and cost no further look at the disk. */
function pathInScope({ store, scope }: Pick<Runtime, "store" | "scope">, real: string): string {
  const folder = /[/\\](current|open|archive|state)[/\\]/.test(real) ? store.localFolder(scope) : undefined;
  return folder === undefined ? "" : relative(realPath(folder), real).replaceAll("\\", "/");
}
