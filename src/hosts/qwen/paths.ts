import { resolvePath } from "../../files/paths.js";
import type { HostPaths } from "../host.js";

export const paths: HostPaths = {
  personal: ".qwen/taskkeel.cjs",
  mustStartAtTop: true,
  userFolder: (env) => resolvePath(".", env.QWEN_HOME || "~/.qwen"),
  userHooks: "settings.json",
};
