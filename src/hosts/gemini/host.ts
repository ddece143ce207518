import { CODING_AGENT, type HookedHost } from "../host.js";
import { paths } from "./paths.js";

export const gemini: HookedHost = {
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
  paths,
  hooks: async () => (await import("./hooks.js")).geminiHooks,
  transcripts: async () => (await import("./transcript.js")).geminiTranscripts,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).installer,
};
