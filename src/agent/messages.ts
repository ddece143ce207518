import type { Language } from "../messages/language.js";

const en = {
  todoWrite:
    "Keep the todo list of multi-step work: 5-10 todos of real size, at most one in_progress, statuses moving forward. " +
    "Always send the whole list. action clear empties it.",
  cleared: "✅ Todo list cleared",
  todosRequired: "todos is required: send the whole list. To empty it, use action clear.",
  savedList: "[TodoWrite: the saved list, not a new request]",

  system: (name: string): string =>
    `You are ${name}. Work towards the user's goal with your tools, one step at a time, and keep a todo list when the ` +
    "work has several steps. When it is done, say briefly what you did.",
  trimmed: (requests: readonly string[]): string =>
    `[Earlier messages were removed to make room.${requests.length > 0 ? " In them, the user asked:" : ""}]\n${requests.join("\n\n")}`,
  resultCut: "[The rest of this result did not fit in the context. Ask for a smaller part.]",
  interrupted: (calls: readonly string[]): string =>
    `[I was interrupted after making these calls, which may have taken effect: ${calls.join("; ")}]`,
  stopped: "[I stopped here without a reply.]",
  unanswered: (tool: string): string =>
    `The model called ${tool}, which did not run: its response was cut off, or the tool needs approval or has no execute.`,

  busy: "This agent is already running. Wait for that run, or make another agent.",
  outOfSteps: (steps: number): string =>
    `Stopped after ${steps} steps. Run the agent again to go on, or raise config.maxSteps.`,
  needsAiPackage: "ReActAgent needs the AI SDK, which is not installed. Run: npm install ai",
  needsName: "register takes a name and a tool, or a TodoWriteTool.",
  nameTaken: (name: string): string => `A tool called ${name} is already registered.`,
  noModel: "No model is chosen. Set LLM_MODEL_ID, and LLM_BASE_URL unless it is OpenAI's or Anthropic's.",
  noKey: (url: string): string => `${url} needs an API key. Set LLM_API_KEY.`,
  badUrl: (url: string): string => `LLM_BASE_URL must be an address such as http://localhost:11434/v1, not "${url}".`,
  refused: (url: string, reason: string): string =>
    `${url} did not accept the API key. Set LLM_API_KEY to a valid one. ${reason}`,
  notFound: (url: string, reason: string): string =>
    `${url} knows no such model or path. Check LLM_MODEL_ID and LLM_BASE_URL. ${reason}`,
  unreachable: (url: string, reason: string): string =>
    `No answer from the model at ${url}. Check that its server is running, and set LLM_BASE_URL to its address. ` +
    `The todo list is saved, so another run goes on from the same step. ${reason}`,
};

const zh: typeof en = {
  todoWrite:
    "管理多步骤工作的待办列表：5-10 个大小适中的任务，最多一个 in_progress，状态只向前推进。每次都要提交完整列表。action 为 clear 时清空列表。",
  cleared: "✅ 任务列表已清空",
  todosRequired: "必须提供 todos，请提交完整列表。要清空列表，请把 action 设为 clear。",
  savedList: "[TodoWrite：这是已保存的列表，不是新的请求]",

  system: (name) =>
    `你是${name}。请借助工具一步一步完成用户的目标；工作有多个步骤时，请维护待办列表。完成后简要说明你做了什么。`,
  trimmed: (requests) =>
    `[较早的消息已被移除以腾出空间。${requests.length > 0 ? "其中用户提出了：" : ""}]\n${requests.join("\n\n")}`,
  resultCut: "[这个结果的其余部分放不进上下文。请改为获取较小的一部分。]",
  interrupted: (calls) => `[我在发出这些调用后被中断，它们可能已经生效: ${calls.join("; ")}]`,
  stopped: "[我在这里停下了，没有作答。]",
  unanswered: (tool) => `模型调用了 ${tool}，但它没有运行：模型的回复被截断，或者该工具需要审批、没有 execute。`,

  busy: "这个智能体正在运行。请等它结束，或另建一个智能体。",
  outOfSteps: (steps) => `已在 ${steps} 步后停止。再次运行即可继续，也可以调高 config.maxSteps。`,
  needsAiPackage: "ReActAgent 需要 AI SDK，但尚未安装。请运行: npm install ai",
  needsName: "register 需要名称和工具，或者一个 TodoWriteTool。",
  nameTaken: (name) => `已经注册了名为 ${name} 的工具。`,
  noModel: "尚未选择模型。请设置 LLM_MODEL_ID；如果不是 OpenAI 或 Anthropic，还要设置 LLM_BASE_URL。",
  noKey: (url) => `${url} 需要 API 密钥。请设置 LLM_API_KEY。`,
  badUrl: (url) => `LLM_BASE_URL 必须是形如 http://localhost:11434/v1 的地址，而不是 "${url}"。`,
  refused: (url, reason) => `${url} 不接受此 API 密钥。请把 LLM_API_KEY 设为有效的密钥。${reason}`,
  notFound: (url, reason) => `${url} 没有这个模型或路径。请检查 LLM_MODEL_ID 和 LLM_BASE_URL。${reason}`,
  unreachable: (url, reason) =>
    `${url} 上的模型没有应答。请确认服务正在运行，并把 LLM_BASE_URL 设为它的地址。待办列表已保存，再次运行会从同一步继续。${reason}`,
};

/** What only TodoWrite and the agent say. */
export type AgentMessages = typeof en;

export const AGENT_MESSAGES: Record<Language, AgentMessages> = { en, zh };
