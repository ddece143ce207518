import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { CLI_MESSAGES } from "../../src/cli/messages/index.js";
import { MESSAGES } from "../../src/messages/index.js";
import { coded, gitIn } from "../support/coded.js";
import { taskkeel } from "../support/run.js";
import { readFile, scratch } from "../support/scratch.js";
import { step } from "../support/supervised.js";

/** Every working file's permissions and bytes, by the bytes of its name. */
function workingFiles(folder: string, below = ""): Record<string, string> {
  const full = (path: string) => Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(path, "latin1")]);
  const names = readdirSync(full(below), "latin1").filter((name) => name !== ".git" && name !== ".taskkeel");
  return Object.assign(
    {},
    ...names.map((name) => {
      const [path, stats] = [below + name, lstatSync(full(below + name))];
      if (stats.isDirectory()) return workingFiles(folder, `${path}/`);
      return {
        [path]: `${stats.mode.toString(8)} ${stats.isSymbolicLink() ? readlinkSync(full(path)) : readFileSync(full(path), "latin1")}`,
      };
    }),
  );
}

describe("rewind", () => {
  it("restores files byte for byte, can be undone, and leaves no trace in git", async () => {
    const world = await coded({
      ".gitattributes": "*.txt text eol=crlf\n*.bin filter=lfs\n",
      ".gitignore": "out/\n",
      "mixed.txt": "one\ntwo\r\n",
      "我的 notes.md": "旧",
      "model.bin": Buffer.from([0, 255, 13, 10]),
      "run.sh": "",
      "secret.env": "a",
      "was-file": "",
      "was-folder/a": "",
    });
    const { folder, git, save, list, cli } = world;
    const library = scratch({ "lib.txt": "old" });
    for (const args of [["init"], ["add", "."], ["commit", "--message=First"]]) gitIn(library)(...args);
    git("submodule", "add", library, "vendor");
    save({ "out/kept.js": "tracked, though ignored" });
    git("add", "--force", "out/kept.js");
    chmodSync(join(folder, "secret.env"), 0o600);
    // Neither may ever run. Large File Storage is such a filter.
    const traps = {
      "filter.lfs.clean": "touch trapped; cat",
      "filter.lfs.smudge": "touch trapped; cat",
      "core.fsmonitor": "touch trapped",
    };
    const asGitSeesIt = () => [
      git("log", "--all"),
      git("stash", "list"),
      git("count-objects"),
      readFileSync(join(folder, ".git/index")),
    ];
    const [before, status, repository] = [workingFiles(folder), git("status", "--porcelain"), asGitSeesIt()];
    for (const [key, value] of Object.entries(traps)) git("config", key, value);

    await world.start("[-] Wreck", "More", "Last");
    for (const path of ["was-file", "was-folder", "我的 notes.md"]) rmSync(join(folder, path), { recursive: true });
    save({
      "mixed.txt": "one\r\ntwo\r\n",
      "model.bin": "x",
      "secret.env": "b",
      "was-file/a": "",
      "vendor/lib.txt": "new",
      "out/kept.js": "",
      "new/:deep/-a\nb": "",
    });
    symlinkSync("was-file", join(folder, "was-folder"));
    writeFileSync(Buffer.from(`${folder}/caf\xe9`, "latin1"), "");
    chmodSync(join(folder, "run.sh"), 0o755);
    writeFileSync(join(folder, "private.txt"), "", { mode: 0o600 });
    await list("advance", { id: 1 });
    save({ "out/built.js": "ignored", "later.txt": "" });
    const after = workingFiles(folder);

    expect(await cli("rewind", "1")).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/delete +later.txt/),
      stderr: expect.stringContaining("--yes"),
    });
    expect(workingFiles(folder)).toEqual(after);
    expect((await cli("rewind", "1", "--yes")).stdout).toContain("taskkeel rewind before-rewind --task a");
    expect(workingFiles(folder)).toEqual({ ...before, "out/built.js": after["out/built.js"] });
    expect([existsSync(join(folder, "new")), await world.statuses()]).toEqual([false, "in_progress pending pending"]);

    await cli("rewind", "before-rewind", "--yes");
    expect([workingFiles(folder), await world.statuses()]).toEqual([after, "completed in_progress pending"]);
    await cli("rewind", "1", "--yes");
    for (const key of Object.keys(traps)) git("config", "--unset", key);
    expect([asGitSeesIt(), git("status", "--porcelain")]).toEqual([repository, status]);
  });

  it("leaves alone what was ignored or too large, then or now", async () => {
    const { start, save, cli, folder } = await coded(
      {
        ".gitignore": ".env\n",
        ".env": "mine",
        "grows.txt": "",
        "shrinks.dat": Buffer.alloc(6 << 20),
        "hidden.txt": "old",
      },
      { commit: false },
    );
    await start("[-] Work");
    save({
      ".gitignore": "hidden.txt\n",
      "hidden.txt": "new",
      "grows.txt": Buffer.alloc(6 << 20),
      "shrinks.dat": "small",
    });
    expect((await cli("diff", "--stat")).stderr).toContain("shrinks.dat, grows.txt");
    const { left_alone } = JSON.parse((await cli("rewind", "1", "--yes", "--json")).stdout);
    expect(left_alone).toEqual([".env", "grows.txt", "hidden.txt", "shrinks.dat"]);
    expect([".gitignore", ".env", "hidden.txt", "shrinks.dat"].map((name) => readFile(folder, name))).toEqual([
      ".env\n",
      "mine",
      "new",
      "small",
    ]);
  });

  it("goes back to a checkpoint of a finished task in the middle of a merge, after git has collected its garbage", async () => {
    const { git, save, start, list, cli, folder, statuses } = await coded({ "a.txt": "one\n" });
    for (const branch of ["side", "main"]) {
      git("switch", "--force-create", branch, "main");
      save({ "a.txt": `${branch}\n` });
      git("commit", "--all", "--message=Change");
    }
    expect(() => git("merge", "side")).toThrow();
    const [conflicted, status] = [readFile(folder, "a.txt"), git("status", "--porcelain")];
    await start("[-] Resolve");
    await list("checkpoint", { checkpoint_name: "conflict" });
    save({ "a.txt": "resolved\n" });
    await list("advance", { id: 1 });
    git("gc", "--prune=now");

    expect(await cli("rewind", "conflict", "--yes")).toMatchObject({ code: 0 });
    expect([readFile(folder, "a.txt"), git("status", "--porcelain"), await statuses()]).toEqual([
      conflicted,
      status,
      "in_progress",
    ]);
    expect((await cli("rewind", "nowhere")).stderr).toContain("Checkpoints: conflict, before-rewind");
  });
});

