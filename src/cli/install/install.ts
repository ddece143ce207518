import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative } from "node:path";
import { structuredPatch } from "diff";
import type { Environment } from "../../config/locale.js";
import { isInside, realPath } from "../../files/paths.js";
import { readText } from "../../files/text-file.js";
import { gitTop } from "../../git/checkout.js";
import { isTrackedByGit } from "../../git/git.js";
import type { Host } from "../../hosts/host.js";
import { type Change, isBrokenLink, ownFile, removeFolder } from "../../hosts/install/file-change.js";
import { userFolder, writeUserFolder } from "../../hosts/install/user-folder.js";
import { invalid } from "../../schema/fields.js";
import { CONFIG_NAMES, SHARED_ROOT_CONFIG } from "../../store/root-layout.js";
import { joinLines } from "../../text/lines.js";
import { TRAIL_LIFETIME_DAYS } from "../../trail/rules/entry.js";
import { type Invocation, report, warn } from "../invocation.js";
import { printable } from "../terminal.js";
import {
  connect,
  connectedHosts,
  connectionOf,
  disconnect,
  projectFolder,
  thisMachine,
  workspaceVariables,
} from "./connection.js";
import { savedVariables } from "./saved-workspace.js";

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

export async function init(invocation: Invocation, host: Host, flags: InstallFlags): Promise<Applied> {
  const { say, language } = invocation;
  const connection = await connectionOf(invocation, host, flags);
  const { installer, project } = connection;
  const inProject = connection.personal !== undefined;
  if (inProject && project === realPath(homedir())) throw invalid(() => say.notInHome);
  // What another host was given is passed on to a new one in its project. A host that has its own keeps that.
  const own = (await savedVariables(host, project)) ?? {};
  const { root, scope } = invocation.flags;
  const named: Environment = { TASKKEEL_ROOT: root || undefined, TASKKEEL_SCOPE: scope, ...process.env };
  const isWanted = (name: string): boolean => named[name] !== undefined || !(flags.global || name in own);
  const variables = Object.entries(workspaceVariables(invocation)).filter(([name]) => isWanted(name));
  const machine = thisMachine(Object.fromEntries(variables));
  const changes = [
    ...(flags.global ? writeUserFolder(machine) : []),
    ...connect(connection, machine),
    ...(inProject ? markProject(invocation, project) : []),
  ];

  for (const { path, after } of inProject ? changes : [])
    if (after?.includes(JSON.stringify(machine.cli)) && isTrackedByGit(project, path))
      warn(say.trackedPaths(shown(path)));
  if (inProject && /[/\\]_npx[/\\]/.test(machine.cli)) warn(say.npxCache);
  for (const { message, fix } of installer.conflicts?.(project, language) ?? []) warn(`${message} ${fix}`);

  const done = joinLines(
    host.capabilities.installsInto === "project" && say[flags.global ? "installedGlobally" : "installed"](host.title),
    connection.nextStep,
    host.capabilities.trailByDefault &&
      (flags.global ? say.trail.recordedEverywhere(TRAIL_LIFETIME_DAYS) : await whatIsRecorded(invocation)),
    (await host.transcripts?.())?.find && say.trail.importHint,
  );
  return apply(invocation, changes, flags, done);
}

/** Outside git, a config is what makes the folders below part of the project. */
function markProject({ workspace: { root } }: Invocation, project: string): Change[] {
  const isOwnRoot = root.project !== undefined && realPath(root.project) === realPath(project);
  if (!isOwnRoot || gitTop(project) || CONFIG_NAMES.some((name) => existsSync(join(root.path, name)))) return [];
  return [ownFile(join(root.path, "config.yaml"), SHARED_ROOT_CONFIG)];
}

/** Only while it is all that the root holds, since the tasks there must still be found from below. */
function unmarkProject({ workspace: { root } }: Invocation): Change[] {
  const path = join(root.path, "config.yaml");
  const isUnused = existsSync(path) && readdirSync(root.path).length === 1;
  return isUnused && readText(path) === SHARED_ROOT_CONFIG ? [ownFile(path)] : [];
}

export async function uninstall(invocation: Invocation, host: Host, flags: InstallFlags): Promise<Applied> {
  const changes = disconnect(await connectionOf(invocation, host, flags));
  const isLast = !flags.dir && (await connectedHosts(invocation, flags.global)).every((each) => each === host);
  if (isLast) changes.push(...(flags.global ? [removeFolder(userFolder())] : unmarkProject(invocation)));
  return apply(invocation, changes, flags, invocation.say.uninstalled(host.title));
}

async function whatIsRecorded({ workspace, say }: Invocation): Promise<string> {
  const { config, store } = await workspace.lenientRuntime({}, true);
  return config.trail === false ? say.trail.off : say.trail.recorded(printable(store.location), TRAIL_LIFETIME_DAYS);
}

function apply(invocation: Invocation, all: readonly Change[], { dryRun }: InstallFlags, done: string): Applied {
  const { say } = invocation;
  const changes = all.filter(({ effect }) => effect);
  const broken = changes.find(({ path }) => isBrokenLink(path));
  if (broken) throw invalid(() => say.brokenLink(printable(broken.path)));
  if (!dryRun) for (const change of changes) change.apply();

  const text = changes.length === 0 ? say.nothingToChange : dryRun ? say.dryRun : done;
  const listed = changes.flatMap((change) => [
    `${say[change.effect ?? "changed"]} ${printable(shown(change.path))}`,
    ...(dryRun ? diffLines(invocation, change) : []),
  ]);
  return { text, files: changes.map(({ path }) => path), listed };
}

export function reportApplied(invocation: Invocation, { text, files, listed }: Applied): void {
  report(invocation, { ok: true, text, files }, () => [...listed, text].join("\n"));
}

function diffLines({ paint }: Invocation, { before = "", after = "" }: Change): string[] {
  const { hunks } = structuredPatch("", "", before, after, "", "", { context: 1 });
  const tint = (line: string): string =>
    (line.startsWith("+") ? paint.green : line.startsWith("-") ? paint.red : paint.dim)(line);
  return hunks.flatMap((hunk) => hunk.lines.map((line) => `  ${tint(printable(line.trimEnd()))}`));
}

function shown(path: string): string {
  return isInside(path, projectFolder()) ? relative(process.cwd(), path) : path;
}
