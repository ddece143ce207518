import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import type { Environment } from "../../config/locale.js";

/** Whether a shell is at this path, or on the PATH by this name. A host runs another in place of one that is not. */
export function isInstalled(shell: string, env: Environment): boolean {
  const places = isAbsolute(shell) ? [shell] : (env.PATH?.split(delimiter) ?? []).map((folder) => join(folder, shell));
  return places.some((place) => existsSync(place) || existsSync(`${place}.exe`));
}
