import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

// `npm ci`, `npm pack` and every suite ask for a build, and all but the first find it there.

const STAMP = "dist/.built";
const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/\.(test|contract)\.ts$/.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name));
const settings = readdirSync(".").filter((name) => /^(package|tsconfig).*\.json$/.test(name));

const hash = createHash("sha256");
for (const file of [...settings, ...["src", "web", "scripts"].flatMap(filesIn)].sort())
  hash.update(file).update(readFileSync(file));
const digest = hash.digest("hex");

if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== digest) {
  await import("./build.js");
  writeFileSync(STAMP, digest);
}
