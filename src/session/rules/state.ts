import type { AgentRecord } from "../../agent-states/rules/record.js";
import type { SentRequest } from "../../brief/rules/additions.js";
import type { NativeTodo } from "../../events/agent-event.js";
import type { Mode } from "../../plan-mode/rules/mode.js";
import type { TaskOutline } from "../../task/rules/changes.js";
import type { NoteName, Task, TaskRef } from "../../task/rules/task.js";
import { editableFields } from "../../task/rules/todo.js";
import { hashText } from "../../text/hash.js";
import type { Question } from "../../trail/rules/question.js";
import type { SessionUsage } from "./usage.js";

/** A task as a model was shown it, with a digest of each note. `task` is its id. */
export type TaskSnapshot = TaskOutline & {
  task: string;
  notes: Record<NoteName, number>;
  rolledBack?: Task["rolled_back"];
};

/** All that Taskkeel knows of one conversation in a host. Only `reduceSession` makes a new one. */
export type SessionState = Readonly<{
  /** The task that it works on. It stays bound after that task is archived. */
  task?: TaskRef;
  /** The conversation was cleared and has not touched its task since, so it may start another. */
  cleared?: boolean;
  /** The host's own todo list, while the task is a mirror of it. */
  nativeTodos?: NativeTodo[];
  /** What earlier sessions had finished of that task. */
  finishedBefore?: NativeTodo[];
  /** An approved plan that waits for a task to be saved in. */
  pendingPlan?: string;

  /** The task as it was last sent to the model. */
  lastSent?: TaskSnapshot;
  /** The task as it was before that, for as long as the model may not have read what was sent. */
  lastRead?: TaskOutline;
  /** The task as the model's own lists have it, for as long as they lack a change that someone else has made. */
  mergeBase?: TaskOutline;
  /** The notes that someone else has changed since the model last read them. */
  unreadNotes?: NoteName[];
  /** The mode that the model last heard of. Build goes without saying. */
  announcedMode?: Mode;
  /** Its hooks report tool results, so a check that has not been seen to pass really has not. */
  reportsResults?: boolean;
  /** The ids of the latest calls that had an effect, by which a repeated delivery is recognised. */
  handledCalls?: string[];
  /** The task and todo whose check the model was last shown how to run. */
  hintedCheck?: string;
  /** When it last edited a project file. */
  editedAt?: string;
  /** The agent itself has changed its list in this turn. */
  changedThisTurn?: boolean;
  /** The message that began this turn says how far to go. */
  isLimitedThisTurn?: boolean;
  endedStepThisTurn?: boolean;
  /** It has been asked to continue, and has done nothing since. */
  reminded?: boolean;
  /** How often it has been asked since the list last changed. */
  reminders?: number;
  /** Where its latest commands with a `cd` began, by their ids. Afterwards, a host may say only where they ended. */
  startFolders?: [call: string, cwd: string][];
  usage?: SessionUsage;
  /** The session whose work it carries on. */
  continues?: string;
  /** How far the host's own log of it has been read. */
  transcript?: TranscriptPosition;
  /** When it was last imported, from which time it lasts like any other. */
  importedAt?: string;
  /** What its agent is doing. */
  agent?: AgentRecord;
  /** The host process that holds the conversation, by which the next one finds it after a clear. */
  hostProcess?: string;

  /** It is there once the session has a trail. */
  trail?: TrailState;
  /** The conversation has been compacted, so a brief that goes with each request has to carry the trail. */
  compacted?: boolean;
  /** A digest of the start of the history, and whether the history has had no brief since it began so. */
  historyStart?: {
    digest: number;
    lacksBrief: boolean;
    /** A session's first history has been told of Plan mode with its prompt. */
    hasMode?: boolean;
  };
  /** What was added to the requests of an app that keeps the history itself, newest first. */
  sentRequests?: SentRequest[];
  /** The model has been told of the last work in its checkout. */
  recentWorkAnnounced?: boolean;
  /** The first few files that it edited with no task open. */
  editsWithoutTask?: string[];
}>;

export interface TranscriptPosition {
  host: string;
  file: string;
  offset: number;
}

/** Where a session last worked, and for whom. */
export interface TrailPlace {
  /** Such as `Claude Code`. */
  agent?: string;
  checkout?: string;
  branch?: string;
  person?: string;
}

/** What it takes to add to a trail without reading it. */
export interface TrailState extends TrailPlace {
  /** The time of the latest entry. */
  at: string;
  /** Digests of the latest entry and of the edits since, by which a repeat is recognised. */
  recent: number[];
  /** Digests of this turn's replies, which a hook and the transcript may both bring. */
  replies?: number[];
  /** It holds more than an exchange of greetings. */
  hasWork?: boolean;
  /** What the model's last reply asked. */
  question?: Question;
  /** A digest of the session's first message. */
  opening?: number;
}

export function snapshotOf(task: Task, notes: Record<NoteName, string>): TaskSnapshot {
  return {
    task: task.id,
    title: task.title,
    rules: task.rules,
    todos: task.todos.map((todo) => ({ ...editableFields(todo), worker: todo.worker })),
    notes: { research: hashText(notes.research), design: hashText(notes.design), note: hashText(notes.note) },
    rolledBack: task.rolled_back,
  };
}

/** The task as the model took it to be when it wrote the call at hand. */
export function outlineSeenByModel({ lastSent, lastRead }: SessionState, task: TaskRef): TaskOutline | undefined {
  return lastSent?.task === task.id ? (lastRead ?? lastSent) : undefined;
}

/** What a whole list from the model has to be compared with, to tell which changes it asks for. */
export function mergeBaseOf(state: SessionState, task: TaskRef): TaskOutline | undefined {
  return state.lastSent?.task === task.id ? (state.mergeBase ?? outlineSeenByModel(state, task)) : undefined;
}
