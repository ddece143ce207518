import { dirname } from "node:path";
import { describeError, TaskkeelError } from "../../errors/errors.js";
import { currentMode } from "../../plan-mode/mode.js";
import { rootNotices } from "../../root/commands/root-notices.js";
import { oldRoots } from "../../root/move-root.js";
import type { Transaction } from "../../store/store.js";
import { recentFaults } from "../../supervision/fault-log.js";
import { isOpen, NOTES, TASK_FILES } from "../../task/rules/task.js";
import type { Context, Runtime } from "../../workspace/context.js";
import type { Invocation } from "../invocation.js";
import { type Finding, ok, problem } from "./finding.js";

type Words = Invocation["say"]["doctor"];

export async function examineWorkspace({ workspace, m, say: { doctor: say } }: Invocation): Promise<Finding[]> {
  try {
    const runtime = await workspace.runtime();
    const { store } = runtime;
    const problems = await store.diagnose(workspace.scope);
    const findings = problems.map(({ cause, error }) => problem(describeError(error, m), say.mendStore[cause]));
    if (problems.some(({ cause }) => cause === "connection")) return findings;

    findings.push(
      ...(await workspace.within({}, (context) => examineFiles(context, say))),
      ...(await examineArchive(runtime, say)),
      ...examineExposure(runtime, say),
      ...(await rootNotices(runtime)).map((notice) => problem(notice, undefined, "warning")),
      ...(await examineScopes(runtime, say)),
    );
    const sound = findings.every(({ level }) => level !== "error");
    return sound ? [ok(say.workspaceOk(say.place(store.location, workspace.scope))), ...findings] : findings;
  } catch (error) {
    // The message of an error that names no file says what to do.
    const namesFile = error instanceof TaskkeelError && error.cause !== undefined && error.code !== "storage_error";
    return [problem(describeError(error, m), namesFile ? say.mendFile : undefined)];
  }
}

async function examineFiles(
  context: Pick<Context, "tx" | "scope" | "rememberMode" | "now" | "m">,
  say: Words,
): Promise<Finding[]> {
  const { tx, m } = context;
  const damage: unknown[] = [];
  for (const task of await tx.openTasks()) {
    if ("error" in task) damage.push(task.error);
    else
      for (const note of NOTES) await tx.readFile(task, TASK_FILES[note]).catch((error: unknown) => damage.push(error));
  }
  const findings = damage.map((error) => problem(describeError(error, m), say.mendTask));

  const { fault } = await currentMode(context);
  if (fault) findings.push(problem(`${describeError(fault, m)} ${m.unreadableModeIsPlan}`, say.setMode));
  for (const { ts, message } of await recentFaults(context)) {
    if (!findings.some((finding) => finding.message === message))
      findings.push(problem(say.fault(ts, message), say.aboutFaults, "warning"));
  }
  return findings;
}

async function examineArchive({ store, scope, m }: Runtime, say: Words): Promise<Finding[]> {
  const archived = (await store.transact(scope, (tx) => tx.listTasks())).filter((task) => !isOpen(task));
  const findings: Finding[] = [];
  for (const task of archived) {
    const read = async (tx: Transaction): Promise<void> => {
      await tx.findArchived(task.slug);
      for (const note of NOTES) await tx.readFile(task, TASK_FILES[note]);
    };
    await store
      .transact(scope, read)
      .catch((error: unknown) => findings.push(problem(describeError(error, m), say.mendTask)));
  }
  return findings;
}

function examineExposure({ root, config, store }: Runtime, say: Words): Finding[] {
  const { checkout } = root;
  if (!checkout || config.data_root || store.localFolder("") === undefined) return [];
  const findings = oldRoots(root.path, checkout).map((path) =>
    problem(say.exposed(path), say.runMigrate(dirname(path)), "warning"),
  );
  const goesWithWorktree = /[/\\]worktrees[/\\][^/\\]+[/\\]modules[/\\]/.test(checkout.commonDir);
  return goesWithWorktree ? [...findings, problem(say.inSubmodule, say.exportFirst, "warning")] : findings;
}

/** A scope that `init` was given is forgotten with the host's settings, which `git clean -x` removes. */
async function examineScopes({ store, scope }: Runtime, say: Words): Promise<Finding[]> {
  const others =
    scope === "" && (await store.transact("", (tx) => tx.listTasks())).length === 0 ? await store.listScopes() : [];
  return others.length > 0 ? [problem(say.otherScopes(others.slice(0, 5)), say.passScope, "warning")] : [];
}
