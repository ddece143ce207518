import { type AgentChange, type AgentSource, followAgent } from "../agent-states/follow.js";
import type { ContextLimit } from "../brief/rules/context-limit.js";
import { ConfigFile, type LoadedConfig, type Presets } from "../config/config-file.js";
import { chooseLanguage, type Environment } from "../config/locale.js";
import { describeError, TaskkeelError } from "../errors/errors.js";
import type { AgentEvent, Decision } from "../events/agent-event.js";
import { MESSAGES } from "../messages/index.js";
import type { Language } from "../messages/language.js";
import { notificationOf, notifyInBackground } from "../notifications/notification.js";
import { LastKnownMode } from "../plan-mode/last-known-mode.js";
import { currentMode } from "../plan-mode/mode.js";
import { gateAfterFailure } from "../plan-mode/plan-gate.js";
import { thisProcess } from "../process/process-id.js";
import { listProject } from "../projects/project-list.js";
import { afterWrite, ownTaskFolder } from "../root/after-write.js";
import { type DataPlace, dataPlaceOf } from "../root/data-folder.js";
import { type Moved, type MoveOptions, moveData } from "../root/move-root.js";
import { codeOf, projectOf, type Root } from "../root/root.js";
import { RootTracker } from "../root/root-tracker.js";
import { RUN_VARIABLE } from "../run/rules/runner-name.js";
import { openStore } from "../store/open-store.js";
import type { Store } from "../store/store.js";
import { decide } from "../supervision/decide.js";
import { logFault } from "../supervision/fault-log.js";
import { checkKey } from "../text/names.js";
import type { Caller, Failure, Reply, ReplyData, ToolArguments, ToolName } from "../tools/rules/api.js";
import type { Context, Person, Runtime } from "./context.js";
import { withTransaction } from "./transaction.js";

/** Events whose decision does not depend on its being stored. */
const DECIDED_WITHOUT_STORING: readonly AgentEvent["type"][] = ["session_started", "model_requested", "tool_requested"];

/** A host gives a hook ten seconds, and one hook may bring three events. */
const HOOK_PATIENCE_MS = 3000;

const FOLLOW_STORE_EVERY_MS = 500;

export interface ServiceOptions {
  cwd: string;
  env: Environment;
  root?: string;
  scope?: string;
  language?: Language;
  store?: Store;
  presets?: Presets;
  /** What the user types to end Plan mode, where that is not the CLI. */
  buildCommand?: string;
  person?: Person;
  /** The folder within which plan files may be opened. `false` allows none. Defaults to the project that holds the root. */
  project?: string | false;
  /** With a root that belongs to no project, the one around `cwd` is used. It is for commands that a person runs. */
  isRunInProject?: boolean;
  /** Callers come over a network, and may not name a plan file. */
  isRemote?: boolean;
  /** The process lives as long as the agents that it serves, so their claims lapse when it ends. */
  endsWithItsAgents?: boolean;
  /**
   * The home folder of the person for whom this process works. With one, agents' states are followed, the project goes on
   * that person's list, and their notifications are sent. A library or a chat bot has none.
   */
  home?: string;
  clock?: () => Date;
  onWarning?: (message: string) => void;
  onIndexProgress?: (done: number, total: number) => void;
}

/** What the workspace needs to know of the host that sends an event. */
export interface HostOptions {
  /** Only where the person who writes to the agent is the one who installed Taskkeel. */
  trailByDefault?: boolean;
  contextLimit?: ContextLimit;
}

/** Another project on the user's list. */
export interface Place {
  cwd: string;
  root?: string;
  scope: string;
  isDatabase: boolean;
}

/** One scope of one root: what every surface works through. The public `Workspace` is a narrower view of it. */
export class WorkspaceService {
  readonly scope: string;
  readonly #options: ServiceOptions;
  readonly #tracker: RootTracker;
  readonly #lastKnownMode: LastKnownMode;
  readonly #configFile: ConfigFile;
  /** By database URL, or by data root, which an edit of the config can change. */
  readonly #stores: Map<string, Promise<Store>>;
  readonly #workerProcess: string | undefined;
  /** Whose warnings have been given. */
  #loaded: LoadedConfig | undefined;
  /** Something was written since it last saw to it that the data is where it belongs. */
  #hasWritten = false;

  /** With a `parent`, it shares that one's root, config and stores. */
  constructor(options: ServiceOptions, parent?: WorkspaceService) {
    this.#options = options;
    this.scope = options.scope ?? options.env.TASKKEEL_SCOPE ?? "";
    this.#tracker = parent ? parent.#tracker : new RootTracker(options.cwd, options.root || options.env.TASKKEEL_ROOT);
    this.#configFile = parent ? parent.#configFile : new ConfigFile(this.#tracker, options.presets);
    this.#lastKnownMode = parent ? parent.#lastKnownMode : new LastKnownMode();
    this.#workerProcess = options.endsWithItsAgents ? thisProcess() : undefined;
    this.#stores = parent ? parent.#stores : new Map();
    this.#loaded = parent ? parent.#loaded : undefined;
  }

