import { obstacleOfStatus } from "../../run/rules/agent-error.js";
import { type Headless, requestError, TURN_ENDED, toolActivity } from "../headless.js";
import { geminiTrust } from "./trust.js";

interface Line {
  type?: string;
  role?: string;
  content?: string;
  tool_name?: string;
  parameters?: Record<string, unknown>;
  error?: { type?: string; message?: string };
}

const COULD_NOT_LOG_IN = 41;

export const headless: Headless<Line> = {
  arguments: () => ["--output-format", "stream-json"],
  permissionHint: "--approval-mode auto_edit",
  reportsCost: false,
  trustOf: async (folder) => ({ GEMINI_CLI_TRUST_WORKSPACE: String((await geminiTrust(folder)) === "given") }),
  read({ type, role, content = "", tool_name, parameters, error }) {
    if (type === "message" && role === "assistant") return [{ type: "fragment", text: content }];
    if (type === "tool_use") return [toolActivity(tool_name, parameters)];
    // A tool that would need approval is not offered at all.
    if (type === "tool_result" && error?.type === "tool_not_registered")
      return [{ type: "denial", text: error.message ?? "" }];
    if (type !== "result") return [];
    return error ? [requestError(error.message), TURN_ENDED] : [TURN_ENDED];
  },
  // It exits with the HTTP status, of which an exit code keeps the last byte.
  obstacleOfExit: (code) => (code === COULD_NOT_LOG_IN ? { kind: "login" } : obstacleOfStatus(code + 256)),
};
