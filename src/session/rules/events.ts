import type { AgentRecord } from "../../agent-states/rules/record.js";
import type { SentRequest } from "../../brief/rules/additions.js";
import type { Config } from "../../config/rules/config.js";
import type { EventOf, NativeTodo, ResponseUsage, UsageReport } from "../../events/agent-event.js";
import type { Mode } from "../../plan-mode/rules/mode.js";
import type { OthersChanges } from "../../supervision/rules/change-notice.js";
import type { TaskOutline } from "../../task/rules/changes.js";
import type { NoteName, TaskRef } from "../../task/rules/task.js";
import type { Todo, TodoDraft } from "../../task/rules/todo.js";
import type { TimedFact, TrailEntry } from "../../trail/rules/entry.js";
import type { SessionState, TaskSnapshot, TrailPlace, TranscriptPosition } from "./state.js";

/** What can happen to a session. An event carries all the facts that the reducer needs, since that can load nothing. */
export type SessionEvent =
  /** `previous` is the conversation that a cleared one takes the place of. */
  | {
      type: "started";
      source: EventOf<"session_started">["source"];
      now: string;
      previous?: SessionState;
    }
  | { type: "turn_started"; isLimited?: boolean }
  /** The model has now read all that was sent, so its next calls are written knowing of it. */
  | { type: "model_read" }
  /** `isSummary` if a compaction has put it there. */
  | { type: "history_start_seen"; digest: number; isSummary: boolean }
  | { type: "brief_stored" }
  | { type: "request_sent"; sentRequests: SentRequest[] }
  | { type: "stop_requested"; todo: Todo }
  | { type: "task_bound"; task: TaskRef }
  /** Its slug may have gained a suffix. */
  | { type: "task_archived"; task: TaskRef }
  /** The model has been shown the task. There is no snapshot if it has no open task. */
  | { type: "task_sent"; snapshot?: TaskSnapshot }
  /** The model has changed the task itself. `list` is the whole list, if it sent one. */
  | { type: "task_written"; snapshot?: TaskSnapshot; list?: readonly TodoDraft[] }
  /**
   * The task as it is now, whoever changed it. Changes are counted from `since`, or else from the last sending.
   * `isAutomatic` if they follow from the model's own work, so that it may take them back once it has read of them.
   */
  | {
      type: "task_loaded";
      task: TaskRef;
      snapshot?: TaskSnapshot;
      since?: TaskOutline;
      worker?: string;
      isAutomatic?: boolean;
    }
  /** The model has read the note, or has edited its file. */
  | { type: "note_seen"; note: NoteName; digest: number }
  | { type: "native_todos_changed"; todos: NativeTodo[]; finishedBefore?: NativeTodo[] }
  | { type: "plan_approved"; plan: string }
  /** The session has an open task that can take a pending plan. */
  | { type: "task_ready" }
  /** `repeat` is for text that does not stay in the history, where Plan mode has to be said each time. */
  | { type: "mode_loaded"; mode: Mode; repeat?: boolean }
  | { type: "tool_result_seen" }
  | { type: "call_handled"; id: string | undefined }
  /** The session has changed the project or, with `onList`, its list. `editedAt` is there for an edit of a project file. */
  | { type: "work_done"; editedAt?: string; onList?: boolean; endedStep?: boolean }
  /** A command that may change its folder is about to run in `cwd`. */
  | { type: "command_requested"; call: string; cwd: string }
  /** A check was run in a way that does not count. `command` is one that would, if there is any. */
  | { type: "check_not_counted"; task: TaskRef; todo: Todo; command?: string; subagent?: boolean }
  | { type: "usage_reported"; report: UsageReport; subagent?: boolean }
  | { type: "context_checked"; config: Config }
  /** `stamp` completes each fact to an entry. */
  | {
      type: "facts_seen";
      facts: readonly TimedFact[];
      stamp: Pick<TrailEntry, "at" | "session" | "task">;
      place?: TrailPlace;
    }
  /** With no `position`, the transcript is no longer followed. */
  | { type: "transcript_read"; position?: TranscriptPosition; importedAt?: string }
  | { type: "continued"; session: string }
  | { type: "edited_without_task"; paths: string[] }
  | { type: "recent_work_announced" }
  | { type: "agent_changed"; agent: AgentRecord }
  | { type: "process_seen"; process: string }
  | { type: "erased" };

/** A line for the model. */
export type Notice =
  | ({ type: "announce_changes" } & OthersChanges)
  | { type: "announce_archived"; slug: string }
  | { type: "announce_mode"; mode: Mode }
  | { type: "warn_of_context"; percent: number }
  | { type: "hint_at_check"; todo: Todo; command?: string }
  | { type: "remind"; todo: Todo }
  | { type: "suggest_task" };

/** What the workspace has to do because of an event. */
export type Effect =
  | Notice
  | { type: "save_plan"; plan: string }
  | { type: "append_to_trail"; entries: TrailEntry[] }
  /** `compacted` marks the first response after a compaction. */
  | { type: "count_tokens"; responses: (ResponseUsage & { compacted: boolean })[] };

export interface Transition {
  state: SessionState;
  effects?: Effect[];
}

export type SessionEventOf<Type extends SessionEvent["type"]> = Extract<SessionEvent, { type: Type }>;
