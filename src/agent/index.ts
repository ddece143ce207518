export { createLLM, type LLMOptions } from "./llm.js";
export { type Config, type Progress, ReActAgent, type ReActAgentOptions } from "./react-agent.js";
export { ToolRegistry } from "./tool-registry.js";
