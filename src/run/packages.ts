import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { unlessCode } from "../errors/expected.js";
import { Copy, ignoredPaths } from "../git/copy.js";
import type { WorkingCopy } from "../git/working-copy.js";
import { jsonIn } from "../schema/json.js";

const ABSENT = ["ENOENT", "ENOTDIR", "EACCES", "EPERM"];

/** Those of `packages` that `place` lacks. Outside git there is only one place, which lacks none. */
export async function missingFrom(place: WorkingCopy | undefined, packages: readonly string[]): Promise<string[]> {
  if (!place || packages.length === 0) return [];
  const present = await installedPackages(place);
  return packages.filter((each) => !present.has(each));
}

/** What is installed in a checkout's ignored folders and in its active Python environment, each as `name@version`. */
export async function installedPackages(place: WorkingCopy): Promise<Set<string>> {
  const environment = (place instanceof Copy && place.environment.env.VIRTUAL_ENV) || process.env.VIRTUAL_ENV;
  const folders = (await ignoredPaths(place.top)).map((path) => join(place.top, path));
  return new Set(
    [...folders, ...(environment ? [environment] : [])].flatMap((folder) =>
      basename(folder) === "node_modules" ? nodePackages(folder) : pythonPackages(folder),
    ),
  );
}

function nodePackages(folder: string): string[] {
  return namesIn(folder)
    .flatMap((name) => (name.startsWith("@") ? namesIn(join(folder, name)).map((each) => `${name}/${each}`) : name))
    .flatMap((name) => {
      const text = unlessCode(ABSENT, () => readFileSync(join(folder, name, "package.json"), "utf8"));
      const version = (jsonIn(text ?? "") as { version?: string } | undefined)?.version;
      return version ? `${name}@${version}` : [];
    });
}

function pythonPackages(folder: string): string[] {
  if (!existsSync(join(folder, "pyvenv.cfg"))) return [];
  return ["Lib", ...namesIn(join(folder, "lib")).map((python) => join("lib", python))]
    .flatMap((library) => namesIn(join(folder, library, "site-packages")))
    .flatMap((name) => /^([^-]+)-(.+)\.dist-info$/.exec(name)?.slice(1).join("@") ?? []);
}

function namesIn(folder: string): string[] {
  return unlessCode(ABSENT, () => readdirSync(folder)) ?? [];
}
