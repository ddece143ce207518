import { join } from "node:path";
import { checkoutAt, gitTop, mainCheckout } from "../../git/checkout.js";
import { CODING_AGENT, type Host } from "../host.js";
import { PERSONAL_SETTINGS, userSettingsFolder } from "./paths.js";

export const claude: Host = {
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
  hooks: async () => (await import("./hooks.js")).claudeHooks,
  transcripts: async () => (await import("./conversation.js")).claudeTranscripts,
  headless: async () => (await import("./headless.js")).headless,
  installer: async () => (await import("./install.js")).claudeInstaller,
  globalInstaller: async () => (await import("./global-install.js")).claudeGlobalInstaller,
  hookFiles({ folder, env }) {
    const top = gitTop(folder) ?? folder;
    const checkouts = new Set([top, mainCheckout(checkoutAt(top)) ?? top]);
    return {
      project: [...checkouts].map((each) => join(each, PERSONAL_SETTINGS)),
      global: [join(userSettingsFolder(env), "settings.json")],
    };
  },
};
