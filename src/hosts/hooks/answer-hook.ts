import { existsSync } from "node:fs";
import { LIMITS, tooLarge } from "../../errors/limits.js";
import type { AgentEvent, Decision } from "../../events/agent-event.js";
import type { AgentSource } from "../../events/source.js";
import { processMark, starterMark } from "../../process/process-mark.js";
import { invalid, isRecord } from "../../schema/fields.js";
import { VERSION } from "../../version.js";
import type { WorkspaceService } from "../../workspace/service.js";
import type { HookedHost } from "../host.js";
import { transcriptFormat } from "../registry.js";
import type { HookContext } from "./adapter.js";
import { holdsOurHooks, nearerHookFiles, ORIGIN_KEY, ORIGIN_VARIABLE } from "./origin.js";
import { textAt } from "./tool-table.js";
import { shortFieldsOf, TOO_LARGE_KEY } from "./unreadable-payload.js";

/** A payload with this key gets a `ProbeResult` in reply. `doctor` sends it. */
export const PROBE_KEY = "taskkeel_probe";

/** Where a host keeps its settings does not change while it runs, so a server works that out once. */
const NEARER_FILES = new Map<string, string[]>();

export interface ProbeResult {
  root: string;
  scope: string;
  /** The folder or the database. */
  store: string;
  version: string;
}

/**
 * The text that answers one hook payload, whether it came to a process or to the MCP server. It is empty if there is
 * nothing to say, and after a fault, which is logged.
 */
export async function answerHook(
  host: HookedHost,
  workspace: WorkspaceService,
  readPayload: () => unknown,
  hostPid?: string,
): Promise<string> {
  const source: AgentSource = {
    host: host.name,
    title: host.title,
    keepsUserMessages: host.capabilities.keepsUserMessages,
    transcriptFormat,
    process: () => (hostPid ? processMark(Number(hostPid)) : starterMark()),
  };
  const hook: HookContext = {
    env: process.env,
    hostPid,
    handleAll: (events) => workspace.handleAll(events, host.capabilities, source),
    logFault: (error) => workspace.logFault(error, true),
  };
  let payload: unknown;
  try {
    payload = await readPayload();
    if (!isRecord(payload)) throw invalid((m) => m.badPayload(m.mustBeObject));
    if (payload[PROBE_KEY]) return JSON.stringify(await probe(workspace));
    const adapter = await host.hooks();
    const folder = adapter.launchDirectory?.(hook.env) ?? process.cwd();
    const isServed = hostPid !== undefined;
    const origin = isServed ? payload[ORIGIN_KEY] : hook.env[ORIGIN_VARIABLE];
    const key = `${host.name} ${origin} ${folder}`;
    const nearer = NEARER_FILES.get(key) ?? nearerHookFiles(host.paths, origin, folder, isServed);
    if (nearer.length > 0) NEARER_FILES.set(key, nearer);
    if (nearer.some(holdsOurHooks)) return "";
    if (payload[TOO_LARGE_KEY]) throw tooLarge("payload", LIMITS.payloadBytes);
    source.transcript = adapter.transcript?.(payload, hook.env) ?? (textAt(payload, "transcript_path") || undefined);
    const { transcript } = source;
    hook.unsentEvent = () =>
      transcript && existsSync(transcript) ? adapter.unsentEvent?.(transcript)?.event : undefined;
    return JSON.stringify(await adapter.answer(payload, hook)) ?? "";
  } catch (cause) {
    const error = cause instanceof SyntaxError ? invalid((m) => m.badPayload(m.notJson)) : cause;
    await workspace.logFault(error);
    return isRecord(payload)
      ? denialFor(host, shortFieldsOf(payload), (event) => workspace.gateAfterFailure(event, error))
      : "";
  }
}

async function probe(workspace: WorkspaceService): Promise<ProbeResult> {
  const { store } = await workspace.lenientRuntime();
  return { root: workspace.root.path, scope: workspace.scope, store: store.location, version: VERSION };
}

/** The host's form of a denial, if `gate` denies what is left of a payload. Nothing else is said, and nothing is stored. */
async function denialFor(
  host: HookedHost,
  payload: Record<string, unknown>,
  gate: (event: AgentEvent) => Promise<Decision>,
): Promise<string> {
  let isDenied = false;
  const decide = async (event: AgentEvent): Promise<Decision> => {
    const decision = event.type === "tool_requested" ? await gate(event) : {};
    isDenied ||= decision.deny !== undefined;
    return decision;
  };
  const hook: HookContext = {
    env: process.env,
    handleAll: (events) => Promise.all(events.map(decide)),
    logFault: async () => undefined,
  };
  // The payload has failed once already, and that fault is logged.
  const answer = await (await host.hooks()).answer(payload, hook).catch(() => undefined);
  return isDenied ? JSON.stringify(answer) : "";
}
