import { homedir } from "node:os";
import { join } from "node:path";
import type { HostPaths } from "../host.js";

export const paths: HostPaths = {
  personal: ".copilot/taskkeel.cjs",
  userFolder: (env) => env.COPILOT_HOME || join(homedir(), ".copilot"),
  userHooks: "hooks/taskkeel.json",
};

export const PROJECT_HOOKS = ".github/hooks/taskkeel.json";
