import { join } from "node:path";
import { CODING_AGENT, type Host } from "../host.js";
import { LAUNCHER, userSettingsFolder } from "./paths.js";

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  testedVersion: "0.72.0",
  capabilities: {
    ...CODING_AGENT,
    transport: "process",
    brief: "after_compaction",
    todoTools: ["write_todos"],
    identifiesSubagents: false,
    agentStates: ["turns", "permission", "end"],
  },
  hooks: async () => (await import("./hooks.js")).geminiHooks,
  transcripts: async () => (await import("./transcript.js")).geminiTranscripts,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).installers.project,
  globalInstaller: async () => (await import("./install.js")).installers.global,
  hookFiles: ({ folder, env }) => ({
    project: [join(folder, LAUNCHER)],
    global: [join(userSettingsFolder(env), "settings.json")],
  }),
};
