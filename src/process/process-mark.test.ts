import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { commandStartedAt, processMark, processState } from "./process-mark.js";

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

it("follows a process to its end, and takes any other name for one that it cannot see", async () => {
  const child = spawn(process.execPath, ["-e", "process.stdin.resume()"]);
  const mark = processMark(child.pid);
  expect(processState(mark)).toBe("running");
  child.stdin.end();
  await once(child, "exit");
  const others = [`my-mac.local:${child.pid}`, `box/4026531836:${child.pid}`, `other${mark}`, ""];
  expect([mark, ...others].map(processState)).toEqual(["ended", ...others.map(() => "unseen")]);
});
