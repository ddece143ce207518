import { execFileSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { expect, it, vi } from "vitest";
import { type Checkout, checkoutAt, currentBranch, hasCommitHooks, isStashed } from "../../src/git/checkout.js";
import { git as askGit } from "../../src/git/git.js";
import { scratch, writeFiles } from "../support/scratch.js";

// The reftable format needs git 2.45. NEW_GIT names the folder of one, where the system's is older.

function repository(format: string) {
  if (process.env.NEW_GIT) vi.stubEnv("PATH", process.env.NEW_GIT + delimiter + process.env.PATH);
  const top = scratch();
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], { cwd: top, stdio: "pipe" });
  git("init", "-b", "main", `--ref-format=${format}`);
  git("commit", "--allow-empty", "-m", "First");
  return { top, git, checkout: checkoutAt(top) as Checkout };
}

it.each(["files", "reftable"])("follows the branch and the stashes of a repository in the format %s", (format) => {
  const { top, git, checkout } = repository(format);
  const seen = [["status"], ["switch", "-c", "topic"], ["switch", "--detach"]].map(
    (args) => git(...args) && currentBranch(checkout),
  );
  expect(seen).toEqual(["main", "topic", undefined]);
  writeFiles(top, { "plan.md": "x" });
  expect(isStashed(checkout, join(top, "plan.md"))).toBe(false);
  git("stash", "-u");
  expect(isStashed(checkout, join(top, "plan.md"))).toBe(true);
});

it("sees a commit hook that only the user's global config names, and ignores GIT_DIR", () => {
  const [{ top, checkout }, other] = [repository("files"), repository("files")];
  expect(hasCommitHooks(checkout)).toBe(false);
  const hooks = scratch({ "pre-commit": "" });
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(scratch({ config: `[core]\nhooksPath = ${hooks}\n` }), "config"));
  vi.stubEnv("GIT_DIR", other.checkout.gitDir);
  expect([hasCommitHooks(checkout), askGit(top, ["rev-parse", "--git-dir"])]).toEqual([true, ".git"]);
  vi.unstubAllEnvs();
});
