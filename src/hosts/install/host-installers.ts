import { join } from "node:path";
import type { Environment } from "../../config/locale.js";
import { type FileChange, ownFile } from "./file-change.js";
import { excludeFromGit, undoExcludeFromGit } from "./git-exclude.js";
import type { Installer, Setup } from "./installer.js";
import { readLauncher, writeLauncher } from "./launcher.js";

/** One install, in a project or for the user. */
export interface Target {
  isGlobal: boolean;
  /** The host's folder of settings, which is the project's or the user's. */
  folder: string;
  /** Where the host would be started. */
  project: string;
}

/** A host that reaches Taskkeel through a launcher. Its settings have one form in a project and for the user. */
export interface HostSettings {
  /** Its folder of settings and its launcher, both relative to a project. */
  folder: string;
  launcher: string;
  /** What the launcher does, if that is not to run the command. */
  launcherBody?: string;
  userSettingsFolder(env: Environment): string;
  nextStep?: Partial<Record<keyof Installers, Installer["nextStep"]>>;
  trust?: Installer["trust"];
  connect(target: Target): FileChange[];
  disconnect(target: Target): FileChange[];
  inspect(target: Target, env: Environment): Setup | undefined;
}

export type Installers = Record<"project" | "global", Installer>;

export function hostInstallers(host: HostSettings): Installers {
  const { launcher, trust } = host;
  const inProject = (project: string): Target => ({ isGlobal: false, folder: join(project, host.folder), project });
  const forUser = (folder: string): Target => ({ isGlobal: true, folder, project: process.cwd() });
  return {
    project: {
      nextStep: host.nextStep?.project,
      trust,
      install: ({ project, ...machine }) => [
        ...host.connect(inProject(project)),
        writeLauncher(join(project, launcher), machine, host.launcherBody),
        ...excludeFromGit(project, launcher),
      ],
      uninstall: (project) => [
        ...host.disconnect(inProject(project)),
        ownFile(join(project, launcher)),
        ...undoExcludeFromGit(project, launcher),
      ],
      inspect: (project, env) => host.inspect(inProject(project), env),
      savedVariables(project) {
        const machine = readLauncher(join(project, launcher));
        return machine && { file: launcher, env: machine.env };
      },
    },
    global: {
      nextStep: host.nextStep?.global,
      trust: trust && (() => trust(process.cwd())),
      locate: () => host.userSettingsFolder(process.env),
      install: ({ project: folder }) => host.connect(forUser(folder)),
      uninstall: (folder) => host.disconnect(forUser(folder)),
      inspect: (folder, env) => host.inspect(forUser(folder), env),
    },
  };
}
