import { CODING_AGENT, type HookedHost } from "../host.js";
import { paths } from "./paths.js";
import { notedCaller } from "./session-note.js";

export const qwen: HookedHost = {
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
  paths,
  hooks: async () => (await import("./hooks.js")).qwenHooks,
  transcripts: async () => (await import("./transcript.js")).qwenTranscripts,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).installer,
  callerInMeta: () => notedCaller(process.env),
};
