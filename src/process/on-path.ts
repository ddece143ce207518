import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

/** Whether a program is at this path, or on the PATH by this name. */
export function isOnPath(program: string, { PATH }: { PATH?: string } = process.env): boolean {
  const places = isAbsolute(program) ? [program] : (PATH?.split(delimiter) ?? []).map((each) => join(each, program));
  return places.some((place) => ["", ".exe", ".cmd"].some((suffix) => existsSync(place + suffix)));
}
