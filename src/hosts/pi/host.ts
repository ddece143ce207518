import { CODING_AGENT, type Host } from "../host.js";
import { hookFiles } from "./paths.js";

export const pi: Host = {
  name: "pi",
  title: "pi",
  testedVersion: "1.11.0",
  capabilities: {
    ...CODING_AGENT,
    transport: "plugin",
    brief: "every_request",
    todoTools: [],
    identifiesSubagents: false,
    agentStates: ["turns", "interrupt", "failure", "end"],
  },
  hooks: async () => (await import("../hooks/plugin-events.js")).pluginEvents,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).installers.project,
  globalInstaller: async () => (await import("./install.js")).installers.global,
  hookFiles,
};
