import { type Headless, requestError, TURN_BEGAN, TURN_ENDED, toolActivity } from "../headless.js";
import { textOf } from "../hooks/tool-table.js";
import type { Message } from "./api.js";

interface Line {
  type?: string;
  toolName?: string;
  args?: Record<string, unknown>;
  message?: Message;
}

export const headless: Headless<Line> = {
  arguments: () => ["--print", "--mode", "json"],
  reportsCost: true,
  read({ type, toolName, args, message }) {
    if (type === "tool_execution_start") return [toolActivity(toolName, args)];
    if (type === "agent_end") return [TURN_ENDED];
    // A retry or a compaction may follow the end.
    if (type?.endsWith("_start")) return [TURN_BEGAN];
    if (type !== "message_end" || message?.role !== "assistant") return [];
    const { content, usage, errorMessage } = message;
    const reply = textOf(content);
    return [
      { type: "cost", usd: usage?.cost?.total ?? 0 },
      ...(reply ? [{ type: "reply", text: reply } as const] : []),
      // It exits with 0 even then.
      ...(errorMessage ? [requestError(errorMessage, Number.parseInt(errorMessage, 10))] : []),
    ];
  },
};
