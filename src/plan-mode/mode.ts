import { describeError, TaskkeelError } from "../errors/errors.js";
import type { Messages } from "../messages/index.js";
import { choice } from "../schema/fields.js";
import { logActivity } from "../session/log.js";
import { shellWord } from "../text/shell-word.js";
import type { Context, Runtime } from "../workspace/context.js";
import { MODES, type Mode } from "./rules/mode.js";

export const modeField = choice(MODES);

interface ModeState {
  mode: Mode;
  /** Why the stored mode cannot be read, which counts as Plan. */
  fault?: TaskkeelError;
}

export async function currentMode(context: Pick<Context, "tx" | "scope" | "rememberMode">): Promise<ModeState> {
  try {
    const mode = await context.tx.readMode();
    context.rememberMode(context.scope, mode);
    return { mode };
  } catch (fault) {
    if (fault instanceof TaskkeelError) return { mode: "plan", fault };
    throw fault;
  }
}

/** For people only: no tool leads here. It also mends a mode that cannot be read. */
export async function switchMode(context: Context, mode: Mode): Promise<void> {
  const before = await currentMode(context);
  if (before.mode === mode && !before.fault) return;
  await context.tx.writeMode(mode);
  await logActivity(context, { action: "mode", detail: mode });
}

/** The end of every refusal in Plan mode: why it is on, if that is a fault, and how the user turns it off. */
export function planModeHint(
  { scope, root, buildCommand }: Pick<Runtime, "scope" | "root" | "buildCommand">,
  { fault }: ModeState,
  m: Messages,
): string {
  const flags = [...(root.project ? [] : ["--root", root.path]), ...(scope ? ["--scope", scope] : [])];
  const command = buildCommand ?? ["taskkeel", "mode", "build", ...flags].map(shellWord).join(" ");
  return `${fault ? `${describeError(fault, m)} ${m.unreadableModeIsPlan} ` : ""}${m.userSwitches(command)}`;
}
