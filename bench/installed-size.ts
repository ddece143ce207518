import { lstatSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { execute } from "./measure.js";

/** The MiB of disk that the built package takes with its dependencies, once npm has installed it into `folder`. */
export function installedMiB(folder: string): number {
  const npm = (...args: string[]): string =>
    execute({ command: "npm", args, cwd: process.cwd(), env: process.env as Record<string, string> });
  mkdirSync(folder);
  npm("pack", "--silent", "--ignore-scripts", "--pack-destination", folder);
  npm("install", "--silent", "--prefix", folder, ...readdirSync(folder).map((tarball) => join(folder, tarball)));
  const modules = join(folder, "node_modules");
  const files = readdirSync(modules, { recursive: true, encoding: "utf8" });
  return files.reduce((bytes, file) => bytes + lstatSync(join(modules, file)).blocks * 512, 0) / 2 ** 20;
}
