import { lstatSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { HostName } from "./host.js";

/** A file's text before and after. No text means no file. */
export interface FileChange {
  path: string;
  before: string | undefined;
  after: string | undefined;
}

export interface Installation {
  /** The folder whose settings the host reads. */
  project: string;
  /** This Node and this package's command, by their full paths: a host's PATH may hold neither. */
  node: string;
  cli: string;
  /** `TASKKEEL_` variables that the hooks and the server must share. */
  env: Record<string, string>;
}

/** Works out changes without making them, so that one file that cannot be parsed stops them all. */
export interface Installer {
  readonly title: string;
  install(installation: Installation): FileChange[];
  uninstall(project: string): FileChange[];
}

export async function loadInstaller(host: HostName): Promise<Installer> {
  switch (host) {
    case "claude":
      return (await import("./claude/install.js")).claudeInstaller;
  }
}

export function applyChange({ path, after }: FileChange): void {
  // Settings are often links into a dotfiles repository, and may be private.
  const linked = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  if (after === undefined && !linked) {
    rmSync(path);
    return;
  }
  const file = linked ? realpathSync(path) : path;
  const staged = `${file}.${process.pid}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(staged, after ?? "{}\n", { flush: true, mode: statSync(file, { throwIfNoEntry: false })?.mode });
  renameSync(staged, file);
}
