import type { AgentEvent, Decision, ResponseUsage, ToolCall } from "../events/agent-event.js";
import { outcomeOf, outputOf } from "../events/outcome.js";
import { isRecord } from "../schema/fields.js";
import { joinLines } from "../text/lines.js";
import type { Reply, ToolDefinition } from "../tools/rules/api.js";
import { toolDefinitions } from "../workspace/workspace.js";
import { historyOf, type Said } from "./history.js";
import type { AdapterOptions } from "./options.js";

const SHELL_NAME = /^(bash|sh|shell|terminal|exec|(run|exec|execute)_?(shell|bash|terminal)?_?(command|cmd)?)$/i;

export interface NamedTool {
  name: string;
  description?: string;
}

/**
 * One session of an agent loop that runs in this process, turned into events. It is what the adapters share.
 *
 * Nothing is written into the loop's history or its tools' results. What there is to tell the model is added to the next
 * request, and the workspace remembers it for the requests after that.
 */
export class Supervisor {
  readonly #options: AdapterOptions;
  readonly #session: string;
  /** These two are about the time since the last request. */
  #unread: string[] = [];
  #calledTools = false;

  constructor(options: AdapterOptions) {
    this.#options = options;
    this.#session = options.session ?? "default";
  }

  get definitions(): ToolDefinition[] {
    return toolDefinitions({ language: this.#options.language });
  }

  /** The `additions` go into the request, and the tools named in `hidden` come out of it. */
  async beforeRequest(
    tools: readonly NamedTool[],
    messages: readonly Said[],
  ): Promise<Pick<Decision, "additions"> & { hidden: string[] }> {
    const { workspace } = this.#options;
    const session = this.#session;
    const history = historyOf(messages);
    const last = messages[history.messages.length - 1];
    if (last?.role === "user") await this.#report({ type: "prompt_submitted", text: last.text, session });
    const { additions, hide_tools = [] } = await workspace.handle({
      type: "model_requested",
      session,
      history: { ...history, unread: joinLines(...this.#unread), called_tools: this.#calledTools },
      tools: tools.map((tool) => this.#describe(tool)),
      first_message: messages.find(({ role }) => role === "user")?.text,
    });
    // Without them the store has failed, and the notices wait.
    if (additions) [this.#unread, this.#calledTools] = [[], false];
    return { additions, hidden: hide_tools };
  }

  async afterResponse(text: string, usage?: ResponseUsage): Promise<void> {
    const { workspace, contextWindow } = this.#options;
    const session = this.#session;
    if (usage) await workspace.handle({ type: "usage_reported", session, responses: [usage], window: contextWindow });
    if (text.trim()) await workspace.handle({ type: "model_replied", session, text });
  }

  async callOwnTool(name: string, input: unknown): Promise<Reply> {
    const reply = await this.#options.workspace.call(name, input, { session: this.#session });
    this.#calledTools ||= reply.ok;
    await this.afterTool({ name }, input, reply);
    return reply;
  }

  /** The reason why the call must not run, if there is one. */
  async beforeTool(tool: NamedTool, input: unknown): Promise<string | undefined> {
    const event = { type: "tool_requested", session: this.#session, tool: this.#describe(tool, input) } as const;
    return (await this.#options.workspace.handle(event)).deny;
  }

  /** `result` is what the tool returned, or the error that it threw. A response's calls run side by side, hence `began`. */
  async afterTool(named: NamedTool, input: unknown, result: unknown, began?: Date): Promise<void> {
    const tool = this.#describe(named, input);
    const call = { tool, outcome: outcomeOf(tool, result), output: outputOf(result), started_at: began?.toISOString() };
    await this.#report({ type: "tool_finished", session: this.#session, ...call });
  }

  /** Tells the workspace, and keeps what it has to say for the next request. */
  async #report(event: AgentEvent): Promise<void> {
    const { context } = await this.#options.workspace.handle(event);
    if (context) this.#unread.push(context);
  }

  /** It has no id: a call is reported here once, and some local models give every call the same one. */
  #describe({ name, description }: NamedTool, input?: unknown): ToolCall {
    const text = (...keys: string[]): string | undefined =>
      keys.map((key) => (isRecord(input) ? input[key] : input)).find((value) => typeof value === "string");
    const { toolKinds = {} } = this.#options;
    const kind = Object.hasOwn(toolKinds, name) ? toolKinds[name] : SHELL_NAME.test(name) ? "shell" : undefined;
    const command = kind === "shell" ? text("command", "cmd") : undefined;
    return { name, description, kind, command, path: text("path", "file_path", "filePath"), cwd: process.cwd(), input };
  }
}
