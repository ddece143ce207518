import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { readFile, scratch, writeFiles } from "../../../test/support/scratch.js";
import { searchTerms } from "../../archive/rules/search.js";
import { Folder } from "../../files/folder.js";
import { newTask } from "../contract/set-up.contract.js";
import { storeContract } from "../contract/store.contract.js";
import { FileStore } from "./file-store.js";
import { IndexDatabase } from "./index-database.js";

storeContract(async () => {
  const root = scratch();
  return () => new FileStore(root);
});

it("still keeps writers apart after the folder of locks has been deleted", async () => {
  const root = scratch();
  const stores = [new FileStore(root), new FileStore(root)];
  onTestFinished(async () => void (await Promise.all(stores.map((store) => store.close()))));
  const task = await stores[0]?.transact("", (tx) => tx.create(newTask("a")));
  const append = (store = stores[0]) =>
    Array.from({ length: 30 }, () => store.transact("", (tx) => tx.appendFile(task, "count.md", "x\n")));
  await Promise.all(append());
  rmSync(join(root, "state/locks"), { recursive: true });

  await Promise.all(stores.flatMap((store) => append(store)));
  expect(readFile(root, "current/count.md")).toBe("x\n".repeat(90));
});

async function withArchive() {
  const root = scratch();
  const store = new FileStore(root);
  onTestFinished(() => store.close());
  await store.transact("", async (tx) => tx.archive(await tx.create(newTask("a", { title: "anchor" }))));
  const found = async (keyword: string, from = store) => {
    const { items } = await from.index("").search({ terms: searchTerms(keyword), offset: 0, limit: 10 });
    return items.map((match) => match.slug).sort();
  };
  return { root, store, found };
}

describe("the index", () => {
  it("pages through more matches than it ranks, giving each once", async () => {
    const index = new IndexDatabase(":memory:");
    const rows = Array.from({ length: 5010 }, (_, n) => ({
      entry: { slug: `t${n}`, completed_at: "", tags: [] },
      texts: [n === 2000 ? "anchor" : "", "", "anchor and chain"],
      fingerprint: "",
    }));
    index.replace([], rows);
    const page = (offset: number) => index.search({ terms: searchTerms("anchor"), offset, limit: 1668 }).items;
    const slugs = [0, 1668, 3336, 5004].flatMap(page);
    expect(slugs[0]).toBe("t2000");
    expect([slugs.length, new Set(slugs).size]).toEqual([5010, 5010]);
  });

  it("shows folders that come and go on the next call", async () => {
    const { root, found } = await withArchive();
    expect(await found("anchor")).toEqual(["a"]);
    cpSync(join(root, "archive/a"), join(root, "archive/b"), { recursive: true });
    expect(await found("anchor")).toEqual(["a", "b"]);
    rmSync(join(root, "archive/a"), { recursive: true });
    expect(await found("anchor")).toEqual(["b"]);
  });

  it("does not list the archive again for a task that the store put there", async () => {
    const { store, found } = await withArchive();
    await pause(50); // A stamp is not trusted in the clock tick that made it.
    await found("anchor");
    const list = vi.spyOn(Folder.prototype, "list");
    onTestFinished(() => list.mockRestore());

    const open = await store.transact("", (tx) => tx.create(newTask("moved", { title: "anchor" })));
    await store.transact("", (tx) => tx.archive(open));
    await store.transact("", async (tx) => tx.archive(await tx.create(newTask("written", { title: "anchor" }))));

    expect(await found("anchor")).toEqual(["a", "moved", "written"]);
    expect(list).not.toHaveBeenCalledWith("archive", "folders");
  });

  it("shows an edit inside a folder after a reindex, or a sweep", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"], now: Date.now() + 10_000 });
    onTestFinished(() => void vi.useRealTimers());
    const { root, store, found } = await withArchive();
    await found("anchor");

    writeFiles(root, { "archive/a/04_note.md": "buoy" });
    await store.index("").rebuild();
    expect(await found("buoy")).toEqual(["a"]);

    writeFiles(root, { "archive/a/04_note.md": "compass" });
    expect(await found("compass")).toEqual([]);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(await found("compass")).toEqual(["a"]);
  });

  it("reads a folder again that it met half copied", async () => {
    const { root, found } = await withArchive();
    mkdirSync(join(root, "archive/b"));
    await found("anchor");
    cpSync(join(root, "archive/a"), join(root, "archive/b"), { recursive: true });
    expect(await found("anchor")).toEqual(["a", "b"]);
  });

  it("is rebuilt when it is damaged", async () => {
    const { root, found } = await withArchive();
    writeFiles(root, { "state/index.sqlite": "not a database ".repeat(500) });
    expect(await found("anchor")).toEqual(["a"]);
  });

  it("is rebuilt when it is deleted under a running store", async () => {
    const { root, found } = await withArchive();
    await found("anchor");
    rmSync(join(root, "state"), { recursive: true });
    expect(await found("anchor")).toEqual(["a"]);
    expect(existsSync(join(root, "state/index.sqlite"))).toBe(true);
  });

  it("lists a task with a damaged state as such, and still searches its notes", async () => {
    const { root, store, found } = await withArchive();
    writeFiles(root, { "archive/a/00_task_state.json": "{", "archive/a/04_note.md": "buoy" });
    expect(await store.index("").list({ offset: 0, limit: 9 })).toMatchObject({
      items: [{ slug: "a", damaged: true }],
    });
    expect(await found("buoy")).toEqual(["a"]);
  });
});

