import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { snapshotsIn } from "../agent/todo-files.js";
import { tasksFromSnapshots } from "../agent/todo-import.js";
import { invalid } from "../core/arguments/fields.js";
import { lines } from "../core/excerpt.js";
import { Folder } from "../store/files/folder.js";
import { CONFIG_NAMES } from "../workspace/config-file.js";
import type { Setting } from "../workspace/context.js";
import { WorkspaceService } from "../workspace/service.js";
import { copyScope, deliver, Tally } from "../workspace/transfer.js";
import { type Invocation, report } from "./invocation.js";
import { progressReporter } from "./terminal.js";

export async function importFolder(invocation: Invocation, given: string): Promise<void> {
  const folder = resolve(given);
  const target = await invocation.workspace.setting();
  const tally = new Tally();
  const snapshots = ["", "todos", "memory/todos"].flatMap((below) => snapshotsIn(join(folder, below)));

  const isWorkspace = ["current", "open", "archive", "scopes", ...CONFIG_NAMES].some((name) =>
    existsSync(join(folder, name)),
  );
  if (!isWorkspace && snapshots.length === 0) throw invalid(() => invocation.say.transfer.notAWorkspace(folder));

  if (isWorkspace) await copy(invocation, await settingIn(folder), target, tally);
  await deliver(tasksFromSnapshots(snapshots, target.m), target, tally);
  conclude(invocation, tally);
}

export async function exportFolder(invocation: Invocation, given: string): Promise<void> {
  const tally = new Tally();
  await copy(invocation, await invocation.workspace.setting(), await settingIn(resolve(given)), tally);
  conclude(invocation, tally);
}

/** The folder's own files, whatever database the environment names. */
function settingIn(root: string): Promise<Setting> {
  return new WorkspaceService({ cwd: root, env: {}, root }).setting();
}

/** Every scope; or, if one is chosen, that one to or from the top of the folder. */
async function copy({ say }: Invocation, from: Setting, to: Setting, tally: Tally): Promise<void> {
  if (from.store.place === to.store.place && from.scope === to.scope) throw invalid(() => say.transfer.samePlace);
  if (from.scope && !(await from.store.listScopes()).includes(from.scope))
    throw invalid(() => say.transfer.noScope(from.scope));
  const others = from.scope ? [] : await from.store.listScopes();
  const progress = progressReporter(say.transfer.progress);
  if (from.scope || to.scope) {
    if (others.length > 0) tally.problems.push(() => say.transfer.scopesLeft(others.length));
    return copyScope(from, to, tally, progress);
  }

  // With several scopes, progress counts those and not their tasks.
  await copyScope(from, to, tally, others.length === 0 ? progress : undefined);
  for (const [index, scope] of others.entries()) {
    await copyScope({ ...from, scope }, { ...to, scope }, tally);
    progress(index + 1, others.length);
  }
  // With its `data_root`, a config would send the target to another folder than the one that was just filled.
  if (from.config.data_root) tally.problems.push(() => say.transfer.configLeft);
  copySettings(from, to, tally);
}

/** These stay files in the root, whatever the store. */
function copySettings(from: Setting, to: Setting, tally: Tally): void {
  const [source, target] = [new Folder(from.root.path), new Folder(to.root.path)];
  const templates = source.list("templates", "files").map((name) => `templates/${name}`);
  const configIn = (folder: Folder): string | undefined => CONFIG_NAMES.find((name) => folder.exists(name));
  const config = from.config.data_root ? undefined : configIn(source);
  for (const path of config ? [config, ...templates] : templates) {
    const [content, there] = [source.bytes(path), target.bytes((path === config && configIn(target)) || path)];
    if (content && there && !content.equals(there)) tally.problems.push((m) => m.differsInTarget(path, ""));
    if (!content || there) continue;
    mkdirSync(dirname(target.resolve(path)), { recursive: true });
    writeFileSync(target.resolve(path), content, { flag: "wx", flush: true });
  }
}

function conclude(invocation: Invocation, { copied, present, problems }: Tally): void {
  const { say, m } = invocation;
  const text = say.transfer.done(copied, present);
  const left = problems.map((problem) => problem(m));
  if (left.length === 0) report(invocation, { ok: true, text, copied, present }, () => text);
  else report(invocation, { ok: false, code: "stale", error: lines(...left, text) }, String);
}
