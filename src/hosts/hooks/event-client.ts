import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { AgentEvent, Decision } from "../../events/agent-event.js";
import { VERSION } from "../../version.js";
import type { ProcessSpec } from "../install/process-spec.js";
import { HOOK_TOOL } from "./adapter.js";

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
