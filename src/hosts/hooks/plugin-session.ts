import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { appendNotices } from "../../brief/rules/append-notices.js";
import type { AgentEvent, Decision, ToolCall } from "../../events/agent-event.js";
import { joinLines } from "../../text/lines.js";
import { type Caller, isToolName } from "../../tools/rules/api.js";
import { VERSION } from "../../version.js";
import type { ProcessSpec } from "../install/process-spec.js";
import { HOOK_TOOL } from "./adapter.js";
import { tagWithCaller } from "./caller-tag.js";
import type { ToolResult } from "./tool-result.js";

const TIMEOUT = { timeout: 10_000 };

/** A plugin cannot reach its host's MCP servers, so it keeps one of its own for events. */
export class EventClient {
  readonly #host: string;
  readonly #launch: ProcessSpec;
  #client: Promise<Client> | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(host: string, launch: ProcessSpec) {
    this.#host = host;
    this.#launch = launch;
  }

  /** In the order of the calls, since the host does not wait for its event hook. Never rejects. */
  handle(event: AgentEvent): Promise<Decision> {
    const decision = this.#queue.then(() => this.#send(event)).catch(() => ({}));
    this.#queue = decision;
    return decision;
  }

  async close(): Promise<void> {
    await this.#queue;
    await (await this.#client)?.close();
  }

  async #send(event: AgentEvent): Promise<Decision> {
    this.#client ??= this.#connect();
    const client = await this.#client;
    const { content } = await client.callTool({ name: HOOK_TOOL, arguments: { host: this.#host, ...event } }, TIMEOUT);
    return JSON.parse((content[0]?.type === "text" && content[0].text) || "{}") as Decision;
  }

  async #connect(): Promise<Client> {
    const client = new Client({ name: "taskkeel plugin", version: VERSION });
    client.onclose = () => {
      this.#client = undefined; // The next event starts another.
    };
    await client.connect(new StdioClientTransport({ ...this.#launch, stderr: "ignore" }), TIMEOUT);
    return client;
  }
}

/** One conversation of a host whose plugin can change each request. */
export class PluginSession {
  readonly caller: Promise<Caller>;
  readonly #events: EventClient;
  /** By a call's id. The calls of one response run side by side. */
  readonly #startTimes = new Map<string | undefined, string>();
  /** Lines that wait for the next request. */
  #notices = "";

  constructor(events: EventClient, caller: Caller | Promise<Caller>) {
    this.#events = events;
    this.caller = Promise.resolve(caller);
  }

  async handle(event: AgentEvent): Promise<Decision> {
    return this.#events.handle({ ...event, ...(await this.caller) });
  }

  async promptSubmitted(text: string | undefined): Promise<void> {
    const { context } = await this.handle({ type: "prompt_submitted", text });
    this.#notices = joinLines(this.#notices, context);
  }

  /** What goes at the end of the request that is about to be made, and is not stored. */
  async textForRequest(): Promise<string | undefined> {
    const { brief, context } = await this.handle({ type: "model_requested", brief: true });
    const text = appendNotices(brief, joinLines(this.#notices, context));
    this.#notices = "";
    return text;
  }

  /** The reason why the call must not run, if there is one. A call of our own tools gets its caller put into `args`. */
  async toolRequested(tool: ToolCall, args: object): Promise<string | undefined> {
    if (isToolName(tool.name)) return void Object.assign(args, tagWithCaller(args, await this.caller));
    const { deny } = await this.handle({ type: "tool_requested", tool });
    if (!deny) this.#startTimes.set(tool.id, new Date().toISOString());
    return deny;
  }

  /** What to add to the call's result. */
  async toolFinished(tool: ToolCall, result: ToolResult): Promise<string | undefined> {
    const started_at = this.#startTimes.get(tool.id);
    this.#startTimes.delete(tool.id);
    return (await this.handle({ type: "tool_finished", tool, ...result, started_at })).context;
  }
}
