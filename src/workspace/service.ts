import type { Environment } from "../config/locale.js";
import { describeError, TaskkeelError } from "../errors/errors.js";
import type { AgentEvent, Decision } from "../events/agent-event.js";
import type { AgentSource } from "../events/source.js";
import { MESSAGES } from "../messages/index.js";
import type { Language } from "../messages/language.js";
import type { Moved, MoveOptions } from "../root/move-root.js";
import type { Root } from "../root/root.js";
import type { Caller, Failure, Reply, ReplyData, ToolArguments, ToolName } from "../tools/rules/api.js";
import type { Context, Runtime } from "./context.js";
import { gateWithoutStore, handleEvents } from "./handle-events.js";

import type { HostOptions, Place, ServiceOptions } from "./options.js";
import { Runtimes } from "./runtimes.js";
import { withTransaction } from "./transaction.js";
import { watchConfig } from "./watch-config.js";

/** One scope of one root: what every surface works through. The public `Workspace` is a narrower view of it. */
export class WorkspaceService {
  readonly scope: string;
  readonly #options: ServiceOptions;
  readonly #runtimes: Runtimes;

  /** With a `parent`, it shares that one's root, config and stores. */
  constructor(options: ServiceOptions, parent?: WorkspaceService) {
    this.#options = options;
    this.#runtimes = new Runtimes(options, parent ? parent.#runtimes : undefined);
    this.scope = this.#runtimes.scope;
  }

  get root(): Root {
    return this.#runtimes.shared.tracker.follow();
  }

  /** The same root in another scope. It costs nothing, so a server can make one for each request. */
  inScope(scope: string): WorkspaceService {
    return scope === this.scope ? this : new WorkspaceService({ ...this.#options, scope, onWarning: undefined }, this);
  }

  /** The same root and scope, as one surface needs it. */
  with(
    options: Pick<ServiceOptions, "isRemote" | "endsWithItsAgents" | "language" | "person"> & { env?: Environment },
  ): WorkspaceService {
    // One for another language or for a person lasts for a request, and would repeat the warnings.
    const quiet = (options.language ?? options.person) && { onWarning: undefined };
    return new WorkspaceService({ ...this.#options, ...options, ...quiet, scope: this.scope }, this);
  }

  /** Another project, reached in the same way as this one. */
  elsewhere({ isDatabase, ...place }: Place): WorkspaceService {
    const { env, language, isRemote, home, clock } = this.#options;
    const TASKKEEL_DATABASE_URL = isDatabase ? env.TASKKEEL_DATABASE_URL : undefined;
    const its = { ...env, TASKKEEL_ROOT: undefined, TASKKEEL_DATABASE_URL };
    return new WorkspaceService({ ...place, env: its, language, isRemote, home, clock });
  }

  /** Never rejects. */
  call<T extends ToolName, const A extends ToolArguments[T]>(
    tool: T,
    args: A,
    caller?: Caller,
  ): Promise<Reply<ReplyData<A>>>;
  call(tool: string, args: unknown, caller?: Caller): Promise<Reply>;
  async call(tool: string, args: unknown, caller: Caller = {}): Promise<Reply<unknown>> {
    try {
      const { callTool } = await import("../tools/call.js"); // A hook process has no use for it.
      return { ok: true, ...(await this.#run(caller, (runtime) => callTool(runtime, caller, tool, args))) };
    } catch (error) {
      return this.failure(error);
    }
  }

  /** Never rejects. */
  async handle(event: AgentEvent, host?: HostOptions, source?: AgentSource): Promise<Decision> {
    const [decision = {}] = await this.handleAll([event], host, source);
    return decision;
  }

  /** Decides the events of one payload, which have one caller, in one transaction. Never rejects. */
  async handleAll(
    events: readonly AgentEvent[],
    host: HostOptions = {},
    source: AgentSource = {},
  ): Promise<Decision[]> {
    return events.length > 0 ? handleEvents(this.#runtimes, events, host, source) : [];
  }

  gateAfterFailure(event: AgentEvent, error: unknown): Promise<Decision> {
    return gateWithoutStore(this.#runtimes, event, error);
  }

  logFault(error: unknown, minor = false): Promise<void> {
    return this.#runtimes.logFault(error, minor);
  }

  /** Runs `work` in one transaction, for what people do and no tool offers. */
  within<T>(caller: Caller, work: (context: Context) => Promise<T>): Promise<T> {
    return this.#run(caller, (runtime) => withTransaction(runtime, caller, work));
  }

  /** For what goes to the store outside any transaction. */
  runtime(): Promise<Runtime> {
    return this.#runtimes.open();
  }

  /** A typo in the config must not switch Plan mode off, nor cost a model its brief. */
  lenientRuntime(caller: Caller = {}, isEvent = false): Promise<Runtime> {
    return this.#runtimes.open({ caller, config: "lenient", isEvent });
  }

  /** Brings the data to where it belongs, as any write does. */
  async moveData(options: Omit<MoveOptions, "home"> = {}): Promise<Moved | undefined> {
    const { data } = this.#runtimes.shared;
    return (await data.move(await this.runtime(), () => this.runtime(), { ...options, home: this.#options.home }))
      ?.moved;
  }

  watchConfig(onChange: () => void): () => void {
    return watchConfig(this.#runtimes, onChange);
  }

  /** The language to speak now. A config that cannot be read has no say in it, and the next call reports that. */
  async language(): Promise<Language> {
    await Promise.allSettled([this.#runtimes.loadConfig()]);
    return this.#runtimes.language;
  }

  failure(error: unknown): Failure {
    const code = error instanceof TaskkeelError ? error.code : "internal_error";
    return { ok: false, code, error: describeError(error, MESSAGES[this.#runtimes.language]) };
  }

  /** Closes the stores that it opened itself. */
  close(): Promise<void> {
    return this.#runtimes.shared.data.close();
  }

  async #run<T>(caller: Caller, work: (runtime: Runtime) => Promise<T>): Promise<T> {
    const [runtime, result] = await this.#runtimes.run({ caller }, work);
    await this.#runtimes.listProject(runtime);
    return result;
  }
}
