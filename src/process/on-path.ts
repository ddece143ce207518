import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function isOnPath(program: string): boolean {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.some((folder) => ["", ".exe", ".cmd"].some((suffix) => existsSync(join(folder, program + suffix))));
}
