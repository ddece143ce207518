import { ConfigFile, type LoadedConfig } from "../config/config-file.js";
import { chooseLanguage } from "../config/locale.js";
import { isSystemError } from "../errors/expected.js";
import { MESSAGES } from "../messages/index.js";
import type { Language } from "../messages/language.js";
import { LastKnownMode } from "../plan-mode/last-known-mode.js";
import { processMark } from "../process/process-mark.js";
import { listProject } from "../projects/project-list.js";
import { DataKeeper } from "../root/data-keeper.js";
import { codeOf, projectOf } from "../root/root.js";
import { RootTracker } from "../root/root-tracker.js";
import { RUN_VARIABLE } from "../run/rules/runner-name.js";
import { logFault } from "../supervision/fault-log.js";
import { checkKey } from "../text/names.js";
import type { Caller } from "../tools/rules/api.js";
import type { Context, Runtime } from "./context.js";
import type { ServiceOptions } from "./options.js";
import { withTransaction } from "./transaction.js";

/** What all the services of one root have in common. */
interface Shared {
  tracker: RootTracker;
  configFile: ConfigFile;
  data: DataKeeper;
  lastKnownMode: LastKnownMode;
  /** The stores and scopes that this process has found on the user's list of projects. */
  listed: Set<string>;
}

export interface RuntimeRequest {
  caller?: Caller;
  /** A config that cannot be read is an error by default. `lenient` logs it, and `last` does not look at the file. */
  config?: "lenient" | "last";
  /** A host reports what happened, and nobody has asked for anything to be stored. */
  isEvent?: boolean;
}

/** Makes the `Runtime` for each call or event, from the root and its config as they are at that moment. */
export class Runtimes {
  readonly options: ServiceOptions;
  readonly scope: string;
  readonly shared: Shared;
  readonly #workerProcess: string | undefined;
  /** The config whose warnings have been given. */
  #loaded: LoadedConfig | undefined;

  constructor(options: ServiceOptions, parent?: Runtimes) {
    this.options = options;
    this.scope = options.scope ?? options.env.TASKKEEL_SCOPE ?? "";
    this.shared = parent?.shared ?? share(options);
    this.#workerProcess = options.endsWithItsAgents ? processMark() : undefined;
    this.#loaded = parent ? parent.#loaded : undefined;
  }

  get language(): Language {
    return this.options.language ?? chooseLanguage(this.options.env, this.#loaded?.config.language);
  }

  async open({ caller = {}, config, isEvent }: RuntimeRequest = {}): Promise<Runtime> {
    const { options } = this;
    const { tracker, configFile, data, lastKnownMode } = this.shared;
    const root = tracker.follow();
    if (config !== "last")
      await this.loadConfig().catch((error: unknown) => (config ? this.logFault(error) : Promise.reject(error)));
    const loaded = configFile.lastReadable;
    const opened = await data.open(root, loaded, options, { isEvent, onFault: (error) => this.logFault(error) });
    tracker.requireUsable(opened.dataRoot);
    checkKey("session", caller.session ?? "");
    checkKey("agent", caller.agent ?? "");
    const project = projectOf(root, options);
    return {
      ...opened,
      scope: checkKey("scope", this.scope),
      root,
      config: loaded.config,
      m: MESSAGES[this.language],
      buildCommand: options.buildCommand,
      person: options.person,
      project,
      code: codeOf(root, project, options.isRemote),
      cwd: options.cwd,
      snapshots: new Map(),
      opensPlanFiles: !options.isRemote,
      workerProcess: this.#workerProcess,
      runWorker: options.env[RUN_VARIABLE],
      rememberMode: (scope, mode) => lastKnownMode.remember(scope, mode, opened),
      clock: options.clock ?? (() => new Date()),
    };
  }

  /** Runs `work` on the data wherever that is. Returns the runtime to go on with, since a write may move the data. */
  run<T>(request: RuntimeRequest, work: (runtime: Runtime) => Promise<T>): Promise<[Runtime, T]> {
    return this.shared.data.run(() => this.open(request), work, {
      isEvent: request.isEvent,
      home: this.options.home,
      onFault: (error) => this.logFault(error),
    });
  }

  async loadConfig(): Promise<void> {
    const loaded = await this.shared.configFile.load();
    if (loaded === this.#loaded) return;
    this.#loaded = loaded;
    for (const warning of loaded.warnings) this.options.onWarning?.(warning(MESSAGES[this.language]));
  }

  /** Keeps a fault that nobody could be told of. A `minor` one is dropped where nothing is stored yet. Never rejects. */
  async logFault(error: unknown, minor = false): Promise<void> {
    const log = async (context: Context): Promise<void> => {
      if (!minor || !(await context.tx.isEmpty())) await logFault(context, error);
    };
    // If the log itself cannot be written, there is no place left to tell of that.
    await Promise.allSettled([
      this.open({ config: "last", isEvent: true }).then((each) => withTransaction(each, {}, log)),
    ]);
  }

  /** The scopes that remote callers name are not the user's projects. A home that cannot be written costs only the list. */
  async listProject(runtime: Runtime): Promise<void> {
    const { home, isRemote } = this.options;
    const key = `${runtime.store.location}\n${runtime.scope}`;
    if (!home || isRemote || this.shared.listed.has(key)) return;
    try {
      if (await listProject(home, runtime)) this.shared.listed.add(key);
    } catch (error) {
      if (!isSystemError(error)) await this.logFault(error, true);
    }
  }
}

function share({ cwd, root, env, presets }: ServiceOptions): Shared {
  const tracker = new RootTracker(cwd, root || env.TASKKEEL_ROOT);
  return {
    tracker,
    configFile: new ConfigFile(tracker, presets),
    data: new DataKeeper(),
    lastKnownMode: new LastKnownMode(),
    listed: new Set(),
  };
}
