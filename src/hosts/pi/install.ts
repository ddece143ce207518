import { pluginInstaller } from "../install/plugin-installer.js";
import { paths } from "./paths.js";

export const installer = pluginInstaller({
  paths,
  nextStep: {
    project: {
      en: "pi has to be started in the project's top folder, and you have to trust the project.",
      zh: "pi 必须在项目的顶层文件夹中启动，并且该项目须被信任。",
    },
  },
  launcher: loader("machine", "undefined"),
  globalBody: (launcher) => loader(`createRequire(${launcher})(${launcher})`, '"global"'),
});

/** Both arguments are JavaScript. */
function loader(machine: string, origin: string): string {
  return `export default async function (pi) {
  try {
    const { createRequire } = await import("node:module");
    const config = ${machine};
    createRequire(config.cli)("./pi.cjs").extension(pi, config, ${origin});
  } catch (error) {
    // If Taskkeel has moved, the agent goes on without.
    console.error("taskkeel: " + error.message.split("\\n")[0] + ". Run: taskkeel doctor");
  }
}
`;
}
