import { describeError } from "../errors/errors.js";
import type { Logs } from "../store/contract/logs.js";
import { oneLine } from "../text/lines.js";
import type { Context } from "../workspace/context.js";

// A hook swallows its faults so that the agent can go on. They are kept here for `doctor` to show.

const KEPT = 20;
const MAX_LENGTH = 500;
const HOUR_MS = 60 * 60 * 1000;
const SHOWN_FOR_MS = 24 * HOUR_MS;

/** A fault that comes with every event is logged once an hour, so that it does not push the others out. */
export async function logFault(context: Pick<Context, "m" | "tx" | "now">, error: unknown): Promise<void> {
  const message = oneLine(describeError(error, context.m), MAX_LENGTH);
  const repeated = (await faultsWithin(context, HOUR_MS)).some((fault) => fault.message === message);
  if (!repeated) context.tx.appendLog("faults", { ts: context.now, message }, KEPT);
}

/** The last time of each, oldest first. */
export async function recentFaults(context: Pick<Context, "tx" | "now">): Promise<Logs["faults"][]> {
  const faults = await faultsWithin(context, SHOWN_FOR_MS);
  return faults.filter((fault) => fault === faults.findLast(({ message }) => message === fault.message));
}

async function faultsWithin({ tx, now }: Pick<Context, "tx" | "now">, milliseconds: number): Promise<Logs["faults"][]> {
  return (await tx.readLog("faults")).filter(({ ts }) => Date.parse(now) - Date.parse(ts) < milliseconds);
}
