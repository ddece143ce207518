import { CODING_AGENT, type HookedHost } from "../host.js";
import { paths } from "./paths.js";

export const copilot: HookedHost = {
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
  paths,
  hooks: async () => (await import("./hooks.js")).copilotHooks,
  transcripts: async () => (await import("./transcript.js")).copilotTranscripts,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).installer,
};
