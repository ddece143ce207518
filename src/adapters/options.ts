import type { ToolKind } from "../events/agent-event.js";
import type { Language } from "../messages/language.js";
import type { Workspace } from "../workspace/workspace.js";

export interface AdapterOptions {
  workspace: Workspace;
  /** The conversation. A process that starts again with the same one is still bound to its task. Defaults to `default`. */
  session?: string;
  /** What your tools do, where their names don't say. A `shell` has a `command` argument, and an `edit` has a `path`. */
  toolKinds?: Readonly<Record<string, ToolKind>>;
  /** The context size, in tokens, at which you trim or summarise. The model is warned as it nears that. */
  contextWindow?: number;
  /** For the tools' descriptions. Defaults to `TASKKEEL_LANGUAGE`, else the locale. */
  language?: Language;
}
