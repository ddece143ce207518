import { chooseLanguage } from "../config/locale.js";
import type { AgentEvent, Decision } from "../events/agent-event.js";
import { MESSAGES } from "../messages/index.js";
import type { Language } from "../messages/language.js";
import { strictSchema } from "../schema/json-schema.js";
import { MemoryStore } from "../store/memory/memory-store.js";
import type { Store as StoreInterface } from "../store/store.js";
import type { ToolDefinition } from "../tools/rules/api.js";
import type { CallTool } from "../tools/rules/call-tool.js";
import { defineTools } from "../tools/rules/definitions.js";
import { WorkspaceService } from "./service.js";

declare const opaque: unique symbol;

/** Where tasks are kept. It has no methods to call: it is only handed to `openWorkspace`. */
export interface Store {
  readonly [opaque]: true;
}

export interface WorkspaceOptions {
  /** Defaults to `TASKKEEL_ROOT`, else the project's `.taskkeel` folder. */
  root?: string;
  /** The privacy boundary, such as a chat or a tenant. Any text. Defaults to `TASKKEEL_SCOPE`. */
  scope?: string;
  /** Defaults to the database in `TASKKEEL_DATABASE_URL`, else files under the root. */
  store?: Store;
  /**
   * The folder within which a model may open a `plan_file`, or `false` for none. Defaults to the project that holds the
   * root, and to none if a `scope` or a `store` is given.
   */
  project?: string | false;
  /** Defaults to `TASKKEEL_LANGUAGE`, else the config, else the locale. */
  language?: Language;
  /** Records the trail: what users write, and what is edited, run and committed. Defaults to the config, else off. */
  trail?: boolean;
  /** Hears of what is wrong but stops nothing, such as an unknown config key. Defaults to `process.emitWarning`. */
  onWarning?: (message: string) => void;
}

export interface Workspace {
  /** Runs a tool. It never rejects: a failure is a reply with `ok: false`. */
  call: CallTool;
  /** Tells the workspace what happened in a host, and returns what the host should do. It never rejects. */
  handle(event: AgentEvent): Promise<Decision>;
  /** Frees the search index, or the connections that it opened itself. Nothing is lost, and no process is kept alive, if this is never called. */
  close(): Promise<void>;
}

/** Nothing is created on disk until something is stored. */
export function openWorkspace(options: WorkspaceOptions = {}): Workspace {
  const service = new WorkspaceService({
    cwd: process.cwd(),
    env: process.env,
    onWarning: (message) => process.emitWarning(message),
    ...options,
    project: options.project ?? (options.scope || options.store ? false : undefined),
    presets: { overrides: options.trail === undefined ? {} : { trail: options.trail } },
    store: options.store as StoreInterface | undefined,
  });
  return {
    call: service.call.bind(service) as CallTool,
    handle: (event) => service.handle(event),
    close: service.close.bind(service),
  };
}

/**
 * A store for `openWorkspace({ store })` that writes nothing to disk, for tests and for serverless runs. Its tasks last as
 * long as it does, and are seen by every workspace that is given the same one.
 */
export function memoryStore(): Store {
  return new MemoryStore() as unknown as Store;
}

/**
 * The three tools, for any framework, with plain JSON schemas that every model provider accepts. `strict` gives schemas
 * for OpenAI's strict mode. `language` defaults to `TASKKEEL_LANGUAGE`, else the locale.
 */
export function toolDefinitions(options?: { language?: Language; strict?: false }): ToolDefinition[];
export function toolDefinitions(options: {
  language?: Language;
  strict: boolean;
}): ToolDefinition<Record<string, unknown>>[];
export function toolDefinitions({
  language,
  strict,
}: {
  language?: Language;
  strict?: boolean;
} = {}): ToolDefinition<object>[] {
  const tools = defineTools(MESSAGES[language ?? chooseLanguage(process.env)]);
  return strict ? tools.map((tool) => ({ ...tool, inputSchema: strictSchema(tool.inputSchema) })) : tools;
}
