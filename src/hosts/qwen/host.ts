import { join } from "node:path";
import type { Host } from "../host.js";
import { LAUNCHER, userSettingsFolder } from "./paths.js";
import { notedCaller } from "./session-note.js";

export const qwen: Host = {
  name: "qwen",
  title: "Qwen Code",
  testedVersion: "0.24.4",
  capabilities: {
    installsInto: "project",
    sharesSettingsWithWorktrees: false,
    transport: "process",
    brief: "soon_after_compaction",
    planMode: "denies_calls",
    stopReminder: "holds_the_stop",
    todoTools: ["todo_write"],
    identifiesSubagents: false,
    followsClear: false,
    statusLine: true,
    trailByDefault: true,
    agentStates: ["turns", "permission", "interrupt", "failure", "end"],
  },
  hooks: async () => (await import("./hooks.js")).qwenHooks,
  transcripts: async () => (await import("./transcript.js")).qwenTranscripts,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).qwenInstaller,
  globalInstaller: async () => (await import("./install.js")).qwenGlobalInstaller,
  hookFiles: ({ folder, env }) => ({
    project: [join(folder, LAUNCHER)],
    global: [join(userSettingsFolder(env), "settings.json")],
  }),
  callerInMeta: () => notedCaller(process.env),
};
