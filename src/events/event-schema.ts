import { LIMITS } from "../errors/limits.js";
import {
  anything,
  boolean,
  choice,
  type Field,
  integer,
  list,
  object,
  rawText,
  required,
  text,
} from "../schema/fields.js";
import { statusField } from "../task/rules/todo-schema.js";
import type { AgentEvent, EventOf, NativeTodo, NativeTodoChange } from "./agent-event.js";

const key = text(LIMITS.key);

const tool = object(
  {
    name: rawText,
    id: key,
    kind: choice(["read", "edit", "shell", "write", "meta"]),
    description: rawText,
    read_only_hint: boolean,
    command: rawText,
    dialect: choice(["bash", "powershell", "cmd"]),
    interactive: boolean,
    path: rawText,
    paths: list(rawText),
    cwd: rawText,
    input: anything,
  },
  ["name"],
);

const NATIVE_TODO = { id: rawText, content: rawText, description: rawText, status: statusField };
const wholeList = list(object(NATIVE_TODO, ["content", "status"]));
const oneChange = object({ ...NATIVE_TODO, created: boolean }, ["id"]);
const todos: Field<NativeTodo[] | NativeTodoChange> = {
  schema: wholeList.schema,
  read: (value, name) => (Array.isArray(value) ? wholeList : oneChange).read(value, name),
};

const answers = list(object({ question: rawText, answer: rawText }, ["question", "answer"]));
const responses = list(
  object({ id: key, model: key, at: rawText, input: integer(), cached: integer(), output: integer() }, [
    "input",
    "output",
  ]),
);
const history = object({ messages: list(integer()), trailing: integer(), unread: rawText, called_tools: boolean }, [
  "messages",
]);
const outcome = choice(["success", "failure", "unknown"]);

/** Each event's own fields. The compiler holds them to `AgentEvent`. */
const EVENTS: { [Type in AgentEvent["type"]]: Field<Omit<EventOf<Type>, "type">> } = {
  session_started: object({ source: choice(["startup", "resume", "compact", "clear"]), summary: rawText }, ["source"]),
  prompt_submitted: object({ text: rawText }),
  model_requested: object({
    brief: boolean,
    brief_if_lost: boolean,
    history,
    tools: list(tool),
    first_message: rawText,
  }),
  tool_requested: object({ tool }, ["tool"]),
  tool_finished: object({ tool, outcome, started_at: rawText, todos, plan: rawText, output: rawText, answers }, [
    "tool",
    "outcome",
  ]),
  usage_reported: object({ responses, window: integer(1), compact_at: integer(1) }, ["responses"]),
  model_replied: object({ text: rawText }, ["text"]),
  stop_requested: object({ reply: rawText, background: boolean, planning: boolean }),
  input_requested: object({ reason: choice(["permission", "question"]), tool, text: rawText }, ["reason"]),
  input_given: object({ tool }),
  turn_aborted: object({ error: rawText }),
  session_ended: object({ by_user: boolean }),
};

const eventType = choice(Object.keys(EVENTS) as AgentEvent["type"][]);
const caller = object({ session: key, subagent: boolean, agent: key, process: key });

/** An event that came as JSON from another program. */
export function readEvent(given: Record<string, unknown>): AgentEvent {
  const type = eventType.read(required(given.type, "type"), "type");
  return { type, ...caller.read(given, "event"), ...EVENTS[type].read(given, "event") } as AgentEvent;
}