describe("the root", () => {
  it("is not created by reads, failed writes or logs", async () => {
    const root = join(scratch(), "root");
    const store = new FileStore(root);
    await store.transact("", async (tx) => {
      await tx.openTasks();
      tx.appendLog("summary", {} as never, 5);
    });
    await store
      .transact("", (tx) => tx.create(newTask("a")).then(() => Promise.reject(new Error())))
      .catch(() => undefined);
    await store.index("").list({ offset: 0, limit: 1 });
    await store.index("").rebuild();
    expect(existsSync(root)).toBe(false);
  });

  it.each([
    [{ "config.yaml": "" }, true],
    [{ "main.c": "" }, false],
  ])("holding %j gets a .gitignore: %s", async (files, ignored) => {
    const root = scratch(files);
    await new FileStore(root).transact("chat", (tx) => tx.create(newTask("a")));
    expect(existsSync(join(root, ".gitignore"))).toBe(ignored);
  });

  it("does not overwrite an edit that is saved while a change is being made", async () => {
    const root = scratch();
    const store = new FileStore(root);
    const task = await store.transact("", (tx) => tx.create(newTask("a")));
    let edits = 0;
    await store.transact("", async (tx) => {
      await tx.appendFile(task, "04_note.md", "ours\n");
      if (edits++ === 0) writeFiles(root, { "current/04_note.md": "theirs" });
    });
    expect(await store.transact("", (tx) => tx.readFile(task, "04_note.md"))).toBe("theirs\nours\n");
  });

  it("has deleted what it and killed writers staged by the time it is closed", async () => {
    const root = scratch({ "state/staged/dead-0/04_note.md": "", "state/staged/activity.1": "" });
    const store = new FileStore(root);
    const task = await store.transact("", (tx) => tx.create(newTask("a")));
    await store.transact("", (tx) => tx.save({ ...task, title: "Other" }));
    await store.close();
    expect(readdirSync(join(root, "state/staged"))).toEqual([]);
  });

  it("forgets callers that have been idle for months", async () => {
    const root = scratch({ "state/callers/old.json": "{}", "state/callers/recent.json": "{}" });
    utimesSync(join(root, "state/callers/old.json"), 0, 0);
    await new FileStore(root).transact("", (tx) => tx.writeRecord("callers", "new", {}));
    expect(readdirSync(join(root, "state/callers"))).toEqual(["new.json", "recent.json"]);
  });

  it("keeps a session's binding when the rest of its file is torn", async () => {
    const root = scratch({ "state/session/s/state.json": '{"id":"s","binding":{"task":1},\n"memory":{"lastSe' });
    const stored = await new FileStore(root).transact("", (tx) => tx.readSession("s"));
    expect(stored).toEqual({ id: "s", binding: { task: 1 }, memory: {} });
  });

  it("stores a session's event while another writer holds the scope's lock", async () => {
    const root = scratch();
    const record = { id: "s", binding: {}, memory: { calls: 1 } };
    const write = () =>
      new FileStore(root).transact("", (tx) => tx.writeSession("s", record, "2026-01-01"), { patienceMs: 0 });
    await new FileStore(root).transact("", write, { exclusive: true });
    expect(await new FileStore(root).transact("", (tx) => tx.readSession("s"))).toEqual(record);
  });

  it("does not follow a journal that leads outside", async () => {
    const steps = [{ from: "stolen", to: "../secret" }];
    const outside = scratch({ secret: "", "root/state/journal": "0".repeat(16) + JSON.stringify(steps) });
    await expect(new FileStore(join(outside, "root")).transact("", (tx) => tx.openTasks())).rejects.toMatchObject({
      code: "invalid_name",
    });
    expect(existsSync(join(outside, "secret"))).toBe(true);
  });
});
