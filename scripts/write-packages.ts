import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { claudePackage } from "../src/hosts/claude/package.js";
import { codexPackage } from "../src/hosts/codex/package.js";
import { geminiPackage } from "../src/hosts/gemini/package.js";
import { commandFiles } from "../src/hosts/install/command-files.js";
import { openCodePackage } from "../src/hosts/opencode/package.js";

const PACKAGES = [claudePackage, codexPackage, geminiPackage, openCodePackage];

/** Writes a folder for each host into `target`, from the Taskkeel that is built in `source`, and returns their paths. */
export function writePackages(source: string, target: string): string[] {
  const command = commandFiles(join(source, "dist"));
  return PACKAGES.map(({ host, root, files }) => {
    const folder = join(target, host);
    rmSync(folder, { recursive: true, force: true });
    const write = (name: string, content: string | Buffer): void => {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    };
    for (const [name, content] of Object.entries(files))
      write(name, typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`);
    for (const [name, content] of command) write(join(root, "dist", name), content);
    cpSync(join(source, "LICENSE"), join(folder, root, "LICENSE"));
    return folder;
  });
}
