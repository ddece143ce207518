import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { processMark } from "./process-mark.js";
import { commandStartedAt } from "./process-tree.js";

it.skipIf(process.platform === "win32")("finds a running command by whole words, even masked or cut", async () => {
  const since = new Date(Date.now() - 1000).toISOString();
  const child = spawn("sh", ["-c", "echo; read line # /opt/tools/mysql -phunter2 customers"]);
  onTestFinished(() => void child.kill());
  await once(child.stdout, "data");
  const isRunning = (command: string) => commandStartedAt(processMark(), command, since) !== undefined;
  expect(["mysql -p*** customers", "mysql -p*** cust…", "ls", "mysql cust"].filter(isRunning)).toEqual([
    "mysql -p*** customers",
    "mysql -p*** cust…",
  ]);
});
