import { join } from "node:path";
import { gitTop } from "../../git/checkout.js";
import { CODING_AGENT, type Host } from "../host.js";
import { callerIn } from "./caller.js";
import { LAUNCHER, userSettingsFolder } from "./paths.js";

export const codex: Host = {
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
  hooks: async () => (await import("./hooks.js")).codexHooks,
  transcripts: async () => (await import("./conversation.js")).codexTranscripts,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).installers.project,
  globalInstaller: async () => (await import("./install.js")).installers.global,
  hookFiles: ({ folder, env, isServed }) => ({
    // Hooks that a team has committed reach the server even where nobody has made the launcher that the others need.
    project: [join(gitTop(folder) ?? folder, isServed ? ".codex/hooks.json" : LAUNCHER)],
    global: [join(userSettingsFolder(env), "hooks.json")],
  }),
  callerInMeta: ({ sessionId, threadId }) =>
    typeof sessionId === "string" && typeof threadId === "string" ? callerIn(sessionId, threadId) : undefined,
};
