#!/usr/bin/env node
import { SHARED_VARIABLES } from "../hosts/install/shared-variables.js";
import { ChunkLoader } from "./chunk-loader.js";

// A host that is told to pass a variable on passes an empty one where there is none, and to pg that is not the same.
for (const name of SHARED_VARIABLES)
  if (process.env[name] === "" && name !== "TASKKEEL_SCOPE") delete process.env[name];

const [command, host = "", ...rest] = process.argv.slice(2);

const chunks = new ChunkLoader(`${import.meta.dirname}/command`);
const hostCommands = (): typeof import("../cli/host-commands.js") => chunks.load("host-entry.cjs");

// A host waits for the first three, so their usual forms do without the flag parser.
if (command === "hook" && /^\w+$/.test(host) && rest.length === 0)
  void chunks.load<typeof import("../cli/hook.js")>("hook-entry.cjs").runHook(host);
else if (command === "mcp" && !host) void hostCommands().runMcpServer();
else if (command === "statusline" && host === "claude" && rest.length === 0) void hostCommands().runStatusLine(host);
else if (command === "run-watchdog" && host)
  void chunks.load<typeof import("../run/after-kill.js")>("watchdog-entry.cjs").watchOverRun(host, rest[0] ?? "");
else void chunks.load<typeof import("../cli/program.js")>("program-entry.cjs").runProgram(process.argv);
