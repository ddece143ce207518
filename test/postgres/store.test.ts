import fc from "fast-check";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { searchTerms } from "../../src/archive/rules/search.js";
import { newTask } from "../../src/store/contract/set-up.contract.js";
import { storeContract } from "../../src/store/contract/store.contract.js";
import { FileStore } from "../../src/store/files/file-store.js";
import { PostgresStore } from "../../src/store/postgres/postgres-store.js";
import type { Transaction } from "../../src/store/store.js";
import { WorkspaceService } from "../../src/workspace/service.js";
import { randomWalk } from "../support/random-walk.js";
import { scratch } from "../support/scratch.js";
import { user } from "../support/user.js";
import { sql, startCluster } from "./cluster.js";

const cluster = await startCluster();
afterAll(cluster.remove);

function open(url: string) {
  const store = new PostgresStore(url);
  onTestFinished(() => store.close());
  return store;
}

storeContract(async () => {
  const url = await cluster.newDatabase();
  return () => new PostgresStore(url);
});

it("keeps agents' states, and is shown among the user's projects to whoever has its address", async () => {
  const database = { TASKKEEL_DATABASE_URL: await cluster.newDatabase() };
  const { projectAt } = user();
  const [shop, site] = [projectAt("shop", database), projectAt("site")];
  await Promise.all([shop.start("In the database"), site.start("In files")]);
  await shop.hook("PermissionRequest", "s", { tool_name: "Bash", tool_input: { command: "make" } });
  expect((await shop.json("status", "--all")).projects).toMatchObject([
    { name: "shop", agents: [{ state: "waiting", detail: "make" }], open: [{ title: "In the database" }] },
    { name: "site", open: [{ title: "In files" }] },
  ]);
  const [, other] = (await site.json("status", "--all")).projects;
  expect(other).toMatchObject({ name: "shop", error: expect.stringContaining("TASKKEEL_DATABASE_URL") });
});

it("keeps its invariants, whatever happens in whatever order", async () => {
  const url = await cluster.newDatabase();
  const outsider = open(url);
  const root = scratch();
  let walks = 0;
  await randomWalk(async () => {
    const scope = `walk ${walks++}`;
    return {
      open: () => new WorkspaceService({ cwd: root, env: { TASKKEEL_DATABASE_URL: url }, root, scope }),
      editFile: (task, file, change) =>
        outsider.transact(scope, async (tx) => tx.writeFile(task, file, change((await tx.readFile(task, file)) ?? ""))),
    };
  }, 25);
});

describe("migrations", () => {
  it("are safe when replicas start at once, and keep to their schema", async () => {
    const url = await cluster.newDatabase();
    await Promise.all(Array.from({ length: 8 }, (_, n) => open(url).transact(`s${n}`, (tx) => tx.writeMode("plan"))));

    expect(await sql(url, "SELECT version FROM taskkeel.migrations")).toEqual([{ version: 1 }, { version: 2 }]);
    const made =
      "SELECT DISTINCT relnamespace::regnamespace::text AS schema FROM pg_class WHERE oid >= 16384 ORDER BY 1";
    expect(await sql(url, made)).toEqual([{ schema: "pg_toast" }, { schema: "taskkeel" }]);
  });

  it("need no more than a schema of their own", async () => {
    const url = await cluster.newDatabase();
    await sql(url, "CREATE ROLE humble LOGIN PASSWORD 'p'; CREATE SCHEMA taskkeel AUTHORIZATION humble");
    const store = open(url.replace(/\/\/.*@/, "//humble:p@"));
    expect(await store.transact("", (tx) => tx.create(newTask("a")))).toMatchObject({ slug: "a" });
  });

  it("refuse a database that cannot hold every character", async () => {
    const url = await cluster.newDatabase();
    await sql(url, "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0");
    await expect(open(url.replace(/\w+$/, "latin")).listScopes()).rejects.toThrow("UTF8");
  });

  it("refuse a newer schema by name", async () => {
    const url = await cluster.newDatabase();
    await open(url).listScopes();
    await sql(url, "INSERT INTO taskkeel.migrations VALUES (99)");
    await expect(open(url).listScopes()).rejects.toMatchObject({ code: "newer_format" });
  });
});

