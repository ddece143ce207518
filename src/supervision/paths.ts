import { tmpdir } from "node:os";
import { isAbsolute, relative } from "node:path";
import type { ToolCall } from "../events/agent-event.js";
import { isInside, realPath, resolvePath } from "../files/paths.js";
import { NOTES, TASK_FILES } from "../task/rules/task.js";
import type { Runtime } from "../workspace/context.js";

// What the paths in an agent's tool calls point at.

export function fullPath({ root }: Runtime, { cwd }: ToolCall, path: string): string {
  return resolvePath(cwd ?? root.project ?? ".", path);
}

/** The name of the file, if `path` is one of an open task's. */
export function taskFileAt(runtime: Runtime, tool: ToolCall, path: string): string | undefined {
  return /^(?:current|open\/[^/]+)\/([^/]+)$/.exec(pathInScope(runtime, tool, path))?.[1];
}

export function isNoteFile(runtime: Runtime, tool: ToolCall, path: string): boolean {
  const file = taskFileAt(runtime, tool, path);
  return NOTES.some((note) => TASK_FILES[note] === file);
}

/** A root may be the project folder itself, so only what Taskkeel keeps there counts. */
export function isOwnFile(runtime: Runtime, tool: ToolCall, path: string): boolean {
  return /^(current|open|archive|state)\//.test(pathInScope(runtime, tool, path));
}

/** When in doubt it is one: a pass that goes stale for nothing only costs another run. */
export function isProjectFile(runtime: Runtime, tool: ToolCall, path: string): boolean {
  if (path.endsWith(".log") || isOwnFile(runtime, tool, path)) return false;
  const full = fullPath(runtime, tool, path);
  const project = runtime.root.project ?? tool.cwd;
  // Where nobody has named the project, this process's own folder says nothing about the agent's.
  if (project === undefined ? !isAbsolute(path) : isInside(full, project)) return true;
  return !["/dev", "/tmp", tmpdir()].some((folder) => isInside(full, folder));
}

function pathInScope(runtime: Runtime, tool: ToolCall, path: string): string {
  const folder = runtime.store.localFolder(runtime.scope);
  if (folder === undefined) return "";
  return relative(realPath(folder), realPath(fullPath(runtime, tool, path))).replaceAll("\\", "/");
}
