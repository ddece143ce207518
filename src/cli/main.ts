#!/usr/bin/env node
import { isHostName } from "../hosts/registry.js";

const [command, host, ...rest] = process.argv.slice(2);

// A host waits for its hooks, so the usual form of that command loads no flag parser.
if (command === "hook" && isHostName(host) && rest.length === 0)
  void import("./hook.js").then(({ runHook }) => runHook(host, {}));
else void import("./program.js").then(({ runProgram }) => runProgram(process.argv));
