import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { readFile, writeFiles } from "../support/scratch.js";

export const NODE = "C:\\Program Files\\nodejs\\node.exe";
export const PACKAGE = "C:\\Program Files\\task keel";
export const CLI = `${PACKAGE}\\dist\\taskkeel.cjs`;

const DRIVE = join(process.env.WINEPREFIX ?? "", "drive_c");

interface Options {
  input?: string;
  env?: Record<string, string>;
  windowsVerbatimArguments?: boolean;
}

/** Copies the built package to drive C, with no `node_modules`, beside the scripts that the tests preload. */
export function installPackage() {
  if (!existsSync(join(DRIVE, "Program Files/nodejs/node.exe")))
    throw new Error("There is no Windows Node under Wine. Run this suite with: npm run e2e -- windows");
  const folder = join(DRIVE, "Program Files/task keel");
  rmSync(folder, { recursive: true, force: true });
  for (const path of ["dist", "package.json"]) cpSync(path, join(folder, path), { recursive: true });
  for (const path of ["windows/relay", "windows/stall", "windows/scanner"])
    cpSync(`test/${path}.cjs`, join(folder, `${basename(path)}.cjs`));
}

/** Node's flags to load one of those scripts first. */
export const preload = (name: string) => ["--require", `${PACKAGE}\\${name}.cjs`];

/** A project on drive C whose path has spaces and Chinese in it. `folder` is its path on this side. */
export function windowsProject(files: Record<string, string> = {}) {
  const home = mkdtempSync(join(DRIVE, "a user "));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const folder = join(home, "my 项目");
  const windowsHome = `C:\\${basename(home)}`;
  const cwd = `${windowsHome}\\my 项目`;
  writeFiles(folder, { "package.json": "{}", ...files });
  let runs = 0;

  async function run(command: string, args: string[], options: Options = {}) {
    const name = `run-${runs++}.json`;
    const env = { USERPROFILE: windowsHome, PATH: "C:\\Program Files\\nodejs;C:\\windows\\system32", ...options.env };
    writeFileSync(join(home, name), JSON.stringify({ command, args, cwd, input: "", ...options, env }));
    const relay = spawn("wine", [NODE, `${PACKAGE}\\relay.cjs`, `${windowsHome}\\${name}`], {
      cwd: home,
      env: { ...process.env, NODE_SKIP_PLATFORM_CHECK: "1" },
      stdio: "ignore",
    });
    await once(relay, "exit");
    return JSON.parse(readFile(home, `${name}.out`)) as { code: number | null; stdout: string; stderr: string };
  }

  /** The built command, on a Node that is given `flags`. */
  function command(flags: string[] = []) {
    const cli = (...args: string[]) => run(NODE, [...flags, CLI, ...args]);
    const call = async (tool: string, args: object) => {
      const result = await cli("--session", "s", "call", tool, JSON.stringify(args));
      expect(result).toMatchObject({ code: 0, stderr: "" });
      return JSON.parse(result.stdout);
    };
    return { cli, call };
  }

  return { folder, cwd, run, command, read: (path: string) => readFile(folder, path) };
}
