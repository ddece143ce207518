import { existsSync, readFileSync } from "node:fs";
import { unlessRefused } from "../../errors/is-system-error.js";
import type { HookPlace, Host } from "../host.js";

// Taskkeel may be installed in a project, for the user and as a host's own plugin, all at once. A host then fires all
// three sets of hooks, and only those of the nearest install answer.

/** A hook says which install it belongs to in this variable, or in this argument of the MCP server's hook tool. */
export const ORIGIN_VARIABLE = "TASKKEEL_ORIGIN";
export const ORIGIN_KEY = "taskkeel_origin";

/** A project's hooks name no origin. */
export type Origin = "global" | "plugin";

const OUR_HOOKS = /"server":\s*"taskkeel"|taskkeel(?:\.cjs|[\\/]+start)[^{}]*\bhook\b|Written by `taskkeel init`/;

export function isOutranked(host: Pick<Host, "hookFiles">, origin: unknown, place: HookPlace): boolean {
  return nearerHookFiles(host, origin, place).some(holdsOurHooks);
}

/** The settings in which an install nearer than `origin` would have its hooks. */
export function nearerHookFiles(host: Pick<Host, "hookFiles">, origin: unknown, place: HookPlace): string[] {
  if (origin !== "global" && origin !== "plugin") return [];
  const { project = [], global = [] } = host.hookFiles?.(place) ?? {};
  return [...project, ...(origin === "plugin" ? global : [])];
}

export function holdsOurHooks(file: string): boolean {
  return existsSync(file) && OUR_HOOKS.test(unlessRefused(() => readFileSync(file, "utf8")) ?? "");
}
