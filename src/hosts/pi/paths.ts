import { resolvePath } from "../../files/paths.js";
import type { HostPaths } from "../host.js";

export const paths: HostPaths = {
  personal: ".pi/extensions/taskkeel.js",
  mustStartAtTop: true,
  userFolder: (env) => resolvePath(".", env.PI_CODING_AGENT_DIR || "~/.pi/agent"),
  userHooks: "extensions/taskkeel.js",
};
