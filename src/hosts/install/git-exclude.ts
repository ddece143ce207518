import { resolve } from "node:path";
import { git } from "../../git/git.js";
import { type FileChange, textAsSaved } from "./file-change.js";

// Keeps a file with this machine's paths out of commits, through the clone's own ignore list.

const MARK = "# Added by taskkeel init";

/** `file` is relative to the top of the worktree. */
export function excludeFromGit(project: string, file: string): FileChange[] {
  if (git(project, ["check-ignore", "--no-index", file]) !== undefined) return [];
  return editList(project, (list) => `${list}${list === "" || list.endsWith("\n") ? "" : "\n"}${MARK}\n/${file}\n`);
}

export function undoExcludeFromGit(project: string, file: string): FileChange[] {
  if (git(project, ["worktree", "list"])?.includes("\n")) return []; // They share the list, and another may need it.
  return editList(project, (list) => list.replace(`${MARK}\n/${file}\n`, ""));
}

function editList(project: string, edit: (list: string) => string): FileChange[] {
  const found = git(project, ["rev-parse", "--git-path", "info/exclude"]);
  if (found === undefined) return [];
  const path = resolve(project, found);
  const before = textAsSaved(path) ?? "";
  return [{ path, before, after: edit(before) }];
}
