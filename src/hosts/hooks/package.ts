import type { Environment } from "../../config/locale.js";
import type { Host } from "../host.js";
import { isOutranked } from "./origin.js";

/** A native package's launcher names its host in this variable, since an MCP server is not told who has started it. */
export const PACKAGE_VARIABLE = "TASKKEEL_PACKAGE";

/** Whether this server belongs to a native package, and a project or global install offers the tools in its place. */
export function isOutrankedPackage(hosts: readonly Host[], folder: string, env: Environment): boolean {
  const paths = hosts.find(({ name }) => name === env[PACKAGE_VARIABLE])?.paths;
  return paths !== undefined && isOutranked(paths, "plugin", folder);
}