it("lets one scope go on while more callers than it has connections wait for another", async () => {
  const url = await cluster.newDatabase();
  const [holder, store] = [open(url), open(url)];
  let waiting: Promise<unknown>[] = [];
  const writeThenRead = async (tx: Transaction) => {
    await tx.writeRecord("callers", "p", {});
    return tx.readMode();
  };
  await holder.transact("busy", async (tx) => {
    await tx.writeMode("plan");
    waiting = Array.from({ length: 30 }, () => store.transact("busy", writeThenRead));
    await store.transact("free", (other) => other.writeMode("plan"));
  });
  expect(new Set(await Promise.all(waiting))).toEqual(new Set(["plan"]));
});

it("stores nothing of a transaction whose work swallowed a failure", async () => {
  const store = open(await cluster.newDatabase());
  const work = store.transact("", async (tx) => {
    const task = await tx.create(newTask("a"));
    await tx.writeFile(task, "\0", "refused").catch(() => undefined);
  });
  await expect(work).rejects.toMatchObject({ code: "storage_error" });
  expect(await store.transact("", (tx) => tx.isEmpty())).toBe(true);
});

it("ranks the newest 5,000 matches, and pages on through the older ones", async () => {
  const url = await cluster.newDatabase();
  const store = open(url);
  await store.transact("", async (tx) => tx.archive(await tx.create(newTask("t1", { title: "Buoy" }))));
  await sql(
    url,
    `SET search_path = taskkeel;
     INSERT INTO tasks (scope, location) SELECT scope, 'archive/t' || n FROM tasks, generate_series(2, 5003) n ORDER BY n;
     INSERT INTO files SELECT id, name, content FROM tasks, files WHERE id > 1;
     INSERT INTO archive SELECT id, tasks.scope, 't' || id, finished, tags, entry, CASE id WHEN 9 THEN title ELSE '' END,
       todos, tokens, words, has_all_words FROM tasks, archive WHERE id > 1`,
  );
  const page = async (offset: number, limit: number) => {
    const { items, total } = await store.index("").search({ terms: searchTerms("buoy"), offset, limit });
    return [total, ...items.map(({ slug }) => slug)];
  };
  expect(await page(0, 2)).toEqual([5003, "t9", "t5003"]);
  expect(await page(4998, 10)).toEqual([5003, "t5", "t4", "t3", "t2", "t1"]);
});

it("finds the same tasks as the file store, whatever the text and the keyword", async () => {
  const stores = [new FileStore(scratch()), open(await cluster.newDatabase())];
  onTestFinished(() => stores[0]?.close());
  const pieces = [
    ..."码头灯塔のก🚀'\"%_\\*:&|!(\0 \n.-",
    "ab",
    "abc",
    "É",
    "c++",
    "c#",
    "1",
    "ｂ",
    "a".repeat(15),
    "𝒳",
  ];
  const text = (maxLength: number) => fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: "max" });
  const texts = fc.sample(fc.tuple(text(6), text(40), text(2)), { seed: 1, numRuns: 60 });
  for (const store of stores) {
    await store.transact("", async (tx) => {
      for (const [n, [title, note, tag]] of texts.entries()) {
        const task = await tx.create(newTask(`t${n}`, { title, tags: [tag] }));
        await tx.writeFile(task, "04_note.md", note);
        await tx.archive(task);
      }
    });
  }

  let withMatches = 0;
  const sameMatches = fc.asyncProperty(
    text(4),
    fc.option(text(1), { nil: undefined, freq: 2 }),
    async (keyword, tag) => {
      const query = { terms: searchTerms(keyword), tag, offset: 0, limit: 100 };
      const [files, postgres] = await Promise.all(stores.map((store) => store.index("").search(query)));
      const shown = (found = files) => found?.items.map(({ slug, snippet }) => `${slug} ${snippet}`).sort();
      expect([postgres?.total, shown(postgres)]).toEqual([files?.total, shown(files)]);
      if (files?.total) withMatches++;
    },
  );
  await fc.assert(sameMatches, { seed: 2, numRuns: 300 });
  expect(withMatches).toBeGreaterThan(50);
  expect(await stores[1]?.index("").tags()).toEqual(await stores[0]?.index("").tags());
});
