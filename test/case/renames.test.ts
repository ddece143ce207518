import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { coded } from "../support/coded.js";
import { planOf, runnable } from "../support/runner.js";
import { readFile, readTree, writeFiles } from "../support/scratch.js";

const filesIn = (folder: string) => readTree(join(folder, "lib"));

describe.each([
  ["a file's case", "Readme.md", "README.md", ""],
  ["a folder's case", "Components", "components", "/Button.ts"],
  ["a file's normalisation", "caf\u00e9.md", "cafe\u0301.md", ""],
  ["a folder's case and normalisation", "E\u0301te\u0301", "\u00e9t\u00e9", "/deep/a.ts"],
])("a step that changes %s", (_what, from, to, inside) => {
  const [before, after] = [{ [from + inside]: "old\n" }, { [to + inside]: "old\nnew\n" }];
  const script = `mv lib/${from} lib/between; mv lib/between lib/${to}; echo new >>lib/${to}${inside}`;

  async function project(steps: number, cases: string) {
    const made = await runnable(planOf(steps), cases);
    writeFiles(join(made.cwd, "lib"), before);
    await made.git("add", "--all");
    await made.git("commit", "--message=More");
    return made;
  }

  it.each([true, false])("is rewound, and the rewind undone (committed: %s)", async (commit) => {
    const { start, save, cli, folder } = await coded({ [`lib/${from}${inside}`]: "old\n" }, { commit });
    await start("[-] Rename");
    renameSync(join(folder, "lib", from), join(folder, "lib", to));
    save({ [`lib/${to}${inside}`]: "old\nnew\n" });
    await cli("rewind", "1", "--yes");
    expect(filesIn(folder)).toEqual(before);
    await cli("rewind", "before-rewind", "--yes");
    expect(filesIn(folder)).toEqual(after);
  });

  it("is set aside when it is blocked", async () => {
    const { run, cwd } = await project(1, `1.1) ${script} ;;`);
    expect(await run("--attempts", "1")).toMatchObject({ steps: { blocked: [1] } });
    expect(filesIn(cwd)).toEqual(before);
  });

  it("is merged and committed", async () => {
    const { run, cwd, git } = await project(2, `1.1) ${script}; touch 1.txt ;;`);
    expect(await run("--jobs", "2", "--commit")).toMatchObject({ code: 0 });
    expect(filesIn(cwd)).toEqual(after);
    expect(await git("show", `HEAD:lib/${to}${inside}`)).toBe("old\nnew\n");
  });
});

it("gives a folder its old name back around an ignored file", async () => {
  const files = { "Parts/a.ts": "a", "Parts/a.log": "ignored" };
  const { start, save, cli, folder } = await coded({ ".gitignore": "*.log\n" });
  writeFiles(join(folder, "lib"), files);
  await start("[-] Rename");
  renameSync(join(folder, "lib/Parts"), join(folder, "lib/parts"));
  save({ "lib/parts/b.ts": "" });
  await cli("rewind", "1", "--yes");
  expect(filesIn(folder)).toEqual(files);
});

it("keeps the work of two jobs whose new files differ only in case", async () => {
  const { run, cwd } = await runnable(
    planOf(2),
    "1.1) await prompt-2.1; echo one >notes.md; touch 1.txt ;; 2.1) await 'my project/1.txt'; echo two >NOTES.md; touch 2.txt ;;",
  );
  const ended = await run("--jobs", "2");
  expect([readdirSync(cwd).includes("notes.md"), readFile(cwd, "notes.md")]).toEqual([true, "one\n"]);
  expect(ended.of("changes_recovered").map(({ patch }: { patch: string }) => readFile(patch))).toEqual([
    expect.stringContaining("+two"),
  ]);
});
