import { CODING_AGENT, type Host } from "../host.js";
import { hookFiles } from "./paths.js";

export const openCode: Host = {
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
  hooks: async () => (await import("../hooks/plugin-events.js")).pluginEvents,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).installers.project,
  globalInstaller: async () => (await import("./install.js")).installers.global,
  hookFiles,
};
