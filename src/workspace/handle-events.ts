import { type AgentChange, followAgent } from "../agent-states/follow.js";
import type { AgentEvent, Decision } from "../events/agent-event.js";
import type { AgentSource } from "../events/source.js";
import { MESSAGES } from "../messages/index.js";
import { notificationOf, notifyInBackground } from "../notifications/notification.js";
import { currentMode } from "../plan-mode/mode.js";
import { gateAfterFailure } from "../plan-mode/plan-gate.js";
import { decide } from "../supervision/decide.js";
import type { Context, Runtime } from "./context.js";
import type { HostOptions } from "./options.js";
import type { Runtimes } from "./runtimes.js";
import { withTransaction } from "./transaction.js";

/** Events whose decision does not depend on its being stored. */
const DECIDED_WITHOUT_STORING: readonly AgentEvent["type"][] = ["session_started", "model_requested", "tool_requested"];

/** A host gives a hook ten seconds. That must last for its events together, and then for each of them alone. */
const PATIENCE_MS = 3000;
const PATIENCE_ALONE_MS = 1000;

/**
 * Decides the events of one caller in order, in one transaction. If that fails, each is tried alone, so that a fault in
 * one costs the others nothing. Never rejects: a fault must not stop the host's agent, so it is only logged, for `doctor`.
 */
export async function handleEvents(
  runtimes: Runtimes,
  events: readonly AgentEvent[],
  host: HostOptions,
  source: AgentSource,
  patienceMs = PATIENCE_MS,
): Promise<Decision[]> {
  const { trailByDefault, contextLimit } = host;
  const caller = events.at(-1) as AgentEvent;
  let decisions: Decision[] = [];
  const decideAll = async (context: Context): Promise<AgentChange[]> => {
    const changes: AgentChange[] = [];
    decisions = [];
    for (const event of events) {
      const decision = await decide(context, event);
      decisions.push(decision ?? {});
      const change = decision && runtimes.options.home && (await followAgent(context, event, decision, source));
      if (change) changes.push(change);
    }
    return changes;
  };

  try {
    const [runtime, changes] = await runtimes.run({ caller, config: "lenient", isEvent: true }, (each) => {
      const config = trailByDefault ? { trail: true, ...each.config } : each.config;
      return withTransaction(
        { ...each, config, contextLimit, source, isPersonal: trailByDefault, patienceMs },
        caller,
        decideAll,
      );
    });
    for (const change of changes)
      await announce(runtimes, runtime, change).catch((error: unknown) => runtimes.logFault(error));
    return decisions;
  } catch (error) {
    await runtimes.logFault(error);
    if (events.length > 1) {
      const alone: Decision[] = [];
      for (const event of events)
        alone.push(...(await handleEvents(runtimes, [event], host, source, PATIENCE_ALONE_MS)));
      return alone;
    }
    if (!DECIDED_WITHOUT_STORING.includes(caller?.type)) return [{}];
    // What was decided still holds if the bookkeeping that goes with it cannot be stored.
    const [decided = {}] = decisions;
    return [Object.keys(decided).length > 0 ? decided : await gateWithoutStore(runtimes, caller, error)];
  }
}

/** A failure lets every call through, except a write while Plan mode is known to be on. Never rejects. */
export async function gateWithoutStore(runtimes: Runtimes, event: AgentEvent, error: unknown): Promise<Decision> {
  const { options, scope, shared } = runtimes;
  const logged = (fault: unknown): Promise<undefined> => runtimes.logFault(fault).then(() => undefined);
  // Either of these most likely fails with `error` again, which is logged already and which a denial names.
  const runtime = await runtimes.open({ config: "last" }).catch(() => undefined);
  const stored =
    runtime && (await withTransaction({ ...runtime, patienceMs: 0 }, {}, currentMode).catch(() => undefined));
  if (!(stored ? stored.mode === "plan" : shared.lastKnownMode.isPlan(scope, runtime))) return {};
  const { config } = shared.configFile.lastReadable;
  const settings = { ...options, config, m: MESSAGES[runtimes.language], scope, root: shared.tracker.root };
  return (await gateAfterFailure(settings, event, error).catch(logged)) ?? {};
}

/** It comes after the commit, since a transaction may run more than once. */
async function announce(runtimes: Runtimes, runtime: Runtime, change: AgentChange): Promise<void> {
  const { options, language } = runtimes;
  await runtimes.listProject(runtime);
  // A run speaks once, at its end, and not after each of its agents.
  if (options.home && change.notice && !runtime.runWorker)
    notifyInBackground(options.home, notificationOf(runtime, change.notice, change, language), language);
}
