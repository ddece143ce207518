import { type Headless, requestError, TURN_BEGAN, TURN_ENDED, toolActivity } from "../headless.js";

interface Line {
  type?: string;
  part?: {
    text?: string;
    cost?: number;
    reason?: string;
    tool?: string;
    state?: { input?: Record<string, unknown>; error?: string };
  };
  error?: { name?: string; data?: { message?: string; statusCode?: number } };
}

export const headless: Headless<Line> = {
  // Without a title, it asks the model for one.
  arguments: () => ["run", "--format", "json", "--title", "taskkeel run", "--print-logs", "--log-level", "ERROR"],
  reportsCost: true,
  read({ type, part = {}, error = {} }) {
    const refusal = part.state?.error?.includes("rejected permission") && part.state.error;
    if (type === "tool_use")
      return [refusal ? { type: "denial", text: refusal } : toolActivity(part.tool, part.state?.input)];
    if (type === "text") return [{ type: "reply", text: part.text ?? "" }];
    if (type === "step_start") return [TURN_BEGAN];
    if (type === "step_finish")
      return [{ type: "cost", usd: part.cost ?? 0 }, part.reason === "stop" ? TURN_ENDED : TURN_BEGAN];
    if (type !== "error") return [];
    const { message = error.name, statusCode } = error.data ?? {};
    return [requestError(message, error.name === "ProviderAuthError" ? 401 : statusCode)];
  },
  // It tries a failed request again for as long as the provider asks, and its JSON says nothing of that.
  readLog(line) {
    const [, error] = /message="stream error".* small=false .*error\.error="?(.*?)"?$/.exec(line) ?? [];
    return error === undefined ? undefined : [requestError(error)];
  },
};
