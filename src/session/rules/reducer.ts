import { withoutAgentDetails } from "../../agent-states/rules/record.js";
import { afterResponse } from "../../brief/rules/additions.js";
import type { TaskRef } from "../../task/rules/task.js";
import { hashText } from "../../text/hash.js";
import type { SessionEvent, SessionEventOf, Transition } from "./events.js";
import type { SessionState } from "./state.js";
import { noteSeen, taskLoaded, taskSent, taskWritten } from "./task-reducer.js";
import { editedWithoutTask, factsSeen } from "./trail-reducer.js";
import {
  afterCompaction,
  contextLimit,
  countResponse,
  dueWarning,
  measureContext,
  NO_USAGE,
  uncounted,
} from "./usage.js";

const REMEMBERED_CALLS = 100;
const REMEMBERED_FOLDERS = 10;
/** An agent that keeps editing and never ends its step is going round in circles. */
const REMINDERS_A_STEP = 3;

/**
 * The one owner of a session's state. For example, `mode_loaded` with Plan gives a state that remembers the mode and the
 * effect `announce_mode`, and the same event on that state gives no effect.
 */
export function reduceSession(state: SessionState, event: SessionEvent): Transition {
  const change = (fields: SessionState): Transition => ({ state: { ...state, ...fields } });

  switch (event.type) {
    case "started":
      return { state: started(state, event) };
    case "turn_started":
      return change({
        lastRead: undefined,
        changedThisTurn: undefined,
        endedStepThisTurn: undefined,
        isLimitedThisTurn: event.isLimited || undefined,
      });
    case "model_read":
      return change({ lastRead: undefined });
    case "history_start_seen":
      if (state.historyStart?.digest === event.digest) return { state };
      return change({
        historyStart: {
          digest: event.digest,
          lacksBrief: true,
          hasMode: !state.historyStart && state.announcedMode === "plan",
        },
        compacted: (event.isSummary && state.trail && true) || state.compacted,
      });
    case "brief_stored":
      return change({ historyStart: state.historyStart && { ...state.historyStart, lacksBrief: false } });
    case "request_sent":
      return change({ sentRequests: event.sentRequests });
    case "stop_requested":
      if (!mayRemind(state)) return { state };
      return {
        ...change({ reminded: true, reminders: (state.reminders ?? 0) + 1, lastRead: undefined }),
        effects: [{ type: "remind", todo: event.todo }],
      };

    case "task_bound": {
      const nativeTodos = state.task?.id === event.task.id ? state.nativeTodos : undefined;
      return change({ task: refTo(event.task), cleared: undefined, nativeTodos });
    }
    case "task_archived":
      return state.task?.id === event.task.id ? change({ task: refTo(event.task) }) : { state };
    case "task_sent":
      return { state: taskSent(state, event.snapshot) };
    case "task_written":
      return { state: taskWritten(state, event) };
    case "task_loaded":
      return taskLoaded(state, event);
    case "note_seen":
      return { state: noteSeen(state, event) };
    case "native_todos_changed":
      return change({ nativeTodos: event.todos, finishedBefore: event.finishedBefore });

    case "plan_approved":
      return change({ pendingPlan: event.plan });
    case "task_ready":
      // After a clear the plan may be for new work, so it waits until the session shows which task it means.
      if (!state.pendingPlan || state.cleared) return { state };
      return { ...change({ pendingPlan: undefined }), effects: [{ type: "save_plan", plan: state.pendingPlan }] };
    case "mode_loaded": {
      const { mode, repeat } = event;
      if (mode === (state.announcedMode ?? "build") && !(repeat && mode === "plan")) return { state };
      return { ...change({ announcedMode: mode }), effects: [{ type: "announce_mode", mode }] };
    }

    case "tool_result_seen":
      return change({ reportsResults: true });
    case "call_handled":
      if (event.id === undefined || state.handledCalls?.includes(event.id)) return { state };
      return change({ handledCalls: [...(state.handledCalls ?? []), event.id].slice(-REMEMBERED_CALLS) });
    case "work_done":
      return change({
        changedThisTurn: event.onList || state.changedThisTurn,
        reminded: undefined,
        editedAt: event.editedAt ?? state.editedAt,
        endedStepThisTurn: event.endedStep || state.endedStepThisTurn,
      });
    case "command_requested":
      return change({
        startFolders: [...(state.startFolders ?? []).slice(1 - REMEMBERED_FOLDERS), [event.call, event.cwd]],
      });
    case "check_not_counted": {
      const hintedCheck = `${event.task.id} ${event.todo.id} ${hashText(event.command ?? "")}`;
      if (state.hintedCheck === hintedCheck) return { state };
      // A hint to a subagent does not reach its parent.
      return {
        ...change(event.subagent ? {} : { hintedCheck }),
        effects: [{ type: "hint_at_check", todo: event.todo, command: event.command }],
      };
    }

    case "usage_reported":
      return usageReported(state, event);
    case "context_checked":
      return contextChecked(state, event);

    case "facts_seen":
      return factsSeen(state, event);
    case "transcript_read":
      return change({ transcript: event.position, importedAt: event.importedAt ?? state.importedAt });
    case "continued":
      return change({ continues: event.session, trail: state.trail && { ...state.trail, hasWork: true } });
    case "edited_without_task":
      return editedWithoutTask(state, event);
    case "recent_work_announced":
      return change({ recentWorkAnnounced: true });
    case "agent_changed":
      return change({ agent: event.agent });
    case "process_seen":
      return change({ hostProcess: event.process });
    case "erased":
      // A brief that was added to a request may quote the trail.
      return change({
        trail: undefined,
        transcript: undefined,
        sentRequests: undefined,
        pendingPlan: undefined,
        editsWithoutTask: undefined,
        agent: state.agent && withoutAgentDetails(state.agent),
      });
  }
}

