import { describeError } from "../errors/errors.js";
import type { AgentEvent, Decision, EventOf, ToolCall } from "../events/agent-event.js";
import { logActivity } from "../session/log.js";
import { callText } from "../session/rules/activity.js";
import { isNoteFile } from "../supervision/paths.js";
import { oneLine } from "../text/lines.js";
import { isToolName } from "../tools/rules/api.js";
import type { Context, Runtime } from "../workspace/context.js";
import { currentMode, planModeHint } from "./mode.js";
import { planKind, writersAmong } from "./rules/tool-policy.js";

/**
 * Denies writes in Plan mode, and otherwise stays silent. It reads no task and stores nothing, so neither a damaged
 * task nor a full disk can switch it off.
 */
export async function planGate(context: Context, { tool }: EventOf<"tool_requested">): Promise<Decision> {
  const state = await currentMode(context);
  // Taskkeel's own tools know what Plan mode leaves them.
  if (state.mode !== "plan" || isToolName(tool.name)) return {};
  const editsNote = tool.kind === "edit" && !!tool.path && isNoteFile(context, tool, tool.path);
  if (editsNote && planKind(tool, context.config) === "edit") return {};
  const reason = await denialReason(context, tool);
  if (!reason) return {};
  await logActivity(context, { action: "denial", tool: tool.name, detail: callText(tool) });
  return { deny: `${reason} ${planModeHint(context, state, context.m)}` };
}

/** What the gate can still go by when Taskkeel itself has failed. */
type GateSettings = Pick<Runtime, "config" | "m" | "scope" | "root" | "buildCommand">;

/** The answer to an event that could not be handled, while Plan mode is known to be on. It needs no store. */
export async function gateAfterFailure(settings: GateSettings, event: AgentEvent, error: unknown): Promise<Decision> {
  const { m, config } = settings;
  if (event.type === "model_requested" && event.tools) return { hide_tools: writersAmong(event.tools, config) };
  if (event.type !== "tool_requested" || isToolName(event.tool.name)) return {};
  const reason = await denialReason(settings, event.tool).catch(() => m.denied(oneLine(event.tool.name, 100)));
  const failure = m.gateFailed(oneLine(describeError(error, m), 300));
  return reason ? { deny: `${reason} ${failure} ${planModeHint(settings, { mode: "plan" }, m)}` } : {};
}

async function denialReason({ m, config }: GateSettings, tool: ToolCall): Promise<string | undefined> {
  const kind = planKind(tool, config);
  if (kind === "read" || kind === "meta") return undefined;
  if (kind !== "shell" || tool.command === undefined) return m.denied(oneLine(tool.name, 100));

  const { writingPartOf } = await import("../shell/writing-part.js");
  const part = writingPartOf(tool.command, tool.dialect);
  if (part !== undefined) return m.denied(`\`${oneLine(part, 100)}\``);
  return tool.interactive ? m.deniedTerminal : undefined;
}
