export type { Config } from "./config.js";
export { createLLM, type LLMOptions } from "./llm.js";
export { type Progress, ReActAgent, type ReActAgentOptions } from "./react-agent.js";
export { ToolRegistry } from "./tool-registry.js";
