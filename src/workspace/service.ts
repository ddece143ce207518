import type { Caller, DataFor, Failure, Reply, ToolArguments, ToolName } from "../core/api.js";
import { describeError, TaskkeelError } from "../core/errors.js";
import type { AgentEvent, Decision } from "../core/events.js";
import type { Language } from "../core/language.js";
import { MESSAGES } from "../core/messages/index.js";
import { checkKey } from "../core/names.js";
import { FileStore } from "../store/files/file-store.js";
import type { Store } from "../store/store.js";
import { ConfigFile, type LoadedConfig } from "./config-file.js";
import { inContext, type Setting } from "./context.js";
import { restore } from "./events/restore.js";
import { chooseLanguage, type Environment } from "./locale.js";
import { findRoot, type Root } from "./root.js";

export interface ServiceOptions {
  cwd: string;
  env: Environment;
  root?: string;
  scope?: string;
  language?: Language;
  store?: Store;
  clock?: () => Date;
  onWarning?: (message: string) => void;
  onIndexProgress?: (done: number, total: number) => void;
}

/** One scope of one root: what every surface works through. The public `Workspace` is a narrower view of it. */
export class WorkspaceService {
  readonly root: Root;
  readonly scope: string;
  readonly #options: ServiceOptions;
  readonly #configFile: ConfigFile;
  /** By data root, which an edit of the config can change. */
  readonly #fileStores = new Map<string, Store>();
  #loaded: LoadedConfig | undefined;

  constructor(options: ServiceOptions) {
    this.#options = options;
    this.root = findRoot(options.cwd, options.root || options.env.TASKKEEL_ROOT);
    this.scope = options.scope ?? options.env.TASKKEEL_SCOPE ?? "";
    this.#configFile = new ConfigFile(this.root);
  }

  /** Never rejects. */
  call<T extends ToolName, const A extends ToolArguments[T]>(
    tool: T,
    args: A,
    caller?: Caller,
  ): Promise<Reply<DataFor<A>>>;
  call(tool: string, args: unknown, caller?: Caller): Promise<Reply>;
  async call(tool: string, args: unknown, caller: Caller = {}): Promise<Reply<unknown>> {
    try {
      const { callTool } = await import("./tools/call.js"); // A hook process has no use for it.
      return { ok: true, ...(await callTool(await this.#setting(caller), caller, tool, args)) };
    } catch (error) {
      return this.failure(error);
    }
  }

  /** Never rejects: a fault must not stop the host's agent. */
  async handle(event: AgentEvent): Promise<Decision> {
    try {
      return await inContext(await this.#setting(event), event, (context) => restore(context, event));
    } catch (error) {
      return { context: `Taskkeel: ${this.failure(error).error}` };
    }
  }

  async reindex(): Promise<number> {
    const { store, scope } = await this.#setting({});
    return store.reindex(scope);
  }

  /** The language to speak now. A config that cannot be read has no say in it. */
  async language(): Promise<Language> {
    await this.#load().catch(() => undefined);
    return this.#language();
  }

  failure(error: unknown): Failure {
    const code = error instanceof TaskkeelError ? error.code : "internal_error";
    return { ok: false, code, error: describeError(error, MESSAGES[this.#language()]) };
  }

  /** Closes the stores that it opened itself. */
  async close(): Promise<void> {
    await Promise.all([...this.#fileStores.values()].map((store) => store.close()));
  }

  #language(): Language {
    return this.#options.language ?? chooseLanguage(this.#options.env, this.#loaded?.config.language);
  }

  async #load(): Promise<LoadedConfig> {
    const loaded = await this.#configFile.load();
    if (loaded !== this.#loaded) {
      this.#loaded = loaded;
      for (const warning of loaded.warnings) this.#options.onWarning?.(warning(MESSAGES[this.#language()]));
    }
    return loaded;
  }

  async #setting(caller: Caller): Promise<Setting> {
    const { config, dataRoot } = await this.#load();
    checkKey("session", caller.session ?? "");
    return {
      store: this.#options.store ?? this.#fileStore(dataRoot),
      scope: checkKey("scope", this.scope),
      roots: [...new Set([this.root.path, dataRoot])],
      config,
      m: MESSAGES[this.#language()],
      clock: this.#options.clock ?? (() => new Date()),
    };
  }

  #fileStore(dataRoot: string): Store {
    const store = this.#fileStores.get(dataRoot) ?? new FileStore(dataRoot, this.#options.onIndexProgress);
    this.#fileStores.set(dataRoot, store);
    return store;
  }
}
