import type { jsonSchema, LanguageModelMiddleware, ToolSet } from "ai";
import { supervision } from "../adapters/ai-sdk-middleware.js";
import { saidIn, withAdditions } from "../adapters/ai-sdk-prompt.js";
import { lenientTool, supervisedTools } from "../adapters/ai-sdk-tools.js";
import { historyOf } from "../adapters/history.js";
import type { AdapterOptions } from "../adapters/options.js";
import { Supervisor } from "../adapters/supervisor.js";
import { afterRequest, planRequest, type SentRequest } from "../brief/rules/additions.js";
import { MESSAGES } from "../messages/index.js";
import { recap } from "../task/rules/recap.js";
import { hashText } from "../text/hash.js";
import { joinLines, oneLine } from "../text/lines.js";
import type { Config } from "./config.js";
import { AGENT_MESSAGES } from "./messages.js";
import { TodoWriteTool } from "./todo-write.js";
import type { ToolRegistry } from "./tool-registry.js";

/** What carries the agent's task past a trimmed history or a crash: TodoWrite, or a workspace. */
export interface TaskKeeper {
  /** Adds the saved task to a request whose history lacks it. */
  middleware(own: ToolSet): LanguageModelMiddleware;
  /** The agent's tools, with those that keep the task. */
  tools(own: ToolSet, asSchema: typeof jsonSchema): ToolSet;
  historyWasTrimmed?(): Promise<void>;
  /** Why the agent should not stop yet, if there is a reason. */
  keepGoing?(reply: string): Promise<string | undefined>;
}

export function workspaceKeeper(options: AdapterOptions & { session: string }): TaskKeeper {
  const { workspace, session } = options;
  const supervisor = new Supervisor(options);
  return {
    middleware: (own) => supervision(supervisor, own),
    tools: (own, asSchema) => supervisedTools(supervisor, own, asSchema),
    // The next request has a brief anyway. This lets the context warnings start over.
    historyWasTrimmed: async () =>
      void (await workspace.handle({ type: "session_started", source: "compact", session })),
    keepGoing: async (reply) => (await workspace.handle({ type: "stop_requested", session, reply })).keep_going,
  };
}

/** One that an agent registered for itself. Another agent on the same registry follows its own config. */
class DefaultTodoWrite extends TodoWriteTool {}

export function todoWriteKeeper(registry: ToolRegistry, config: Config): TaskKeeper | undefined {
  const registered = registry.get("TodoWrite");
  if (registered && !(registered instanceof DefaultTodoWrite))
    return registered instanceof TodoWriteTool ? keeping(registered) : undefined;
  if (config.todowriteEnabled === false) return undefined;

  const todoWrite = new DefaultTodoWrite({ persistenceDir: config.todowritePersistenceDir, language: config.language });
  if (!registered) registry.register(todoWrite);
  return keeping(todoWrite);
}

function keeping(todoWrite: TodoWriteTool): TaskKeeper {
  let sent: SentRequest[] = [];
  let called_tools = false;
  const run = async (input: unknown): Promise<string> => {
    const { status, text } = await todoWrite.run(input as Record<string, unknown>);
    if (status === "error") throw new Error(text);
    called_tools = true;
    return text;
  };
  return {
    middleware: () => ({
      specificationVersion: "v3",
      async transformParams({ params }) {
        // A list that has neither been written nor loaded takes up where the last agent stopped.
        if (!todoWrite.currentTodos.createdAt) await todoWrite.loadTodos();
        const list = savedList(todoWrite);
        const history = { ...historyOf(saidIn(params)), called_tools };
        const plan = planRequest(sent, history, { task: hashText(list), hasNotices: false });
        sent = afterRequest(plan, plan.needs === "brief" ? list : "");
        called_tools = false;
        return withAdditions(params, sent[0]?.additions);
      },
    }),
    tools: (own, asSchema) => ({ ...own, [todoWrite.name]: lenientTool(todoWrite, run, asSchema) }),
  };
}

/** The recap alone would not do: the model has to send the whole list back, and may have lost sight of it. */
function savedList({ currentTodos: { summary, todos }, language }: TodoWriteTool): string {
  if (todos.every(({ status }) => status === "completed")) return "";
  const items = todos.map(({ content, status }) => `- ${status}: ${oneLine(content)}`);
  return joinLines(AGENT_MESSAGES[language].savedList, oneLine(summary), recap(todos, MESSAGES[language]), ...items);
}
