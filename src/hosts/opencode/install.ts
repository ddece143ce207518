import { SERVER_NAME } from "../hooks/adapter.js";
import { pluginInstaller } from "../install/plugin-installer.js";
import { SettingsFile } from "../install/settings-file.js";
import { switchedOff } from "../install/switched-off.js";
import { paths } from "./paths.js";

/** If Taskkeel has moved, the agent goes on without. Both arguments are JavaScript. */
function loader(findMachine = "", origin = ""): string {
  return `export const Taskkeel = async (input) => {
  try {
    const { createRequire } = await import("node:module");${findMachine}
    return createRequire(machine.cli)("./opencode.cjs").plugin(input, machine${origin});
  } catch (error) {
    console.error("taskkeel: " + error.message.split("\\n")[0] + ". Run: taskkeel doctor");
    return {};
  }
};
`;
}

export const installer = pluginInstaller({
  paths,
  launcher: loader(),
  globalBody: (launcher) => loader(`\n    const machine = createRequire(import.meta.url)(${launcher});`, ', "global"'),
  switchedOff(folder) {
    const layers = ["opencode.json", "opencode.jsonc"].map((name) => new SettingsFile(folder, name));
    return switchedOff(layers, { [`mcp.${SERVER_NAME}.enabled`]: false });
  },
});
