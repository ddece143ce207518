import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { unlessCode } from "../files/error-code.js";
import { ignoredPaths } from "../git/copy.js";
import { jsonIn } from "../text/json-in.js";

const ABSENT = ["ENOENT", "ENOTDIR", "EACCES", "EPERM"];

/** What is installed in a checkout's ignored folders and in `environment`, a Python one, each as `name@version`. */
export async function installedPackages(top: string, environment?: string): Promise<Set<string>> {
  const folders = (await ignoredPaths(top)).map((path) => join(top, path));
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