/** A session is asked to continue only in a turn in which it has worked on its list, and if it has worked since it was last asked. */
export function mayRemind({ changedThisTurn, isLimitedThisTurn, reminded, reminders = 0 }: SessionState): boolean {
  return Boolean(changedThisTurn) && !isLimitedThisTurn && !reminded && reminders < REMINDERS_A_STEP;
}

function refTo({ id, slug }: TaskRef): TaskRef {
  return { id, slug };
}

function started(state: SessionState, { source, now, previous = {} }: SessionEventOf<"started">): SessionState {
  // Only a resumed conversation still holds what it was sent.
  if (source === "resume") return state;
  if (source === "compact") {
    const usage = state.usage && afterCompaction(state.usage, now);
    return { ...state, announcedMode: undefined, usage, compacted: state.trail && true };
  }
  const fresh = { ...state, announcedMode: undefined, compacted: undefined, recentWorkAnnounced: undefined };
  if (source === "startup") return fresh;

  const { task, pendingPlan = state.pendingPlan } = state.task ? state : previous;
  const reportsResults = previous.reportsResults ?? state.reportsResults;
  return {
    ...fresh,
    task,
    cleared: task && true,
    nativeTodos: undefined,
    pendingPlan,
    reportsResults,
  };
}

function usageReported(state: SessionState, { report, subagent }: SessionEventOf<"usage_reported">): Transition {
  let usage = state.usage ?? NO_USAGE;
  const responses = uncounted(usage, report).map((response) => {
    const { context: before, compactedAt } = usage;
    usage = countResponse(usage, response);
    if (!subagent) usage = measureContext(usage, report, response);
    const compacted = before === 0 ? compactedAt !== undefined && usage.context > 0 : usage.context < before / 2;
    return { ...response, compacted };
  });
  const newest = responses.at(-1);
  if (!newest) return { state };
  const sent = state.sentRequests;
  const sentRequests = sent && !subagent ? afterResponse(sent, newest.input + (newest.cached ?? 0)) : sent;
  return { state: { ...state, usage, sentRequests }, effects: [{ type: "count_tokens", responses }] };
}

function contextChecked(state: SessionState, { config }: SessionEventOf<"context_checked">): Transition {
  const { usage } = state;
  const warned = usage && dueWarning(usage, config);
  if (!usage || !warned) return { state };
  const percent = Math.min(100, Math.floor((100 * usage.context) / (contextLimit(usage, config) ?? usage.context)));
  return { state: { ...state, usage: { ...usage, warned } }, effects: [{ type: "warn_of_context", percent }] };
}
