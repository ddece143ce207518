import { homedir } from "node:os";
import { join } from "node:path";
import type { HostPaths } from "../host.js";

export const paths: HostPaths = {
  personal: ".opencode/plugins/taskkeel.js",
  userFolder: (env) => join(env.XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode"),
  userHooks: "plugins/taskkeel.js",
};
