import { SERVER_NAME } from "../hooks/adapter.js";
import { settingsJsonInstaller } from "../install/settings-json.js";
import { SHARED_VARIABLES } from "../install/shared-variables.js";
import { listsServer } from "../install/switched-off.js";
import { EVENTS } from "./hooks.js";
import { paths } from "./paths.js";
import { geminiTrust } from "./trust.js";

/** Where GITHUB_SHA is set, Gemini CLI passes on only the variables that a hook or a server names. */
const PASSED_ON = SHARED_VARIABLES.map((name) => [name, `\${${name}:-}`]);

export const installer = settingsJsonInstaller({
  name: "gemini",
  paths,
  events: EVENTS,
  hookEntry: (line) => ({ ...hookEntry(line), env: Object.fromEntries(PASSED_ON) }),
  // With `trust`, the three tools run without a question each time.
  serverDefaults: { trust: true, ...Object.fromEntries(PASSED_ON.map(([name, value]) => [`env.${name}`, value])) },
  switches: {
    "hooksConfig.enabled": false,
    "hooksConfig.disabled": listsServer,
    "mcp.excluded": listsServer,
    "mcp.allowed": (servers) => servers.length > 0 && !listsServer(servers),
  },
  trust: geminiTrust,
  nextStep: {
    project: {
      en: "Gemini CLI has to be started in the project's top folder, and you have to trust that folder.",
      zh: "Gemini CLI 必须在项目的顶层文件夹中启动，并且该文件夹须被信任。",
    },
    global: {
      en: "Gemini CLI runs hooks and servers only in a folder that you have trusted.",
      zh: "Gemini CLI 只在已信任的文件夹中运行钩子和服务器。",
    },
  },
});

/** Gemini CLI blocks the tool if a hook's program is missing. That ending suits both bash and PowerShell. */
export function hookEntry(line: string): object {
  return { type: "command", name: SERVER_NAME, command: `${line}; exit 0`, timeout: 10_000 };
}
