import type { TodoStatus } from "../task/rules/todo.js";
import type { Caller } from "../tools/rules/api.js";

/** What happened in a host. Every adapter translates its payloads into these; docs/own-agent.md lists them. */
export type AgentEvent = Caller &
  (
    | {
        type: "session_started";
        /** `clear` is a new conversation that takes the place of the last one in the same host process. */
        source: "startup" | "resume" | "compact" | "clear";
        /** The host's own summary, after a compaction. */
        summary?: string;
      }
    /** `text` is what the user wrote, without anything that the host added. */
    | { type: "prompt_submitted"; text?: string }
    | { type: "tool_requested"; tool: ToolCall }
    | {
        type: "tool_finished";
        tool: ToolCall;
        outcome: Outcome;
        /** For hosts where other calls go on meanwhile: a check that began before the latest edit proves nothing. */
        started_at?: string;
        /** What a call of the host's own todo tool did: the whole list, or a change to one item. */
        todos?: NativeTodo[] | NativeTodoChange;
        /** A plan that the user has just approved in the host's own plan mode. */
        plan?: string;
        /** What a shell command printed. */
        output?: string;
        /** What the user answered through the host's question tool. */
        answers?: UserAnswer[];
      }
    /** The model is about to read all that it has been told so far. */
    | {
        type: "model_requested";
        /** Whether text can go with this request without staying in the history. If so, the brief does. */
        brief?: boolean;
        /**
         * In place of `brief`, where changing a request has a price. The brief then comes only while the history lacks it,
         * which is at first and whenever `first_message` is a new one. The next `context` carries it into the history.
         */
        brief_if_lost?: boolean;
        /** In place of `brief`, for a loop whose requests can be changed but whose history cannot. It gets `additions`. */
        history?: RequestHistory;
        /** The tools in the request, if any can be taken out of it. */
        tools?: ToolCall[];
        /** The earliest user message in the request. If the session began with another, the brief carries the trail. */
        first_message?: string;
      }
    | { type: "model_replied"; text: string }
    | ({ type: "usage_reported" } & UsageReport)
    | {
        type: "stop_requested";
        reply?: string;
        /** Whether work goes on in the background, and will wake the agent. */
        background?: boolean;
        /** Whether the host is in a plan mode of its own, where stopping is the way to ask for approval. */
        planning?: boolean;
      }
    /** The host has put a prompt in front of the user. `text` says what about, where there is no `tool` to tell. */
    | { type: "input_requested"; reason: "permission" | "question"; tool?: ToolCall; text?: string }
    /** The user has answered the prompt for `tool`, or with none named, every prompt. */
    | { type: "input_given"; tool?: ToolCall }
    /** The turn is over without a stop: it failed with `error`, or else the user interrupted it. */
    | { type: "turn_aborted"; error?: string }
    | { type: "session_ended"; by_user?: boolean }
  );

export type EventOf<Type extends AgentEvent["type"]> = Extract<AgentEvent, { type: Type }>;

export interface RequestHistory {
  /** A digest of each message, as far as the last from the user or a tool. */
  messages: number[];
  /** How many messages follow those, such as the start of an answer. */
  trailing?: number;
  /** The `context` of the decisions since the last request. */
  unread?: string;
  /** Whether the model has called one of Taskkeel's tools since the last request. */
  called_tools?: boolean;
}

/** What the host should do about an event. An empty decision means carry on and say nothing. */
export interface Decision {
  /** Text to put in front of the model. */
  context?: string;
  /** Text for the end of this one request, and not for the history. */
  brief?: string;
  /** Add each text to the end of the message with that index, in this request and not in the history. */
  additions?: { index: number; text: string }[];
  /** Take these tools out of this one request. */
  hide_tools?: string[];
  /** A line for the user, which the model does not get. */
  user_message?: string;
  /** Do not run the tool, and give the model this reason. */
  deny?: string;
  /** Do not stop yet, and give the model this reason. */
  keep_going?: string;
}

/**
 * - `read` changes nothing.
 * - `edit` changes the file at `path`.
 * - `shell` runs `command` in the shell that `dialect` names.
 * - `write` changes something else.
 * - `meta` is the agent's own bookkeeping, such as its todo list or a question to the user. It is no work on the task.
 */
export type ToolKind = "read" | "edit" | "shell" | "write" | "meta";

/** The language of a command. `bash` also stands for sh and zsh. */
export type Dialect = "bash" | "powershell" | "cmd";

export interface ToolCall {
  name: string;
  /** The host's id for this call, by which a repeated delivery is recognised. */
  id?: string;
  /** Left out for a tool that the adapter does not know. */
  kind?: ToolKind;
  description?: string;
  /** The MCP annotation, where the host passes it on. */
  read_only_hint?: boolean;
  command?: string;
  /** The default is `bash`. */
  dialect?: Dialect;
  /** Whether the model can go on typing into the command, with no event to say so. */
  interactive?: boolean;
  path?: string;
  /** In place of `path`, for an edit of several files. */
  paths?: string[];
  /** What a relative `path` or `command` starts from. */
  cwd?: string;
  /** The arguments, of which the activity log shows a preview. */
  input?: unknown;
}

/** `unknown` is for work that goes on in the background, or whose exit code the host hides. */
export type Outcome = "success" | "failure" | "unknown";

export interface UserAnswer {
  question: string;
  answer: string;
}

export interface NativeTodo {
  id?: string;
  content: string;
  /** More about it, where the host has a field for that. */
  description?: string;
  status: TodoStatus;
}

/** A new `id` adds an item. `created` says that the host has just issued the id, which tells when it starts a new list. */
export type NativeTodoChange = Partial<NativeTodo> & { id: string; created?: boolean };

export interface UsageReport {
  /** Oldest first. One that was reported before is recognised by its id, and counted once. */
  responses: ResponseUsage[];
  /** The model's context window. */
  window?: number;
  /** The context size at which this host compacts. */
  compact_at?: number;
}

export interface ResponseUsage {
  id?: string;
  model?: string;
  /** When the response came, if it may be reported late. */
  at?: string;
  /** Input tokens that were not read from a cache. */
  input: number;
  cached?: number;
  output: number;
}
