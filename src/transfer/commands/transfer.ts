import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { snapshotsIn } from "../../agent/todo-files.js";
import { tasksFromSnapshots } from "../../agent/todo-import.js";
import { type Invocation, report } from "../../cli/invocation.js";
import { progressReporter } from "../../cli/terminal.js";
import { Folder } from "../../files/folder.js";
import { realPath, resolvePath } from "../../files/paths.js";
import { ownerOf } from "../../root/committed.js";
import { hasLinks } from "../../root/links.js";
import { takeUpDataRoot, takeUpTemplates } from "../../root/take-up.js";
import { invalid } from "../../schema/fields.js";
import { openStore } from "../../store/open-store.js";
import { CONFIG_NAMES } from "../../store/root-layout.js";
import { namedTask } from "../../task/binding.js";
import { joinLines } from "../../text/lines.js";
import { checkName } from "../../text/names.js";
import type { Runtime } from "../../workspace/context.js";
import { WorkspaceService } from "../../workspace/service.js";
import { CopyReport, copyScope, copyTasks, writeCopies } from "../copy-scope.js";
import { packTask } from "../handoff.js";

export async function importFolder(invocation: Invocation, given: string): Promise<void> {
  const folder = resolve(given);
  const target = await invocation.workspace.runtime();
  const isOwnRoot = target.root.checkout && realPath(folder) === realPath(target.root.path);
  if (isOwnRoot && target.store.localFolder("") !== undefined) return takeUp(invocation, target);
  const copyReport = new CopyReport();
  const snapshots = ["", "todos", "memory/todos"].flatMap((below) => snapshotsIn(join(folder, below)));

  const isWorkspace =
    hasLinks(folder) ||
    ["current", "open", "archive", "scopes", ...CONFIG_NAMES].some((name) => existsSync(join(folder, name)));
  if (!isWorkspace && snapshots.length === 0) throw invalid(() => invocation.say.transfer.notAWorkspace(folder));

  if (isWorkspace) await copy(invocation, await sourceIn(folder), target, copyReport);
  await writeCopies(tasksFromSnapshots(snapshots, target.m), target, copyReport);
  await invocation.workspace.moveData({ waits: true });
  reportCopy(invocation, copyReport);
}

/** Importing a project's own root takes up what was committed there. */
async function takeUp(invocation: Invocation, before: Runtime): Promise<void> {
  const say = invocation.m.root;
  const copyReport = new CopyReport();
  await invocation.workspace.moveData({ waits: true });
  const dataRoot = await takeUpDataRoot(before);
  const target = await invocation.workspace.runtime();
  const templates = takeUpTemplates(target);
  const source = await sourceIn(target.root.path);
  // A mode, logs or sessions that were committed are somebody else's, so only the tasks are copied.
  if (source.store.location !== target.store.location)
    for (const scope of ["", ...(await source.store.listScopes())])
      await copyTasks({ ...source, scope }, { ...target, scope }, copyReport);
  reportCopy(invocation, copyReport, [
    ...(templates > 0 ? [say.templatesTakenUp(templates)] : []),
    ...(dataRoot ? [say.dataRootTakenUp(dataRoot)] : []),
  ]);
}

/** A person who imports a root means the tasks that lie in it, even those that were committed there. */
async function sourceIn(root: string): Promise<Runtime> {
  const runtime = await runtimeIn(root);
  const folder = resolvePath(root, runtime.config.data_root ?? ".");
  return ownerOf(folder) === "repository" ? { ...runtime, store: await openStore({ folder }) } : runtime;
}

export async function exportFolder(invocation: Invocation, given: string): Promise<void> {
  const { workspace, flags } = invocation;
  const copyReport = new CopyReport();
  const [source, target] = [await workspace.runtime(), await runtimeIn(resolve(given))];
  if (flags.task === undefined) await copy(invocation, source, target, copyReport);
  else {
    const slug = checkName("task", flags.task);
    const there = await target.store.transact("", (tx) => tx.listTasks());
    const hasOtherFiles =
      there.length === 0 && existsSync(target.root.path) && readdirSync(target.root.path).length > 0;
    if (hasOtherFiles) throw invalid(() => invocation.say.transfer.notEmpty(target.root.path));
    const packed = await workspace.within({}, async (context) => packTask(context, await namedTask(context, slug)));
    await writeCopies([packed], target, copyReport);
  }
  reportCopy(invocation, copyReport);
}

/** The folder's own files, whatever database the environment names. */
function runtimeIn(root: string): Promise<Runtime> {
  return new WorkspaceService({ cwd: root, env: {}, root }).runtime();
}

/** Every scope; or, if one is chosen, that one to or from the top of the folder. */
async function copy({ say }: Invocation, from: Runtime, to: Runtime, copyReport: CopyReport): Promise<void> {
  if (from.store.location === to.store.location && from.scope === to.scope) throw invalid(() => say.transfer.samePlace);
  if (from.scope && !(await from.store.listScopes()).includes(from.scope))
    throw invalid(() => say.transfer.noScope(from.scope));
  const others = from.scope ? [] : await from.store.listScopes();
  const progress = progressReporter(say.transfer.progress);
  if (from.scope || to.scope) {
    if (others.length > 0) copyReport.problems.push(() => say.transfer.scopesLeft(others.length));
    return copyScope(from, to, copyReport, progress);
  }

  // With several scopes, progress counts those and not their tasks.
  await copyScope(from, to, copyReport, others.length === 0 ? progress : undefined);
  for (const [index, scope] of others.entries()) {
    await copyScope({ ...from, scope }, { ...to, scope }, copyReport);
    progress(index + 1, others.length);
  }
  // With its `data_root`, a config would send the target to another folder than the one that was just filled.
  if (from.config.data_root) copyReport.problems.push(() => say.transfer.configLeft);
  copySettings(from, to, copyReport);
}

/** These stay files in the root, whatever the store. */
function copySettings(from: Pick<Runtime, "root" | "config">, to: Pick<Runtime, "root">, copyReport: CopyReport): void {
  const [source, target] = [new Folder(from.root.path), new Folder(to.root.path)];
  const templates = source.list("templates", "files").map((name) => `templates/${name}`);
  const configIn = (folder: Folder): string | undefined => CONFIG_NAMES.find((name) => folder.exists(name));
  const config = from.config.data_root ? undefined : configIn(source);
  for (const path of config ? [config, ...templates] : templates) {
    const [content, there] = [source.bytes(path), target.bytes((path === config && configIn(target)) || path)];
    if (content && there && !content.equals(there)) copyReport.problems.push((m) => m.differsInTarget(path, ""));
    if (!content || there) continue;
    mkdirSync(dirname(target.resolve(path)), { recursive: true });
    writeFileSync(target.resolve(path), content, { flag: "wx", flush: true });
  }
}

function reportCopy(
  invocation: Invocation,
  { copied, present, updated, forked, problems }: CopyReport,
  more: readonly string[] = [],
): void {
  const { say, m } = invocation;
  const text = joinLines(
    (copied + present > 0 || updated + forked.length === 0) && say.transfer.done(copied, present),
    updated > 0 && say.transfer.updated(updated),
    ...forked.map(({ slug, as }) => say.transfer.forked(slug, as)),
    ...more,
  );
  const left = problems.map((problem) => problem(m));
  if (left.length === 0) report(invocation, { ok: true, text, copied, present, updated, forked });
  else report(invocation, { ok: false, code: "stale", error: joinLines(...left, text) }, String);
}
