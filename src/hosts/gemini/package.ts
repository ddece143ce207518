import { SERVER_NAME } from "../hooks/adapter.js";
import { onEach } from "../install/hook-settings.js";
import { IDENTITY, launcherScript, type NativePackage, PACKAGE_LAUNCHER } from "../install/package.js";
import { EVENTS } from "./hooks.js";
import { hookEntry } from "./install.js";

const LAUNCHER = `\${extensionPath}/${PACKAGE_LAUNCHER}`;
const HOOK = hookEntry(`node "${LAUNCHER}" hook gemini`);

export const geminiPackage: NativePackage = {
  host: "gemini",
  root: ".",
  files: {
    "gemini-extension.json": {
      ...IDENTITY,
      mcpServers: { [SERVER_NAME]: { command: "node", args: [LAUNCHER, "mcp"] } },
    },
    "hooks/hooks.json": { hooks: onEach(EVENTS, () => HOOK) },
    [PACKAGE_LAUNCHER]: launcherScript("gemini"),
  },
};
