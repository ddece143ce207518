import { isRecord } from "../schema/fields.js";
import type { Outcome, ToolCall } from "./agent-event.js";

/**
 * How a call went, by what it returned or threw, for hosts that do not say. Output alone cannot show that a command
 * passed, so a shell that gives no exit code proves nothing.
 */
export function outcomeOf(tool: ToolCall, result: unknown): Outcome {
  const fields = isRecord(result) ? result : {};
  const failed =
    result instanceof Error || fields.ok === false || fields.success === false || fields.status === "error";
  if (failed || fields.isError || fields.error) return "failure";
  const exitCode = fields.exitCode ?? fields.exit_code;
  if (typeof exitCode === "number") return exitCode === 0 ? "success" : "failure";
  return tool.kind === "shell" ? "unknown" : "success";
}

/** What a command printed, by what its tool returned or threw. */
export function outputOf(result: unknown): string {
  if (result instanceof Error) return result.cause === undefined ? result.message : outputOf(result.cause);
  const parts = isRecord(result) ? [result.output, result.stdout, result.stderr] : [result];
  return parts.filter((part) => typeof part === "string").join("\n");
}
