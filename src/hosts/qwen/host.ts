import { join } from "node:path";
import { CODING_AGENT, type Host } from "../host.js";
import { LAUNCHER, userSettingsFolder } from "./paths.js";
import { notedCaller } from "./session-note.js";

export const qwen: Host = {
  name: "qwen",
  title: "Qwen Code",
  testedVersion: "0.24.4",
  capabilities: {
    ...CODING_AGENT,
    transport: "process",
    brief: "soon_after_compaction",
    todoTools: ["todo_write"],
    identifiesSubagents: false,
    statusLine: true,
  },
  hooks: async () => (await import("./hooks.js")).qwenHooks,
  transcripts: async () => (await import("./transcript.js")).qwenTranscripts,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).installers.project,
  globalInstaller: async () => (await import("./install.js")).installers.global,
  hookFiles: ({ folder, env }) => ({
    project: [join(folder, LAUNCHER)],
    global: [join(userSettingsFolder(env), "settings.json")],
  }),
  callerInMeta: () => notedCaller(process.env),
};
