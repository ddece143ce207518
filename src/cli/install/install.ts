import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative } from "node:path";
import { structuredPatch } from "diff";
import { isInside, realPath } from "../../files/paths.js";
import { readText } from "../../files/text-file.js";
import { gitTop } from "../../git/checkout.js";
import { isTrackedByGit } from "../../git/git.js";
import type { Host } from "../../hosts/host.js";
import {
  applyChange,
  effectOf,
  type FileChange,
  type InstallChange,
  ifReadable,
  isBrokenLink,
  isFileChange,
  removeFolder,
} from "../../hosts/install/file-change.js";
import type { Installation, Installer } from "../../hosts/install/installer.js";
import { userFolder, writeUserFolder } from "../../hosts/install/user-folder.js";
import { hostsInstalledInto } from "../../hosts/registry.js";
import { invalid } from "../../schema/fields.js";
import { CONFIG_NAMES, SHARED_ROOT_CONFIG } from "../../store/root-layout.js";
import { joinLines } from "../../text/lines.js";
import { TRAIL_LIFETIME_DAYS } from "../../trail/rules/entry.js";
import { type Invocation, report, warn } from "../invocation.js";
import { printable } from "../terminal.js";

export interface InstallFlags {
  dryRun?: boolean;
  global?: boolean;
  /** The folder of a host that is not installed into a project. */
  dir?: string;
}

/** What `init` or `uninstall` did. `listed` has a line for each file, and on a dry run its changes. */
export interface Applied {
  text: string;
  files: string[];
  listed: string[];
}

export function currentInstallation({ workspace: { root, scope }, flags }: Invocation): Installation {
  return {
    project: gitTop(process.cwd()) ?? process.cwd(),
    node: process.execPath,
    cli: realpathSync(process.argv[1] ?? ""),
    env: {
      ...(root.project ? {} : { TASKKEEL_ROOT: root.path }),
      ...((flags.scope ?? (scope || undefined)) === undefined ? {} : { TASKKEEL_SCOPE: scope }),
    },
  };
}

/** The host's installer, with the folder that it works on. */
export async function installerFor(
  invocation: Invocation,
  host: Host,
  { dir, global }: InstallFlags,
): Promise<{ installer: Installer; installation: Installation }> {
  const installer = await (global ? host.globalInstaller?.() : host.installer());
  if (!installer) throw invalid(() => invocation.say.noGlobal(host.title));
  if (dir && (global || !installer.locate)) throw invalid(() => invocation.say.takesNoDir(host.title));
  const current = currentInstallation(invocation);
  const project = installer.locate?.(dir, invocation.language) ?? current.project;
  return { installer, installation: { ...current, project } };
}

export async function init(invocation: Invocation, host: Host, flags: InstallFlags): Promise<Applied> {
  const { say, language } = invocation;
  const { installer, installation } = await installerFor(invocation, host, flags);
  const { root, scope } = invocation.flags;
  const { project, cli } = installation;
  const isCodingAgent = host.capabilities.installsInto === "project";
  const inProject = isCodingAgent && !flags.global;
  if (inProject && project === realPath(homedir())) throw invalid(() => say.notInHome);
  // What another host was given is passed on to a new one in its project. A host that has its own keeps that.
  const own = installer.savedVariables?.(project)?.env ?? {};
  const named = {
    ...process.env,
    ...(root && { TASKKEEL_ROOT: root }),
    ...(scope !== undefined && { TASKKEEL_SCOPE: scope }),
  };
  const env = Object.entries(installation.env).filter(([name]) => name in named || !(flags.global || name in own));
  const given = { ...installation, env: Object.fromEntries(env) };
  const changes = [
    ...(flags.global ? writeUserFolder(given) : []),
    ...installer.install(given),
    ...(inProject ? markProject(invocation, project) : []),
  ];

  for (const { path, after } of inProject ? changes.filter(isFileChange) : [])
    if (after?.includes(JSON.stringify(cli)) && isTrackedByGit(project, path)) warn(say.trackedPaths(shown(path)));
  if (inProject && /[/\\]_npx[/\\]/.test(cli)) warn(say.npxCache);
  for (const { message, fix } of installer.conflicts?.(project, language) ?? []) warn(`${message} ${fix}`);

  const done = joinLines(
    isCodingAgent && say[flags.global ? "installedGlobally" : "installed"](host.title),
    installer.nextStep?.[language],
    host.capabilities.trailByDefault &&
      (flags.global ? say.trail.recordedEverywhere(TRAIL_LIFETIME_DAYS) : await whatIsRecorded(invocation)),
    (await host.transcripts?.())?.find && say.trail.importHint,
  );
  return apply(invocation, changes, flags, done);
}

