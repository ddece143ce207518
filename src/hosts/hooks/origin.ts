import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../../config/locale.js";
import { unlessRefused } from "../../errors/expected.js";
import { gitTop } from "../../git/checkout.js";
import type { Host, HostPaths } from "../host.js";

// Taskkeel may be installed in a project, for the user and as a host's own plugin, all at once. A host then fires all
// three sets of hooks, and only those of the nearest install answer.

/** A hook says which install it belongs to in this variable, or in this argument of the MCP server's hook tool. */
export const ORIGIN_VARIABLE = "TASKKEEL_ORIGIN";
export const ORIGIN_KEY = "taskkeel_origin";

/** A project's hooks name no origin. */
export type Origin = "global" | "plugin";

const OUR_HOOKS = /"server":\s*"taskkeel"|taskkeel(?:\.cjs|[\\/]+start)[^{}]*\bhook\b|Written by `taskkeel init`/;

/** For a plugin or a server of a host that was started in `folder`. */
export function isOutranked(paths: HostPaths, origin: Origin | undefined, folder: string): boolean {
  return nearerHookFiles(paths, origin, folder, true).some(holdsOurHooks);
}

/** The settings in which an install nearer than `origin` would have its hooks. */
export function nearerHookFiles(paths: HostPaths, origin: unknown, folder: string, isServed: boolean): string[] {
  if (origin !== "global" && origin !== "plugin") return [];
  const top = paths.mustStartAtTop ? folder : (gitTop(folder) ?? folder);
  const project = paths.projectHooks?.(top, isServed) ?? [join(top, paths.personal)];
  return origin === "plugin" ? [...project, join(paths.userFolder(process.env), paths.userHooks)] : project;
}

export function holdsOurHooks(file: string): boolean {
  return existsSync(file) && OUR_HOOKS.test(unlessRefused(() => readFileSync(file, "utf8")) ?? "");
}

/** A native package's launcher names its host in this variable, since an MCP server is not told who has started it. */
export const PACKAGE_VARIABLE = "TASKKEEL_PACKAGE";

/** Whether this server belongs to a native package, and a project or global install offers the tools in its place. */
export function isOutrankedPackage(hosts: readonly Host[], folder: string, env: Environment): boolean {
  const paths = hosts.find(({ name }) => name === env[PACKAGE_VARIABLE])?.paths;
  return paths !== undefined && isOutranked(paths, "plugin", folder);
}
