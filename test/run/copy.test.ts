import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { addWorktree, Copy, removeCopy, repositoryAt } from "../../src/git/copy.js";
import { WorkingCopy } from "../../src/git/working-copy.js";
import { readFile, scratch, writeFiles } from "../support/scratch.js";

/** A repository with no commit, and a way to open a copy of its files as they then are. */
function project(files: Record<string, string>) {
  const home = scratch();
  const top = join(home, "my project");
  vi.stubEnv("XDG_STATE_HOME", join(home, "state"));
  onTestFinished(() => void vi.unstubAllEnvs());
  writeFiles(top, files);
  const sh = (command: string, cwd = top, env = {}) =>
    execFileSync("sh", ["-c", command], { cwd, env: { ...process.env, ...env }, encoding: "utf8" }).trim();
  sh("git init --quiet");
  const repository = repositoryAt(top) ?? expect.unreachable();
  const checkout = new WorkingCopy(repository);
  const open = async () => {
    const copy = new Copy(checkout, await addWorktree(repository, "test"));
    await copy.moveTo(await checkout.snapshot());
    return copy;
  };
  return { top, sh, checkout, open };
}

it("gives a Node project its packages and its .env, and a workspace's link leads to the copy's code", async () => {
  const { top, sh, open, checkout } = project({
    ".gitignore": "node_modules\n.env\n",
    ".env": "PORT=1",
    "packages/lib/index.js": "module.exports = 'theirs' + require('nested')",
    "packages/lib/node_modules/nested/index.js": "module.exports = '!'",
    "node_modules/plugin/index.js": "module.exports = require('@own/lib')",
    "node_modules/.cache/results": "theirs",
  });
  mkdirSync(join(top, "node_modules/@own"));
  symlinkSync("../../packages/lib", join(top, "node_modules/@own/lib"));
  const copy = await open();
  sh("sed -i.old s/theirs/copy/ packages/lib/index.js; echo copy >node_modules/.cache/results", copy.top);
  const ask = `node -p "require('plugin')"`;
  expect([sh(ask, copy.top), sh(ask), readFile(copy.top, ".env")]).toEqual(["copy!", "theirs!", "PORT=1"]);
  expect(readFile(top, "node_modules/.cache/results")).toBe("theirs");

  await copy.moveTo(await checkout.snapshot());
  expect(sh(ask, copy.top)).toBe("theirs!");
  await removeCopy(checkout.repository, copy.top);
  expect([existsSync(copy.top), sh("git worktree list").split("\n").length, sh(ask)]).toEqual([false, 1, "theirs!"]);
});

it.each([".venv", "../outside"])("imports the copy's code through an editable install in %s", async (venv) => {
  const { top, sh, open } = project({ ".gitignore": ".venv\n", "src/pier.py": "print('theirs')" });
  sh(`python3 -m venv --without-pip ${venv} && echo "$PWD/src" >"$(echo ${venv}/lib/*/site-packages)/pier.pth"`);
  vi.stubEnv("VIRTUAL_ENV", join(top, venv));
  vi.stubEnv("PATH", `${join(top, venv, "bin")}:${process.env.PATH}`);
  const copy = await open();
  writeFiles(copy.top, { "src/pier.py": "print('copy')" });
  const ask = "python -B -c 'import pier'";
  expect([sh(ask, copy.top, copy.environment.env), sh(ask)]).toEqual(["copy", "theirs"]);
});

it("leaves no folder behind if git cannot add the worktree", async () => {
  const { top, open } = project({ "a.txt": "" });
  writeFiles(top, { ".git/worktrees": "" });
  await expect(open()).rejects.toThrow("worktrees");
  expect(readdirSync(join(top, "../state/taskkeel/copies"), { recursive: true })).toHaveLength(1);
});
