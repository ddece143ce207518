import { SERVER_NAME } from "../hooks/adapter.js";
import { IDENTITY, launcherScript, type NativePackage, PACKAGE_LAUNCHER } from "../install/package.js";
import type { Command } from "../install/process-spec.js";
import { hookGroups } from "./hook-groups.js";

const { name, description } = IDENTITY;
const AUTHOR = { name: "Taskkeel" };

const command = (...args: string[]): Command => ({
  command: "node",
  args: [`\${CLAUDE_PLUGIN_ROOT}/${PACKAGE_LAUNCHER}`, ...args],
});

/** A marketplace that holds one plugin. */
export const claudePackage: NativePackage = {
  host: "claude",
  root: "plugin",
  files: {
    ".claude-plugin/marketplace.json": {
      name,
      description,
      owner: AUTHOR,
      plugins: [{ name, description, source: "./plugin" }],
    },
    "plugin/.claude-plugin/plugin.json": { ...IDENTITY, author: AUTHOR },
    "plugin/.mcp.json": { mcpServers: { [SERVER_NAME]: { ...command("mcp"), alwaysLoad: true } } },
    "plugin/hooks/hooks.json": {
      hooks: hookGroups(command("hook", "claude"), "plugin", `plugin:${name}:${SERVER_NAME}`),
    },
    [`plugin/${PACKAGE_LAUNCHER}`]: launcherScript("claude"),
  },
};
