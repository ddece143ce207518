// As much of pi's extension API as is used. Its own types come only with the whole program.

export interface ExtensionApi {
  on(event: string, handler: (event: never, context: Context) => Promise<unknown>): void;
  registerMcpServer(name: string, server: object): void;
}

export interface Context {
  cwd: string;
  model?: { contextWindow: number };
  sessionManager: { getSessionId(): string };
}

export interface Block {
  type: string;
  text?: string;
}

export interface Message {
  role: string;
  content?: string | Block[];
  timestamp: number;
  /** These belong to the model's own messages. */
  model?: string;
  stopReason?: string;
  errorMessage?: string;
  usage?: { input: number; output: number; cacheRead: number; cacheWrite: number; cost?: { total?: number } };
}

export interface Call {
  toolName: string;
  toolCallId: string;
  /** A handler of `tool_call` changes the arguments by changing this. */
  input: Record<string, unknown>;
}

export interface CallResult extends Call {
  content: Block[];
  structuredContent?: unknown;
  isError: boolean;
}

type Handler<Event, Answer = never> = (event: Event, context: Context) => Promise<Answer | undefined>;
type Listener<Event> = (event: Event, context: Context) => Promise<void>;

export interface Handlers {
  input: Listener<{ text: string; source: "interactive" | "rpc" | "extension" }>;
  context: Handler<{ messages: Message[] }, { messages: Message[] }>;
  message_end: Listener<{ message: Message }>;
  tool_call: Handler<Call, { block: true; reason: string }>;
  tool_result: Handler<CallResult, Pick<CallResult, "content" | "structuredContent">>;
  session_compact: Listener<{ compactionEntry: { summary: string } }>;
  agent_before_settle: Handler<
    { outcome: string; entries: object[]; continue: boolean },
    { entries: object[]; continue: true }
  >;
  agent_settled: Listener<object>;
  session_shutdown: Listener<{ reason: "quit" | "reload" | "new" | "resume" | "fork" }>;
}
