export type { TodoItem, TodoList, TodoStats } from "./agent/todo-list.js";
export {
  type TodoWriteArguments,
  type TodoWriteOptions,
  type TodoWriteResponse,
  TodoWriteTool,
} from "./agent/todo-write.js";
export type { ErrorCode } from "./errors/error-codes.js";
export type { AgentEvent, Decision, Outcome, ResponseUsage, ToolCall } from "./events/agent-event.js";
export type { Language } from "./messages/language.js";
export type { Todo, TodoDraft, TodoStatus } from "./task/rules/todo.js";
export type {
  Caller,
  Failure,
  Reply,
  ReplyData,
  TaskData,
  ToolArguments,
  ToolDefinition,
  ToolName,
} from "./tools/rules/api.js";
export {
  memoryStore,
  openWorkspace,
  type Store,
  toolDefinitions,
  type Workspace,
  type WorkspaceOptions,
} from "./workspace/workspace.js";
