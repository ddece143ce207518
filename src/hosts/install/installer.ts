import type { Environment } from "../../config/locale.js";
import type { Language } from "../../messages/language.js";
import type { Change } from "./file-change.js";
import type { LauncherConfig, ProcessSpec } from "./process-spec.js";

/** Where one install is: in a project, for the user, or in a folder that `--dir` names. */
export interface Target {
  isGlobal: boolean;
  /** The host's own folder, which is the project's, the user's or the named one. */
  folder: string;
  /** Where the host would be started. */
  project: string;
}

export interface Setup {
  server?: ProcessSpec;
  hook?: ProcessSpec;
  /** For a plugin that holds its own copy of Taskkeel. Its process prints a `summary` of itself. */
  plugin?: { version: string; process: ProcessSpec };
  /** Settings of the user's that keep the hooks or the server from running. */
  switchedOff?: { file: string; key: string }[];
}

export type Trust = "given" | "missing" | "unknown";

/** Works out changes without making them, so that one file that cannot be parsed stops them all. */
export interface Installer {
  /** What the user still has to do after `init`, and after `init --global`. */
  nextStep?: Partial<Record<"project" | "global", Record<Language, string>>>;
  /** What the launcher does, for a host whose personal file in a project is one. */
  launcher?: string;
  /** For a host that has no launcher: the variables in its personal file. */
  savedVariables?(project: string): Record<string, unknown> | undefined;
  /** For a host that is installed into a named folder: the one that `--dir` means. Throws if it means none. */
  locate?(dir: string | undefined, language: Language): string;
  connect(target: Target, machine: LauncherConfig): Change[];
  disconnect(target: Target): Change[];
  /** What the host's settings say now, if they mention Taskkeel. */
  inspect(target: Target, env: Environment): Setup | undefined;
  /** The command of the status line that the user had before Taskkeel's took its place. */
  ownStatusLine?(folder: string): string | undefined;
  /** Other software that cannot run beside Taskkeel. */
  conflicts?(project: string, language: Language): { message: string; fix: string }[];
  /** For a host that skips hooks in silence until its user has trusted them. */
  trust?(project: string): Promise<Trust>;
}
