import type { Command } from "commander";
import { type Invocation, report, warn } from "../../cli/invocation.js";
import { describeError } from "../../errors/errors.js";
import { withTransaction } from "../../workspace/transaction.js";
import { currentMode, modeField, switchMode } from "../mode.js";

export function defineModeCommands(program: Command, invocation: Invocation): void {
  const { help } = invocation.say;
  program
    .command("mode")
    .description(help.mode)
    .argument("[plan|build]", help.modeName)
    .action((mode?: string) => showOrSwitchMode(invocation, mode));
}

async function showOrSwitchMode(invocation: Invocation, wanted?: string): Promise<void> {
  const { workspace, m, say } = invocation;
  const target = wanted === undefined ? undefined : modeField.read(wanted, "mode");
  // Neither a typo in the config nor a database that is down may keep the user in Plan mode.
  const runtime = await (target ? workspace.lenientRuntime() : workspace.runtime());
  const { mode, fault } = await withTransaction(runtime, {}, async (context) => {
    if (target) await switchMode(context, target);
    return currentMode(context);
  }).catch((error: unknown) => {
    if (target === "build" && runtime.store.localFolder(runtime.scope) === undefined) {
      runtime.rememberMode(runtime.scope, target);
      warn(say.buildWhileDown);
    }
    throw error;
  });
  if (fault) warn(`${describeError(fault, m)} ${m.unreadableModeIsPlan}`);
  report(invocation, { ok: true, text: target ? say.switched[mode] : mode, mode });
}
