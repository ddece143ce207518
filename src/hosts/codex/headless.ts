import { type Headless, requestError, TURN_ENDED, toolActivity } from "../headless.js";

interface Line {
  type?: string;
  message?: string;
  error?: { message?: string };
  item?: {
    type?: string;
    text?: string;
    command?: string;
    tool?: string;
    status?: string;
    changes?: { path?: string }[];
  };
}

export const headless: Headless<Line> = {
  arguments: () => ["exec", "--json"],
  permissionHint: "--sandbox workspace-write",
  reportsCost: false,
  read({ type, message, error, item = {} }) {
    if (type === "error") return [requestError(message)];
    if (type === "turn.failed") return [requestError(error?.message), TURN_ENDED];
    if (type === "turn.completed") return [TURN_ENDED];
    if (item.type === "agent_message" && item.text) return [{ type: "reply", text: item.text }];
    const path = item.changes?.[0]?.path;
    // A write that is refused reads "failed". So does a command that merely exits with an error, which is no refusal.
    if (item.status === "declined" || (item.type === "file_change" && item.status === "failed"))
      return [{ type: "denial", text: item.command ?? path ?? item.type ?? "" }];
    if (type !== "item.started") return [];
    return [toolActivity(item.tool ?? item.type, { command: item.command, path })];
  },
};
