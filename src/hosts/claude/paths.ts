import { homedir } from "node:os";
import { join } from "node:path";
import { checkoutAt, mainCheckout } from "../../git/checkout.js";
import type { HostPaths } from "../host.js";

export const PERSONAL_SETTINGS = ".claude/settings.local.json";

export const paths: HostPaths = {
  personal: PERSONAL_SETTINGS,
  projectHooks: personalSettingsFiles,
  userFolder: (env) => env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"),
  userHooks: "settings.json",
};

/** A worktree also gets those of the main checkout. */
export function personalSettingsFiles(top: string): string[] {
  return [...new Set([top, mainCheckout(checkoutAt(top)) ?? top])].map((each) => join(each, PERSONAL_SETTINGS));
}