/** Outside git, a config is what makes the folders below part of the project. */
function markProject({ workspace: { root } }: Invocation, project: string): FileChange[] {
  const isOwnRoot = root.project !== undefined && realPath(root.project) === realPath(project);
  if (!isOwnRoot || gitTop(project) || CONFIG_NAMES.some((name) => existsSync(join(root.path, name)))) return [];
  return [{ path: join(root.path, "config.yaml"), before: undefined, after: SHARED_ROOT_CONFIG }];
}

/** Only while it is all that the root holds, since the tasks there must still be found from below. */
function unmarkProject({ workspace: { root } }: Invocation): FileChange[] {
  const path = join(root.path, "config.yaml");
  const isUnused = existsSync(path) && readdirSync(root.path).length === 1;
  return isUnused && readText(path) === SHARED_ROOT_CONFIG
    ? [{ path, before: SHARED_ROOT_CONFIG, after: undefined }]
    : [];
}

export async function uninstall(invocation: Invocation, host: Host, flags: InstallFlags): Promise<Applied> {
  const { installer, installation } = await installerFor(invocation, host, flags);
  const changes = installer.uninstall(installation.project);
  const isLast = !flags.dir && (await connectedHosts(invocation, flags)).every((each) => each === host);
  if (isLast) changes.push(...(flags.global ? [removeFolder(userFolder())] : unmarkProject(invocation)));
  return apply(invocation, changes, flags, invocation.say.uninstalled(host.title));
}

/** In this project, or with `global` for the user. Settings that cannot be read may still start Taskkeel. */
export async function connectedHosts(invocation: Invocation, { global }: InstallFlags): Promise<Host[]> {
  const connected: Host[] = [];
  for (const host of hostsInstalledInto("project")) {
    const { installer, installation } = await installerFor(invocation, host, { global });
    if (ifReadable(() => installer.inspect(installation.project, process.env) !== undefined) ?? true)
      connected.push(host);
  }
  return connected;
}

async function whatIsRecorded({ workspace, say }: Invocation): Promise<string> {
  const { config, store } = await workspace.lenientRuntime({}, true);
  return config.trail === false ? say.trail.off : say.trail.recorded(printable(store.location), TRAIL_LIFETIME_DAYS);
}

function apply(invocation: Invocation, all: readonly InstallChange[], { dryRun }: InstallFlags, done: string): Applied {
  const { say } = invocation;
  const changes = all.filter(effectOf);
  const broken = changes.find(({ path }) => isBrokenLink(path));
  if (broken) throw invalid(() => say.brokenLink(printable(broken.path)));
  if (!dryRun) changes.forEach(applyChange);

  const text = changes.length === 0 ? say.nothingToChange : dryRun ? say.dryRun : done;
  const listed = changes.flatMap((change) => [
    `${say[effectOf(change) ?? "changed"]} ${printable(shown(change.path))}`,
    ...(dryRun && isFileChange(change) ? diffLines(invocation, change) : []),
  ]);
  return { text, files: changes.map(({ path }) => path), listed };
}

export function reportApplied(invocation: Invocation, { text, files, listed }: Applied): void {
  report(invocation, { ok: true, text, files }, () => [...listed, text].join("\n"));
}

function diffLines({ paint }: Invocation, { before = "", after = "" }: FileChange): string[] {
  const { hunks } = structuredPatch("", "", before, after, "", "", { context: 1 });
  const tint = (line: string): string =>
    (line.startsWith("+") ? paint.green : line.startsWith("-") ? paint.red : paint.dim)(line);
  return hunks.flatMap((hunk) => hunk.lines.map((line) => `  ${tint(printable(line.trimEnd()))}`));
}

function shown(path: string): string {
  return isInside(path, gitTop(process.cwd()) ?? process.cwd()) ? relative(process.cwd(), path) : path;
}
