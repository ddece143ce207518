import type { ErrorCode } from "../../errors/error-codes.js";
import type { Mode } from "../../plan-mode/rules/mode.js";
import type { JsonSchema } from "../../schema/json-schema.js";
import type { NoteName } from "../../task/rules/task.js";
import type { Todo, TodoDraft, TodoPatch, TodoRef, TodoStatus } from "../../task/rules/todo.js";
import type { Page } from "../../text/page.js";

// The arguments and replies of the three tools, as types. Keys are snake_case because models and files see them too.

export type ToolName = "task_list" | "task_note" | "task_archive";

export interface ToolDefinition<Schema = JsonSchema & { type: "object" }> {
  name: ToolName;
  description: string;
  inputSchema: Schema;
}

/** Who is calling. With no session, a call goes to the scope's current task. */
export interface Caller {
  /** One conversation in a host. `start` and `resume` bind it to a task. */
  session?: string;
  /** A subagent of that session reads its task, adds notes and works on the step that it claims. */
  subagent?: boolean;
  /** Tells workers apart that share a session, such as its subagents, or that have none. */
  agent?: string;
  /** The host process, for hosts where only that links a cleared conversation to the one before it. */
  process?: string;
}

interface TaskDetails {
  todos?: readonly ((Omit<TodoDraft, "id"> & { id?: TodoRef }) | string)[];
  title?: string;
  tags?: readonly string[];
  cwd?: string;
  rules?: readonly string[];
}

export interface ToolArguments {
  task_list: { workspace_slug?: string } & (
    | ({ action: "start"; template?: string; plan_file?: string; parallel?: boolean } & TaskDetails)
    | ({ action: "update"; remove_rules?: readonly string[] } & TaskDetails)
    | { action: "edit"; todos?: readonly (Omit<TodoPatch, "clear"> | string)[]; remove?: readonly TodoRef[] }
    | { action: "advance"; id: TodoRef }
    | { action: "claim" | "status" | "complete" | "resume" | "list_checkpoints" | "list_templates" }
    | { action: "checkpoint" | "rollback"; checkpoint_name: string }
    | { action: "load_template"; template: string }
  );
  task_note: { file: NoteName; text?: string; replace?: boolean; offset?: number; workspace_slug?: string };
  task_archive:
    | { action: "list"; tag?: string; offset?: number; limit?: number }
    | { action: "search"; keyword: string; tag?: string; offset?: number; limit?: number }
    | { action: "read"; slug: string; file?: string; offset?: number };
}

/** A task, with its number of todos in all (`count`) and in each status. */
export interface TaskData extends Record<TodoStatus, number> {
  slug: string;
  title: string;
  tags: string[];
  cwd: string;
  rules: string[];
  todos: Todo[];
  count: number;
  /** The recap line. */
  summary: string;
  /** The task's folder within its scope. */
  workspace: string;
  /** The file that it stays in step with. */
  plan_file?: string;
}

export interface OpenTask {
  slug: string;
  title?: string;
  /** Such as `3/10`. */
  progress?: string;
  /** The git checkout that it belongs to, if that is another: `.` for the main one, else the worktree's name. */
  checkout?: string;
  /** Why the task cannot be read, in place of the above. */
  error?: string;
}

export interface RecentTask {
  ts: string;
  slug: string;
  title: string;
  total: number;
  done: number;
  cancelled: number;
}

export interface ArchivedTask {
  slug: string;
  title: string;
  tags: string[];
  /** The first todo. */
  summary: string;
  count: number;
  /** Todos that are completed or cancelled. */
  completed: number;
  cancelled: number;
  completed_at: string;
  /** It was closed or abandoned with steps still open. */
  left_unfinished?: boolean;
  /** Why the task's state cannot be read. Its notes can still be searched and read. */
  error?: string;
}

export interface SearchMatch {
  slug: string;
  title: string;
  file: string;
  snippet: string;
}

/** A match in a session's trail. Its `snippet` is a few whole sentences. */
export interface PassageMatch extends SearchMatch {
  session: string;
  at: string;
  /** `tool` stands for an edit, a command or a commit. */
  speaker: "user" | "agent" | "tool";
}

export interface CheckpointInfo {
  name: string;
  at: string;
  todos: number;
}

type Changed<Action extends string> = TaskData & { action: Action };

/** The data in a successful reply, by action. */
export interface ActionData {
  start: Changed<"workspace_created" | "archived"> & { files: string[] };
  /** `undo_checkpoint` is there if most of the open todos were dropped. */
  update: Changed<"state_updated" | "archived"> & { undo_checkpoint?: string };
  edit: ActionData["update"];
  /** `todo` is the caller's step. With `waiting`, none is ready yet. */
  claim: Changed<"claimed" | "waiting" | "archived"> & { todo?: Todo };
  advance: Changed<"state_updated" | "archived">;
  /** `open` has the newest of the `open_count` open tasks. */
  status: { mode: Mode; open: OpenTask[]; open_count: number } & (
    | (TaskData & { status: "active"; hint: string })
    | { status: "idle"; summary: string; recent: RecentTask[] }
  );
  complete: Changed<"completed"> & { report: string; archive_path: string };
  resume: Changed<"resumed">;
  checkpoint: { checkpoint: string; todos_count: number; files: number };
  rollback: Changed<"rolled_back"> & { undo_checkpoint: string };
  list_checkpoints: { checkpoints: CheckpointInfo[] };
  list_templates: { templates: string[]; hint: string };
  load_template: { template: string; source: "builtin" | "custom"; title: string; todos: TodoDraft[] };
  list: { archives: ArchivedTask[]; total: number; has_more: boolean };
  /** `trails` says how many of the `total` are trails of sessions. */
  search: {
    keyword: string;
    matches: (SearchMatch | PassageMatch)[];
    total: number;
    has_more: boolean;
    trails: number;
    partial?: true;
  };
  read: { slug: string; file: string } & Page;
}

/** A read of a note has its page; a write names where any replaced text went. */
export type NoteData = { slug: string; file: string; replaced_file?: string } & Partial<Page>;

export type ReplyData<A> = A extends { action: infer Action extends keyof ActionData } ? ActionData[Action] : NoteData;

export interface Failure {
  ok: false;
  code: ErrorCode;
  error: string;
}

/** A model gets only `text` or `error`. */
export type Reply<Data = Record<string, unknown>> = ({ ok: true; text: string } & Data) | Failure;

export const TOOL_NAMES: readonly ToolName[] = ["task_list", "task_note", "task_archive"];

export function isToolName(name: string): name is ToolName {
  return TOOL_NAMES.some((each) => each === name);
}
