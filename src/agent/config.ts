import type { Language } from "../messages/language.js";

export interface Config {
  /** Registers TodoWrite, unless there is a workspace. Defaults to true. */
  todowriteEnabled?: boolean;
  /** Defaults to `memory/todos`. */
  todowritePersistenceDir?: string;
  /** Model requests in one run. Defaults to 100. */
  maxSteps?: number;
  /** Further tries of a request that fails in passing. Defaults to 2. */
  maxRetries?: number;
  /** The model's window, in tokens. Old history is trimmed at 80% of it. Defaults to 128,000. */
  contextWindow?: number;
  /** Defaults to `TASKKEEL_LANGUAGE`, else the locale. TodoWrite speaks Chinese unless this is set. */
  language?: Language;
}
