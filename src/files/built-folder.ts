import { realpathSync } from "node:fs";
import { dirname } from "node:path";

/** The `dist` folder that the running command is in. */
export function builtFolder(): string {
  return dirname(realpathSync(process.argv[1] ?? ""));
}
