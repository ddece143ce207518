import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** The library, the AstrBot plugin's zip, and the bytecode that the command saves for itself. */
const NOT_THE_COMMAND = /^(types|library)\b|^[\w-]+\.js$|\.(zip|bytecode|tmp)$/;

/** The files of the built `dist` folder that the command runs from, by their paths in it. They need nothing else. */
export function commandFiles(dist: string): Map<string, Buffer> {
  const names = readdirSync(dist, { recursive: true, encoding: "utf8" }).filter(
    (name) => !NOT_THE_COMMAND.test(name) && statSync(join(dist, name)).isFile(),
  );
  return new Map(names.map((name) => [name, readFileSync(join(dist, name))]));
}
