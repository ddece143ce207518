import { homedir } from "node:os";
import { join } from "node:path";
import type { HostPaths } from "../host.js";

export const paths: HostPaths = {
  personal: ".codex/taskkeel.cjs",
  // Hooks that a team has committed reach the server even where nobody has made the launcher that the others need.
  projectHooks: (top, isServed) => [join(top, isServed ? ".codex/hooks.json" : paths.personal)],
  userFolder: (env) => env.CODEX_HOME || join(homedir(), ".codex"),
  userHooks: "hooks.json",
};
