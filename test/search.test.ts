import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { expect, it } from "vitest";
import { CLI, run } from "./support/run.js";
import { scratch } from "./support/scratch.js";
import { testWorkspace } from "./support/workspace.js";

const INDEX = "state/index.sqlite";

/** Three archived tasks that hold the word "anchor", and the built command's search for it. */
async function withArchive() {
  const workspace = testWorkspace();
  const { root, list } = workspace;
  for (const slug of ["a", "b", "c"]) await list("start", { workspace_slug: slug, todos: ["[x] Weigh anchor"] });
  const search = (FAULT = "kill:0") =>
    run(
      process.execPath,
      [
        ...["--require", resolve("test/support/fault-injector.cjs"), CLI, "--root", root],
        ...["call", "task_archive", JSON.stringify({ action: "search", keyword: "anchor" })],
      ],
      { cwd: root, env: { FAULT } },
    );
  return { ...workspace, search };
}

it.each(["esm", "cjs"] as const)("has an index in a program bundled as %s, with no file beside it", async (format) => {
  const cwd = scratch();
  const contents = `
    import { openWorkspace } from ${JSON.stringify(resolve("dist/index.js"))};
    const workspace = openWorkspace({ root: "tasks" });
    workspace.call("task_list", { action: "start", todos: ["[x] 起锚"] })
      .then(() => workspace.call("task_archive", { action: "search", keyword: "锚" }))
      .then(({ total }) => console.log(total));`;
  const outfile = join(cwd, format === "esm" ? "main.mjs" : "main.cjs");
  buildSync({ stdin: { contents, resolveDir: cwd }, bundle: true, platform: "node", format, outfile });
  expect(await run(process.execPath, [outfile], { cwd })).toEqual({ code: 0, stdout: "1\n", stderr: "" });
  expect(existsSync(join(cwd, "tasks", INDEX))).toBe(true);
});

it("answers several processes at once, while the index is first built", async () => {
  const { root, search } = await withArchive();
  for (const { stdout } of await Promise.all([search(), search(), search(), search()]))
    expect(JSON.parse(stdout)).toMatchObject({ total: 3 });
  if (process.platform !== "win32") expect(statSync(join(root, INDEX)).mode & 0o777).toBe(0o600);
});

it.each(["kill", "ENOSPC"])("finds every task after a %s in the middle of indexing", async (fault) => {
  const { root, search, archive } = await withArchive();
  const changes = Number((await search()).stderr);
  expect(changes).toBeGreaterThan(20);
  const stride = process.env.EVERY_FAULT ? 1 : 11;
  for (let at = 1; at <= changes; at += stride) {
    rmSync(join(root, INDEX));
    const { stdout } = await search(`${fault}:${at}`);
    if (fault === "ENOSPC") expect(JSON.parse(stdout), `at ${at}`).toMatchObject({ total: 3 });
    expect(await archive("search", { keyword: "anchor" }), `at ${at}`).toMatchObject({ total: 3 });
    expect(readdirSync(join(root, "state")).filter((name) => name.startsWith("index."))).toEqual(["index.sqlite"]);
  }
});
