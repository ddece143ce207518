import type { ContextLimit } from "../brief/rules/context-limit.js";
import type { Presets } from "../config/config-file.js";
import type { Environment } from "../config/locale.js";
import type { Language } from "../messages/language.js";
import type { Store } from "../store/store.js";
import type { Person } from "./context.js";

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
