#!/usr/bin/env node
import { SHARED_VARIABLES } from "../hosts/install/shared-variables.js";
import { cachingRequire } from "./chunk-loader.js";

// A host that is told to pass a variable on passes an empty one where there is none, and to pg that is not the same.
for (const name of SHARED_VARIABLES)
  if (process.env[name] === "" && name !== "TASKKEEL_SCOPE") delete process.env[name];

const [command = "", host = "", ...rest] = process.argv.slice(2);

// Left alone, V8 grows its heap by some 50 MiB in a busy moment, and a server runs all day.
// Bytecode is valid only under the flags that it was saved with, so they are set before any chunk is loaded.
if (command === "mcp")
  process.getBuiltinModule("node:v8").setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=30");

// These four are started again and again while someone waits.
const folder = `${import.meta.dirname}/command`;
const requireChunk = ["hook", "mcp", "status", "statusline"].includes(command)
  ? cachingRequire(folder, command)
  : (id: string): unknown => require(`${folder}/${id}`);
const load = <Exports>(name: string): Exports => requireChunk(`./${name}`) as Exports;
const hostCommands = (): typeof import("../cli/host-commands.js") => load("status.cjs");

// Someone waits for the first four, so their usual forms do without the flag parser.
if (command === "hook" && /^\w+$/.test(host) && rest.length === 0)
  void load<typeof import("../cli/hook.js")>("hook.cjs").runHook(host);
else if (command === "mcp" && !host) void hostCommands().runMcpServer();
else if (command === "status" && !host) void hostCommands().runStatus();
else if (command === "statusline" && host === "claude" && rest.length === 0) void hostCommands().runStatusLine(host);
else if (command === "run-watchdog" && host)
  void load<typeof import("../process/watchdog.js")>("watchdog.cjs").runWatchdog(host);
else {
  // V8 would optimise SQLite's WebAssembly in the background, which costs more than a search does. A hook never loads `v8`.
  process.getBuiltinModule("node:v8").setFlagsFromString("--wasm-tiering-budget=2000000000");
  void load<typeof import("../cli/program.js")>("program.cjs").runProgram(process.argv);
}
