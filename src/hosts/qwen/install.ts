import { SERVER_NAME } from "../hooks/adapter.js";
import { settingsJsonInstaller } from "../install/settings-json.js";
import { listsServer } from "../install/switched-off.js";
import { EVENTS } from "./hooks.js";
import { paths } from "./paths.js";

export const installer = settingsJsonInstaller({
  name: "qwen",
  paths,
  events: EVENTS,
  // Only an exit code of 2 blocks a tool, which a missing program does not give. Every version reads this as milliseconds.
  hookEntry: (command) => ({ type: "command", name: SERVER_NAME, command, timeout: 10_000 }),
  // The three tools then run without a question each time, and the model need not search for them.
  serverDefaults: { trust: true, alwaysLoadTools: true },
  switches: { disableAllHooks: true, "mcp.excluded": listsServer },
  nextStep: {
    project: {
      en: "Qwen Code has to be started in the project's top folder. Approve the server when it asks, or run: qwen mcp approve taskkeel",
      zh: "Qwen Code 必须在项目的顶层文件夹中启动。请在它询问时批准该服务器，或运行：qwen mcp approve taskkeel",
    },
  },
});