it("shows what each step changed, and finds the task by a file's name", async () => {
  const { start, save, list, cli, archive } = await coded();
  await start("[-] One", "Two", "Three");
  save({ "app/a.txt": "two\n" });
  await list("advance", { id: 1 });
  save({ "src/auth.ts": "" });
  expect((await cli("diff", "1")).stdout).toMatch(/^diff --git a\/app\/a.txt[\s\S]*-one\n\+two\n$/);
  expect((await cli("diff", "2", "--stat")).stdout).toBe("added  src/auth.ts\n");
  expect((await cli("diff", "3")).stderr).toContain(MESSAGES.en.code.notBegun("#3"));

  await list("update", { todos: ["[x] One", "[x] Two", "[x] Three"] });
  save({ "afterwards.txt": "" });
  expect((await cli("diff", "--stat")).stdout).toBe("modified  app/a.txt\nadded     src/auth.ts\n");
  expect((await cli("diff", "3", "--stat")).stdout).toBe(`${CLI_MESSAGES.en.code.noChanges}\n`);
  expect(await archive("search", { keyword: "auth.ts" })).toMatchObject({
    matches: [{ slug: "a", snippet: expect.stringContaining("src/auth.ts") }],
  });
});

describe("verify", () => {
  it("runs a check where the agent ran it", async () => {
    const { start, folder, cli } = await coded();
    await start(step("Keep", "test -f a.txt", "in_progress"), "Ship");
    const [cwd, tool_input] = [join(folder, "app"), { command: "test -f a.txt" }];
    const input = JSON.stringify({
      hook_event_name: "PostToolUse",
      session_id: "s",
      cwd,
      tool_name: "Bash",
      tool_input,
    });
    await taskkeel(["hook", "claude"], { cwd, input });
    expect(await cli("verify", "--yes")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("(app) test -f a.txt"),
    });
  });

  it("shows the checks and runs none unasked, then records what they say", async () => {
    const { start, list, save, cli, folder } = await coded();
    const [grep, touch] = ["cd app && grep one a.txt", "touch .git/ran"];
    await start(step("Keep", grep, "in_progress"), step("Touch", touch), "Ship");
    save({ "kept.txt": "" });
    await list("advance", { id: 1 });
    save({ "touched.txt": "" });
    expect(await cli("verify")).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(`#1  ${grep}\n  #2  ${touch}`),
    });
    expect(existsSync(join(folder, ".git/ran"))).toBe(false);

    expect(await cli("verify", "--yes")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("2 of 2 checks passed"),
    });
    expect(await list("advance", { id: 2 })).toMatchObject({ todos: [{ verified: true }, { verified: true }, {}] });
    save({ "app/a.txt": "two\n" });
    for (const _again of [1, 2])
      expect(await cli("verify", "1", "--yes")).toMatchObject({
        code: 1,
        stdout: expect.stringContaining(CLI_MESSAGES.en.code.regressed(["#1 Keep"])),
      });
    expect((await cli("status")).stdout).toMatch(/Keep +its check fails.*\n.*Touch +verified, code changed since/);
  });

  it.each([
    ["sh -c 'exit 3' | tail", "FAILED"],
    ["make nothing || true", "hides its own exit code"],
    ["sleep 600 & sleep 600", "ended after 1 seconds"],
  ])("does not pass %j", async (check, words) => {
    const { start, cli } = await coded();
    await start(step("Fix", check));
    expect(await cli("verify", "--yes", "--timeout", "1")).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(words),
    });
  });
});

