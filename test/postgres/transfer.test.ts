import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { FileStore } from "../../src/store/files/file-store.js";
import { expectWholeStory, releasedProject } from "../promises/released-project.js";
import { taskkeel } from "../support/run.js";
import { readFile, readTree, scratch } from "../support/scratch.js";
import { usedWorkspace } from "../support/used-workspace.js";
import { sql, startCluster } from "./cluster.js";

const cluster = await startCluster();
afterAll(cluster.remove);

const FILES_ONLY = /^(config|templates)|(^|\/)(state\/(lock|journal|(indexes|sweeps)\/.*)|plan-mode|\.gitignore)$/;

/** Without what only the file store needs, and without the blank record that a database has for each session with a log. */
const dataIn = (root: string) =>
  Object.fromEntries(
    Object.entries(readTree(root, FILES_ONLY)).filter(([, text]) => !text.endsWith('"binding":{},\n"memory":{}}\n')),
  );

it("opens a database of schema 1, whole", async () => {
  const url = await cluster.newDatabase();
  await sql(url, readFile("test/promises/schema-1.sql"));
  const options = { cwd: scratch(), env: { TASKKEEL_DATABASE_URL: url } };
  const out = scratch();

  expect((await taskkeel(["archive", "search", "灯塔"], options)).stdout).toContain("lighthouse");
  await taskkeel(["export", out], options);
  expect(dataIn(out)).toMatchObject(readTree("test/promises/format-1", /^(config|templates)|state\/(?!mo|summary)/));
  expect(readFile(out, "state/session/first/state.json")).toContain('"slug":"pier"');

  // The same data as files, whose sessions a write stores in today's layout.
  const files = scratch();
  cpSync("test/promises/format-1", files, { recursive: true });
  const store = new FileStore(files);
  for (const scope of ["", "qq:群"]) await store.transact(scope, async (tx) => tx.writeMode(await tx.readMode()));
  await store.close();
  expect(dataIn(out)).toEqual(dataIn(files));
});

it("opens a database that 701a512 wrote, whole", async () => {
  const url = await cluster.newDatabase();
  await sql(url, `${readFile("test/promises/701a512/database.sql")} UPDATE taskkeel.records SET written = now()`);
  await expectWholeStory(releasedProject({ TASKKEEL_DATABASE_URL: url }));
});

it("loses nothing on a round trip, can be repeated, and overwrites nothing", async () => {
  const { root } = await usedWorkspace();
  // A database cannot tell a mode that was chosen from the default, so each scope is given one.
  await taskkeel(["mode", "plan", "--root", root, "--scope", "qq:群"], { cwd: scratch() });
  const options = { cwd: scratch(), env: { TASKKEEL_DATABASE_URL: await cluster.newDatabase() } };
  const cli = (...args: string[]) => taskkeel(args, options);
  const out = join(scratch(), "out");

  expect(await cli("import", root)).toMatchObject({ code: 0, stdout: "Tasks copied: 6. Already there: 0.\n" });
  expect(await cli("import", root)).toMatchObject({ code: 0, stdout: "Tasks copied: 0. Already there: 6.\n" });
  expect((await cli("archive", "search", "灯")).stdout).toContain("done");
  expect(await cli("export", out)).toMatchObject({ code: 0 });
  expect(await cli("export", out)).toMatchObject({ code: 0, stdout: expect.stringContaining("copied: 0") });
  expect(dataIn(out)).toEqual(dataIn(root));
  expect([...readFileSync(join(out, "archive/done/shots/图.png"))]).toEqual([0x89, 0, 0xff]);

  await cli("mode", "build");
  await cli("call", "task_list", '{"action": "complete", "workspace_slug": "job"}');
  const again = await cli("import", root);
  expect(again).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/different state\/mode.json.*different current/s),
  });
  expect(JSON.parse((await cli("status", "--json")).stdout).slug).toBe("side");
  expect((await cli("export", out)).code).toBe(1);
  expect(dataIn(out)).toMatchObject(dataIn(root));
});
