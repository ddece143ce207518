import { join } from "node:path";
import { gitTop } from "../../git/checkout.js";
import { CODING_AGENT, type Host } from "../host.js";
import { HOOKS_FILE, LAUNCHER, userSettingsFolder } from "./paths.js";

export const copilot: Host = {
  name: "copilot",
  title: "Copilot CLI",
  testedVersion: "1.0.102",
  capabilities: {
    ...CODING_AGENT,
    transport: "process",
    brief: "soon_after_compaction",
    contextLimit: { max: 10_000, unit: "bytes" },
    todoTools: [],
    statusLine: true,
  },
  hooks: async () => (await import("./hooks.js")).copilotHooks,
  transcripts: async () => (await import("./transcript.js")).copilotTranscripts,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).installers.project,
  globalInstaller: async () => (await import("./install.js")).installers.global,
  hookFiles: ({ folder, env }) => ({
    project: [join(gitTop(folder) ?? folder, LAUNCHER)],
    global: [join(userSettingsFolder(env), HOOKS_FILE)],
  }),
};
