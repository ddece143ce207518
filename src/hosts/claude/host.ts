import { CODING_AGENT, type HookedHost } from "../host.js";
import { paths } from "./paths.js";

export const claude: HookedHost = {
  name: "claude",
  title: "Claude Code",
  testedVersion: "2.1.358",
  capabilities: {
    ...CODING_AGENT,
    sharesSettingsWithWorktrees: true,
    transport: "mcp_call",
    brief: "after_compaction",
    contextLimit: { max: 10_000, unit: "characters" },
    todoTools: ["TodoWrite", "TaskCreate"],
    followsClear: true,
    statusLine: true,
  },
  paths,
  hooks: async () => (await import("./hooks.js")).claudeHooks,
  transcripts: async () => (await import("./conversation.js")).claudeTranscripts,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).claudeInstaller,
  globalInstaller: async () => (await import("./global-install.js")).claudeGlobalInstaller,
};
