import { type Headless, requestError, TURN_ENDED, toolActivity } from "../headless.js";

interface Line {
  type?: string;
  data?: {
    content?: string;
    toolName?: string;
    arguments?: Record<string, unknown>;
    error?: { code?: string; message?: string };
    message?: string;
    statusCode?: number;
  };
}

export const headless: Headless<Line> = {
  arguments: () => ["--output-format", "json", "--no-ask-user"],
  permissionHint: "--allow-tool write",
  reportsCost: false,
  read({ type, data = {} }) {
    if (type === "assistant.message" && data.content) return [{ type: "reply", text: data.content }];
    if (type === "tool.execution_start") return [toolActivity(data.toolName, data.arguments)];
    if (data.error?.code === "denied") return [{ type: "denial", text: data.error.message ?? "" }];
    if (type === "result") return [TURN_ENDED];
    return type === "session.error" ? [requestError(data.message, data.statusCode)] : [];
  },
};
