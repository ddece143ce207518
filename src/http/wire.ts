import type { Outcome } from "../events/agent-event.js";
import type { Language } from "../messages/language.js";
import type { Mode } from "../plan-mode/rules/mode.js";
import type { Todo } from "../task/rules/todo.js";
import type { ArchivedTask, CheckpointInfo, OpenTask } from "../tools/rules/api.js";
import type { TrailEntry, TrailInfo } from "../trail/rules/entry.js";

// The bodies of the HTTP API, shared with the dashboard. docs/http.md lists the routes. Every route takes `?scope=`.
// Any of them may answer with a `Failure` in place of these: `{ ok: false, code, error }`.

/** `GET info` */
export interface Info {
  version: string;
  language: Language;
  /** The agent is scripted. */
  demo: boolean;
  /** Each scope is a chat, and the default scope's mode switch sets them all. */
  chats: boolean;
  /** The scope of a request that names none. The default scope is `""`. */
  scope: string;
  scopes: string[];
  /** The id of the project that a request gets if it names none. */
  project: string;
  /** The project's folder, or the root if that belongs to no project. */
  folder: string;
}

/** An item of `GET chats`, which is there if `Info.chats` is true. The default scope holds what is in no chat. */
export interface ChatSummary {
  scope: string;
  mode?: Mode;
  /** The newest of its `open_count` open tasks. */
  open: OpenTask[];
  open_count: number;
  archived: number;
  /** The tokens of this month. */
  month_total: number;
  /** Why it cannot be read. */
  error?: string;
}

/** What an open task and an archived one have in common. */
export interface TaskView {
  slug: string;
  title: string;
  tags: string[];
  cwd: string;
  rules: string[];
  todos: Todo[];
  files: string[];
  /** Oldest first. */
  checkpoints: CheckpointInfo[];
  /** The file that it follows, why the two are out of step, and the ids of the todos whose boxes are not written yet. */
  plan_file?: { path: string; problem?: string; unwritten: number[] };
  updated_at?: string;
}

/** `GET archive/:slug/summary` */
export interface ArchivedView extends TaskView, Partial<Pick<ArchivedTask, "completed_at" | "left_unfinished">> {}

/** `GET current?task=`. With no `task`, it is the current one, else the one that began last. `open` is oldest
 * first. With `open=newest` it has only the most recently touched of the `open_count` open tasks. */
export type Current = { open: OpenTask[]; open_count: number } & (
  | { active: false }
  | (TaskView & {
      active: true;
      count: number;
      completed: number;
      /** Changes with the title, the rules and the todos. `POST edit` sends it back. */
      revision: string;
    })
);

/** `GET archives?offset=&limit=&tag=&before=&q=`. Newest first, or with `q` best first, with `file` and `snippet`. */
export interface Archives {
  /** `scope` is there when the list spans all chats. */
  items: (ArchivedTask & { file?: string; snippet?: string; scope?: string })[];
  total: number;
  has_more: boolean;
}

/** `GET tags`: those in the archive, commonest first. */
export type Tags = { tag: string; count: number }[];

/** An item of `GET activity?of=`, which is oldest first. `of` names one session. */
export interface ActivityItem {
  kind: "tool" | "reply" | "advance" | "denial" | "mode";
  /** ISO 8601. An entry that irmia wrote has none. */
  at?: string;
  /** The local time of day. */
  ts: string;
  tool: string | null;
  /** A preview of the call or the reply. For `mode` it is the new mode. */
  detail: string;
  outcome?: Outcome;
  session?: string;
  /** The subagent or other worker, if it was not the session itself. */
  worker?: string;
  // The rest are irmia's.
  agent: string;
  status: string;
  task_summary: string | null;
}

/** `GET trail?slug=&limit=`. `slug` is a trail's or a task's. With none it is the session's own, else the newest trail. */
export interface TrailView {
  slug: string;
  /** The newest `limit` of the `total`, oldest first. */
  entries: TrailEntry[];
  total: number;
  /** Every session's trail, newest first. */
  trails: TrailInfo[];
}

/** `GET diff?task=&step=`: what a step has changed, or with no `step` the whole task. */
export interface DiffView {
  files: { path: string; kind: "added" | "deleted" | "modified" }[];
  /** Files that were too large to be followed. */
  skipped: string[];
  patch: string;
  is_cut: boolean;
}

/** `GET mode`, and the reply to `POST mode` with `{ mode }`. */
export interface ModeView {
  mode: Mode;
  /** Why the stored mode cannot be read, which counts as Plan. */
  fault?: string;
}

/** `GET stats` */
export interface Stats {
  /** Tasks archived since Monday. */
  this_week: number;
  total_archived: number;
}

/** `GET status?session=&task=`. With no `session` it is the `task`'s own. With neither, it may be the last that has no task. */
export interface UsageView {
  session?: string;
  /** The model's name, or `—`. */
  provider: string;
  tokens: {
    /** Where the host compacts. The model is warned at 70% and 85% of it. */
    context_limit: number;
    ctx_size: number;
    month_total: number;
    session_in: number;
    session_cached: number;
    session_out: number;
    session_total: number;
  };
  /** The session's context after each response, oldest first. `compacted` marks the first one after a compaction. */
  history: { at: string; context: number; compacted: boolean }[];
}
