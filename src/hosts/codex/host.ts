import { CODING_AGENT, type HookedHost } from "../host.js";
import { callerIn } from "./caller.js";
import { paths } from "./paths.js";

export const codex: HookedHost = {
  name: "codex",
  title: "Codex CLI",
  testedVersion: "0.177.3",
  capabilities: {
    ...CODING_AGENT,
    transport: "mcp_call",
    brief: "after_compaction",
    contextLimit: { max: 10_000, unit: "bytes" },
    keepsUserMessages: true,
    todoTools: ["update_plan"],
  },
  paths,
  hooks: async () => (await import("./hooks.js")).codexHooks,
  transcripts: async () => (await import("./conversation.js")).codexTranscripts,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).installer,
  callerInMeta: ({ sessionId, threadId }) =>
    typeof sessionId === "string" && typeof threadId === "string" ? callerIn(sessionId, threadId) : undefined,
};
