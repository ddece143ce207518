import { SERVER_NAME } from "../hooks/adapter.js";
import { IDENTITY, launcherScript, type NativePackage, PACKAGE_LAUNCHER } from "../install/package.js";
import { evalServer } from "../install/server-entry.js";
import { SHARED_VARIABLES } from "../install/shared-variables.js";
import { hookGroups, SERVER_OPTIONS } from "./install.js";

const { name, version } = IDENTITY;

/**
 * Codex tells a plugin's server where the plugin is only by starting it there, and then nothing names the project. So the
 * server starts in the project, and finds its launcher where Codex keeps plugins: by marketplace, name and version.
 */
const FIND_LAUNCHER = `require(path.resolve(process.env.CODEX_HOME || path.join(os.homedir(), '.codex'), 'plugins/cache/${name}/${name}/${version}/${PACKAGE_LAUNCHER}'))`;

const SERVER = { ...evalServer(FIND_LAUNCHER), ...SERVER_OPTIONS, env_vars: [...SHARED_VARIABLES, "CODEX_HOME"] };
const HOOK_LINE = `node "\${PLUGIN_ROOT}/${PACKAGE_LAUNCHER}" hook codex`;

/** A marketplace that holds one plugin. */
export const codexPackage: NativePackage = {
  host: "codex",
  root: "plugin",
  files: {
    ".agents/plugins/marketplace.json": { name, plugins: [{ name, source: { source: "local", path: "./plugin" } }] },
    "plugin/.codex-plugin/plugin.json": { ...IDENTITY, mcpServers: "./.mcp.json", hooks: "./hooks/hooks.json" },
    "plugin/.mcp.json": { mcpServers: { [SERVER_NAME]: SERVER } },
    "plugin/hooks/hooks.json": { hooks: hookGroups(HOOK_LINE, "plugin") },
    [`plugin/${PACKAGE_LAUNCHER}`]: launcherScript("codex"),
  },
};
