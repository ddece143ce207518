import type { SdkTool } from "../adapters/peer-types.js";
import { chooseLanguage } from "../config/locale.js";
import { AGENT_MESSAGES } from "./messages.js";
import type { TodoWriteTool } from "./todo-write.js";

/** An agent's tools, by name. Changes take effect at its next run. */
export class ToolRegistry {
  readonly #tools = new Map<string, SdkTool | TodoWriteTool>();

  /** Takes a name and an AI SDK `tool()`, or a `TodoWriteTool` that you have set up yourself. */
  register(name: string, tool: SdkTool): this;
  register(todoWrite: TodoWriteTool): this;
  register(first: string | TodoWriteTool, second?: SdkTool): this {
    const [name, tool] = typeof first === "string" ? [first, second as SdkTool] : [first.name, first];
    const say = AGENT_MESSAGES[chooseLanguage(process.env)];
    if (!name || !tool) throw new Error(say.needsName);
    if (this.#tools.has(name)) throw new Error(say.nameTaken(name));
    this.#tools.set(name, tool);
    return this;
  }

  get(name: "TodoWrite"): TodoWriteTool | undefined;
  get(name: string): SdkTool | TodoWriteTool | undefined;
  get(name: string): SdkTool | TodoWriteTool | undefined {
    return this.#tools.get(name);
  }

  names(): string[] {
    return [...this.#tools.keys()];
  }
}
