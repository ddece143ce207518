import type { Environment } from "../../config/locale.js";
import type { Language } from "../../messages/language.js";
import type { InstallChange } from "./file-change.js";
import type { LauncherConfig, ProcessSpec } from "./process-spec.js";

export interface Installation extends LauncherConfig {
  /** The folder whose settings the host reads. */
  project: string;
}

export interface Setup {
  server?: ProcessSpec;
  hook?: ProcessSpec;
  /** For a plugin that holds its own copy of Taskkeel. Its process prints a `summary` of itself. */
  plugin?: { version: string; process: ProcessSpec };
  /** Settings of the user's that keep the hooks or the server from running. */
  switchedOff: { file: string; key: string }[];
}

export interface SavedVariables {
  file: string;
  env: Record<string, unknown>;
}

export type Trust = "given" | "missing" | "unknown";

/** Works out changes without making them, so that one file that cannot be parsed stops them all. */
export interface Installer {
  /** What the user still has to do after `init`. */
  readonly nextStep?: Record<Language, string>;
  /** For a host that is installed into a named folder: the one that `--dir` means. Throws if it means none. */
  locate?(dir: string | undefined, language: Language): string;
  install(installation: Installation): InstallChange[];
  uninstall(project: string): InstallChange[];
  /** What the host's settings say now, if they mention Taskkeel. */
  inspect(project: string, env: Environment): Setup | undefined;
  /** The `TASKKEEL_` variables that the hooks and the server are given, and the file that has them. */
  savedVariables?(project: string): SavedVariables | undefined;
  /** The command of the status line that the user had before Taskkeel's took its place. */
  ownStatusLine?(folder: string): string | undefined;
  /** Other software that cannot run beside Taskkeel. */
  conflicts?(project: string, language: Language): { message: string; fix: string }[];
  /** For a host that skips hooks in silence until its user has trusted them. */
  trust?(project: string): Promise<Trust>;
}
