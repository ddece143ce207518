import { readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { scratch, writeFiles } from "../../../test/support/scratch.js";
import { processMark } from "../../process/process-mark.js";
import { FileStore } from "./file-store.js";
import { LockTimeoutError } from "./lock.js";

function withFiles(files: Record<string, string> = {}) {
  const root = scratch(files);
  const store = new FileStore(root);
  onTestFinished(() => store.close());
  const state = join(root, "state/locks");
  return {
    root,
    store,
    state,
    write: () => store.transact("", (tx) => tx.writeMode("plan"), { patienceMs: 100 }),
    lockFiles: () => readdirSync(state),
  };
}

it("waits for a writer in another container until its lock has gone unrenewed", async () => {
  const lockFile = "state/locks/scope.elsewhere-7-1.a";
  const { root, write, lockFiles } = withFiles({ [lockFile]: "" });
  await expect(write()).rejects.toThrow(join(root, lockFile));
  utimesSync(join(root, lockFile), 0, 0);
  await write();
  expect(lockFiles()).toEqual([]);
});

it("waits for a process that exists, however old its lock is", async () => {
  const lockFile = `state/locks/scope.${processMark()}.a`;
  const { root, write } = withFiles({ [lockFile]: "" });
  utimesSync(join(root, lockFile), 0, 0);
  // On Windows a living writer has its lock open, and nobody has this one.
  if (process.platform === "win32") await expect(write()).resolves.toBeUndefined();
  else await expect(write()).rejects.toThrow(LockTimeoutError);
});

it.runIf(process.platform === "linux")("does not wait for a process that has a dead writer's number", async () => {
  const { write, lockFiles } = withFiles({ [`state/locks/scope.${processMark().replace(/\d+$/, "1")}.a`]: "" });
  await write();
  expect(lockFiles()).toEqual([]);
});

it("renews its lock while it works", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const { store, state, lockFiles } = withFiles();
  const work = async () => {
    const lockFile = join(state, String(lockFiles()[0]));
    utimesSync(lockFile, 0, 0);
    vi.advanceTimersByTime(1000);
    return statSync(lockFile).mtimeMs;
  };
  expect(await store.transact("", work, { exclusive: true })).toBeGreaterThan(0);
});

it.skipIf(process.platform === "win32")("stores nothing once it has been taken for dead", async () => {
  const { root, store, state, lockFiles } = withFiles();
  const late = store.transact(
    "",
    async (tx) => {
      await tx.writeMode("plan");
      for (const lockFile of lockFiles()) rmSync(join(state, lockFile));
      writeFiles(root, { "state/locks/scope.elsewhere-7-1.a": "" });
    },
    { exclusive: true },
  );
  await expect(late).rejects.toThrow(LockTimeoutError);
  expect(await store.transact("", (tx) => tx.readMode())).toBe("build");
});