it("writes a report in which people's text stays text", async () => {
  const { prompt, start, save, run, list, note, cli } = await coded(undefined, { config: "trail: true" });
  const hostile = "<img src=x> ![a](b) **c** @someone fixes #12";
  await prompt(`Mend it.\n# ${hostile}`);
  await start(step("Fix", "make `test`", "in_progress"), hostile, {
    content: "Ship",
    status: "blocked",
    reason: "No key",
  });
  save({ "app/a.txt": "two\n" });
  await run("make `test`");
  await list("advance", { id: 2 });
  await note({ file: "design", text: "Kept the old format.\nAPI_KEY=k8Jq2mXw9Lr4Tz7Vb1Nc" });

  const { stdout } = await cli("report");
  expect(stdout.replace(/\d{4}-.* UTC on the tree `\w+`/, "<time> on <tree>")).toMatchInlineSnapshot(`
    "# Fix

    2 of 3 steps are completed: 1 verified; 1 claimed.

    ## Request

    > Mend it.
    > **<⁠img src=x> !⁠[a](b) **c** @⁠someone fixes #⁠12**

    ## Steps

    - [x] **1** Fix: *verified*
      - Check: \`\` make \`test\` \`\`, passed at <time> on <tree>
      - Files: \`app/a.txt\`
    - [x] **2** <⁠img src=x> !⁠[a](b) **c** @⁠someone fixes #⁠12: *claimed*
    - [ ] **3** Ship: *blocked* (No key)

    ## Decisions and notes

    > Kept the old format.
    > API_KEY=***

    ## Open or not proved

    - Step 2: claimed
    - Step 3: blocked
    - Uncommitted: \`app/a.txt\`
    "
  `);
  const html = new MarkdownIt({ html: true }).render(stdout);
  expect(html).not.toMatch(/<img|<h1>&lt;|@someone|#12/);
  expect(stdout.replaceAll("\u2060", "")).toContain(hostile);
});
