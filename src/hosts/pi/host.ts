import { CODING_AGENT, type HookedHost } from "../host.js";
import { paths } from "./paths.js";

export const pi: HookedHost = {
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
  paths,
  hooks: async () => (await import("../hooks/plugin-events.js")).pluginEvents,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).installer,
};
