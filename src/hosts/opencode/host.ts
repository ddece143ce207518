import { CODING_AGENT, type HookedHost } from "../host.js";
import { paths } from "./paths.js";

export const openCode: HookedHost = {
  name: "opencode",
  title: "OpenCode",
  testedVersion: "1.19.5",
  capabilities: {
    ...CODING_AGENT,
    transport: "plugin",
    brief: "every_request",
    stopReminder: "starts_a_turn",
    todoTools: ["todowrite"],
  },
  paths,
  hooks: async () => (await import("../hooks/plugin-events.js")).pluginEvents,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).installer,
};
