import type { Runtime } from "../workspace/context.js";
import { withTransaction } from "../workspace/transaction.js";
import { currentMode, switchMode } from "./mode.js";
import type { Mode } from "./rules/mode.js";

// Where each scope is a chat, the default scope's mode stands for them all.

/** Switches the default scope and every other that holds anything. */
export async function switchEveryScope(runtime: Runtime, mode: Mode): Promise<void> {
  for (const scope of ["", ...(await runtime.store.listScopes())])
    await withTransaction({ ...runtime, scope }, {}, (context) => switchMode(context, mode));
}

/** Starts a scope that holds nothing yet in the default scope's mode. */
export async function inheritMode(runtime: Runtime): Promise<void> {
  const { mode } = await withTransaction({ ...runtime, scope: "" }, {}, currentMode);
  if (mode === "plan")
    await withTransaction(runtime, {}, async (context) => (await context.tx.isEmpty()) && switchMode(context, mode));
}
