import { join } from "node:path";
import type { Host } from "../host.js";
import { LAUNCHER, userSettingsFolder } from "./paths.js";

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  testedVersion: "0.72.0",
  capabilities: {
    installsInto: "project",
    sharesSettingsWithWorktrees: false,
    transport: "process",
    brief: "after_compaction",
    planMode: "denies_calls",
    stopReminder: "holds_the_stop",
    todoTools: ["write_todos"],
    identifiesSubagents: false,
    followsClear: false,
    statusLine: false,
    trailByDefault: true,
    agentStates: ["turns", "permission", "end"],
  },
  hooks: async () => (await import("./hooks.js")).geminiHooks,
  transcripts: async () => (await import("./transcript.js")).geminiTranscripts,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).geminiInstaller,
  globalInstaller: async () => (await import("./install.js")).geminiGlobalInstaller,
  hookFiles: ({ folder, env }) => ({
    project: [join(folder, LAUNCHER)],
    global: [join(userSettingsFolder(env), "settings.json")],
  }),
};
