import { readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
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
  const state = join(root, "state");
  return {
    root,
    store,
    state,
    write: () => store.transact("", (tx) => tx.writeMode("plan"), { patienceMs: 100 }),
    tickets: () => readdirSync(state).filter((name) => name.startsWith(".writer.")),
  };
}

it("waits for a writer in another container until its ticket has gone unrenewed", async () => {
  const ticket = "state/.writer.plain.elsewhere-7-1.a.1";
  const { root, write, tickets } = withFiles({ [ticket]: "" });
  await expect(write()).rejects.toThrow(join(root, ticket));
  utimesSync(join(root, ticket), 0, 0);
  await write();
  expect(tickets()).toEqual([]);
});

it("waits for a process that exists, however old its ticket is", async () => {
  const ticket = `state/.writer.plain.${processMark()}.a.1`;
  const { root, write } = withFiles({ [ticket]: "" });
  utimesSync(join(root, ticket), 0, 0);
  // On Windows a living writer has its ticket open, and nobody has this one.
  if (process.platform === "win32") await expect(write()).resolves.toBeUndefined();
  else await expect(write()).rejects.toThrow(LockTimeoutError);
});

it.runIf(process.platform === "linux")("does not wait for a process that has a dead writer's number", async () => {
  const { write, tickets } = withFiles({ [`state/.writer.plain.${processMark().replace(/\d+$/, "1")}.a.1`]: "" });
  await write();
  expect(tickets()).toEqual([]);
});

it("knows at once that a writer which had SQLite is dead, even in another container", async () => {
  const { write, tickets } = withFiles({ "state/.writer.sqlite.elsewhere-7-1.a.1": "" });
  await write();
  expect(tickets()).toEqual([]);
});

it("empties a lock file that was left barred", async () => {
  const { store, state } = withFiles({ "state/lock": "\0".repeat(512) });
  await store.transact("", (tx) => tx.writeMode("plan"));
  expect(readFileSync(join(state, "lock"))).toHaveLength(0);
});

it("renews its ticket while it works", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const { store, state, tickets } = withFiles();
  const work = async () => {
    const ticket = join(state, String(tickets()[0]));
    utimesSync(ticket, 0, 0);
    vi.advanceTimersByTime(1000);
    return statSync(ticket).mtimeMs;
  };
  expect(await store.transact("", work, { exclusive: true })).toBeGreaterThan(0);
});

it.skipIf(process.platform === "win32")("stores nothing once it has been taken for dead", async () => {
  const { root, store, state, tickets } = withFiles();
  const late = store.transact(
    "",
    async (tx) => {
      await tx.writeMode("plan");
      for (const ticket of tickets()) rmSync(join(state, ticket));
      writeFiles(root, { "state/.writer.plain.elsewhere-7-1.a.1": "" });
    },
    { exclusive: true },
  );
  await expect(late).rejects.toThrow(LockTimeoutError);
  expect(await store.transact("", (tx) => tx.readMode())).toBe("build");
});
