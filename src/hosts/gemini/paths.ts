import { homedir } from "node:os";
import { join } from "node:path";
import type { HostPaths } from "../host.js";

export const paths: HostPaths = {
  personal: ".gemini/taskkeel.cjs",
  mustStartAtTop: true,
  userFolder: (env) => join(env.GEMINI_CLI_HOME || homedir(), ".gemini"),
  userHooks: "settings.json",
};