  get root(): Root {
    return this.#tracker.root;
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
      const [runtime, reply] = await followingMove(
        () => this.#runtime(caller),
        (each) => callTool(each, caller, tool, args),
      );
      await this.#listProject(await this.#settle(runtime));
      return { ok: true, ...reply };
    } catch (error) {
      return this.failure(error);
    }
  }

  /** Never rejects: a fault must not stop the host's agent, so it is only logged, for `doctor`. */
  async handle(
    event: AgentEvent,
    { trailByDefault, contextLimit }: HostOptions = {},
    source: AgentSource = {},
  ): Promise<Decision> {
    // What was decided still holds if the bookkeeping that goes with it cannot be stored.
    let decision: Decision = {};
    try {
      const [runtime, change] = await followingMove(
        () => this.lenientRuntime(event, true),
        (each) => {
          const config = trailByDefault ? { trail: true, ...each.config } : each.config;
          return withTransaction(
            { ...each, config, contextLimit, isPersonal: trailByDefault, patienceMs: HOOK_PATIENCE_MS },
            event,
            async (context) => {
              const decided = await decide(context, event);
              decision = decided ?? {};
              return decided && this.#options.home ? followAgent(context, event, decided, source) : undefined;
            },
          );
        },
      );
      const settled = await this.#settle(runtime);
      if (change) await this.#announce(settled, change).catch((error: unknown) => this.logFault(error));
      return decision;
    } catch (error) {
      await this.logFault(error);
      if (!DECIDED_WITHOUT_STORING.includes(event?.type)) return {};
      return Object.keys(decision).length > 0 ? decision : this.gateAfterFailure(event, error);
    }
  }

  /** A failure lets every call through, except a write while Plan mode is known to be on. Never rejects. */
  async gateAfterFailure(event: AgentEvent, error: unknown): Promise<Decision> {
    const { config } = this.#configFile.lastReadable;
    const runtime = await this.#runtime({}, this.#configFile.lastReadable).catch(() => undefined);
    const stored =
      runtime && (await withTransaction({ ...runtime, patienceMs: 0 }, {}, currentMode).catch(() => undefined));
    const isPlan = stored
      ? stored.mode === "plan"
      : this.#lastKnownMode.isPlan(this.scope, runtime && markFolder(runtime));
    const settings = { ...this.#options, config, m: MESSAGES[this.#language()], scope: this.scope, root: this.root };
    return isPlan ? gateAfterFailure(settings, event, error).catch(() => ({})) : {};
  }

  /** Keeps a fault that nobody could be told of. A `minor` one is dropped where nothing is stored yet. Never rejects. */
  async logFault(error: unknown, minor = false): Promise<void> {
    const log = async (context: Context): Promise<void> => {
      if (!minor || !(await context.tx.isEmpty())) await logFault(context, error);
    };
    await this.#runtime({}, this.#configFile.lastReadable, true)
      .then((runtime) => withTransaction(runtime, {}, log))
      .catch(() => undefined);
  }

  /** Runs `work` in one transaction, for what people do and no tool offers. */
  async within<T>(caller: Caller, work: (context: Context) => Promise<T>): Promise<T> {
    const [runtime, result] = await followingMove(
      () => this.#runtime(caller),
      (each) => withTransaction(each, caller, work),
    );
    await this.#listProject(await this.#settle(runtime));
    return result;
  }

  /** For what goes to the store outside any transaction. */
  runtime(): Promise<Runtime> {
    return this.#runtime({});
  }

  /** A typo in the config must not switch Plan mode off, nor cost a model its brief. */
  async lenientRuntime(caller: Caller = {}, isEvent = false): Promise<Runtime> {
    const loaded = await this.#load().catch(async (error: unknown) => {
      await this.logFault(error);
      return this.#configFile.lastReadable;
    });
    return this.#runtime(caller, loaded, isEvent);
  }

  /** Brings the data to where it belongs, as any write does. */
  async moveData(options: Omit<MoveOptions, "home"> = {}): Promise<Moved | undefined> {
    const moved = await moveData(await this.runtime(), { ...options, home: this.#options.home });
    if (moved) await this.#afterMove();
    return moved;
  }

  /**
   * Reports what a watcher of the store cannot hear of: a change of the config, and every change once the data has gone to
   * another store. Returns the way to stop.
   */
  watchConfig(onChange: () => void): () => void {
    const stopConfig = this.#configFile.watch(onChange);
    let [store, stopStore, isStopped]: [Store?, (() => void)?, boolean?] = [];
    const follow = async (): Promise<void> => {
      const runtime = await this.#runtime({}, this.#configFile.lastReadable).catch(() => undefined);
      if (isStopped || !runtime || runtime.store === store) return;
      const isFirst = store === undefined;
      store = runtime.store;
      if (isFirst) return;
      stopStore?.();
      stopStore = store.watch(this.scope, onChange);
      onChange();
    };
    void follow();
    const timer = setInterval(follow, FOLLOW_STORE_EVERY_MS).unref();
    return () => {
      isStopped = true;
      clearInterval(timer);
      stopConfig();
      stopStore?.();
    };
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
    await Promise.allSettled([...this.#stores.values()].map(async (store) => (await store).close()));
  }

  /** Returns the runtime to go on with. The write is stored already, so a move that fails is only logged. */
  async #settle(runtime: Runtime): Promise<Runtime> {
    if (!this.#hasWritten || this.#options.store) return runtime;
    this.#hasWritten = false;
    try {
      const moved = await moveData(runtime, { home: this.#options.home });
      // The paths of an old root go on working, whatever it was that moved it.
      return moved ? await this.#afterMove(runtime.isEvent && !moved.backup) : runtime;
    } catch (error) {
      await this.logFault(error);
      return runtime;
    }
  }

  async #afterMove(isEvent = false): Promise<Runtime> {
    const runtime = await this.lenientRuntime({}, isEvent);
    afterWrite(runtime, await withTransaction(runtime, {}, ownTaskFolder));
    return runtime;
  }

  /** After the commit, since a transaction may run more than once. */
  async #announce(runtime: Runtime, change: AgentChange): Promise<void> {
    const { home } = this.#options;
    const language = this.#language();
    await this.#listProject(runtime);
    // A run speaks once, at its end, and not after each of its agents.
    if (home && change.notice && !runtime.runWorker)
      notifyInBackground(home, notificationOf(runtime, change.notice, change, language), language);
  }

  /** The scopes that remote callers name are not the user's projects. A home that cannot be written costs only the list. */
  async #listProject(runtime: Runtime): Promise<void> {
    const { home, isRemote } = this.#options;
    if (home && !isRemote) await listProject(home, runtime).catch(() => undefined);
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

  async #runtime(caller: Caller, loaded?: LoadedConfig, isEvent = false): Promise<Runtime> {
    const { config, file: configFile } = loaded ?? (await this.#load());
    this.#tracker.followRepository();
    const { root } = this;
    const { home } = this.#options;
    const place = (): DataPlace => dataPlaceOf(root, { configured: config.data_root, configFile, home, isEvent });
    const { dataRoot, inUse } = place();
    this.#tracker.requireUsable(dataRoot);
    checkKey("session", caller.session ?? "");
    checkKey("agent", caller.agent ?? "");
    const project = projectOf(root, this.#options);
    const store = this.#options.store ?? (await this.#store(inUse));
    return {
      store,
      scope: checkKey("scope", this.scope),
      root,
      dataRoot,
      isEvent,
      isOutdated: () => inUse !== dataRoot && place().inUse !== inUse,
      onWrite: () => {
        this.#hasWritten = true;
      },
      config,
      m: MESSAGES[this.#language()],
      buildCommand: this.#options.buildCommand,
      person: this.#options.person,
      project,
      code: codeOf(root, project, this.#options.isRemote),
      cwd: this.#options.cwd,
      snapshots: new Map(),
      opensPlanFiles: !this.#options.isRemote,
      workerProcess: this.#workerProcess,
      runWorker: this.#options.env[RUN_VARIABLE],
      rememberMode: (scope, mode) => this.#lastKnownMode.remember(scope, mode, markFolder({ store, dataRoot })),
      clock: this.#options.clock ?? (() => new Date()),
    };
  }

  #store(folder: string): Promise<Store> {
    const { env, onIndexProgress } = this.#options;
    const databaseUrl = env.TASKKEEL_DATABASE_URL;
    const key = databaseUrl || folder;
    const store = this.#stores.get(key) ?? openStore({ folder, databaseUrl, onIndexProgress });
    this.#stores.set(key, store);
    return store;
  }
}

/** Work that fails because another process moved the data under it is done again in the new place. */
async function followingMove<T>(
  open: () => Promise<Runtime>,
  work: (runtime: Runtime) => Promise<T>,
): Promise<[Runtime, T]> {
  const runtime = await open();
  try {
    return [runtime, await work(runtime)];
  } catch (error) {
    if (!runtime.isOutdated?.()) throw error;
    return followingMove(open, work);
  }
}

/** A store of local files, or one in memory, is its own record of the mode. */
function markFolder({ store, dataRoot }: Pick<Runtime, "store" | "dataRoot">): string | undefined {
  return store.localFolder("") === undefined && !store.isTransient ? dataRoot : undefined;
}
