import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { expect } from "vitest";
import { taskkeel } from "../support/run.js";
import { readFile, scratch, writeFiles } from "../support/scratch.js";

// 701a512/ holds a repository with a worktree, in which that commit served five sessions, and the same story as it was
// stored in PostgreSQL. Every later version has to open both, whole.

export function releasedProject(env: Record<string, string> = {}) {
  const folder = scratch();
  const [main, side] = [join(folder, "main"), join(folder, "side")];
  execFileSync("tar", ["-xzf", resolve("test/promises/701a512/project.tar.gz"), "-C", folder]);
  // A worktree and its repository name each other by full paths.
  writeFiles(folder, {
    "side/.git": `gitdir: ${main}/.git/worktrees/side\n`,
    "main/.git/worktrees/side/gitdir": `${side}/.git\n`,
  });
  const clock = `--require ${JSON.stringify(resolve("test/promises/release-day.cjs"))}`;
  const at =
    (cwd: string, input?: string) =>
    async (...args: string[]) => {
      const result = await taskkeel(args, { cwd, input, env: { ...env, TZ: "UTC", NODE_OPTIONS: clock } });
      expect(result, args.join(" ")).toMatchObject({ code: 0 });
      return result.stdout;
    };
  const cli = at(main);
  return {
    main,
    cli,
    inWorktree: at(side),
    json: async (...args: string[]) => JSON.parse(await cli(...args, "--json")),
    hook: (session_id: string, hook_event_name: string, fields: object) =>
      at(main, JSON.stringify({ session_id, hook_event_name, cwd: main, ...fields }))("hook", "claude"),
  };
}

export async function expectWholeStory({ cli, json, hook }: ReturnType<typeof releasedProject>) {
  const status = await json("status", "--session", "first");
  expect(status).toMatchObject({
    slug: "pier",
    rules: ["Keep the ferry running"],
    todos: [{ status: "completed", verified: true }, { status: "in_progress" }, { status: "pending" }],
    open_count: 3,
    usage: { month: { input: 2540, cached: 250, output: 50 }, session: { input: 2100, context: 1260 } },
  });
  expect(status.agents).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ session: "taskless", state: "failed", detail: "rate_limit" }),
      expect.objectContaining({ session: "earlier", state: "ended", task: "lamp" }),
    ]),
  );
  expect(await json("status", "--session", "Second:1")).toMatchObject({ slug: "buoys" });
  expect(await json("status", "--scope", "qq:群")).toMatchObject({ title: "喂海鸥", mode: "plan" });
  expect(await cli("archive", "search", "灯塔")).toContain("lamp");
  expect(await cli("archive", "search", "gulls")).toContain("trail-d8373e49a5");
  expect(await cli("archive", "show", "lamp", "trail")).toMatch(/before the storm.*lamp\.txt/s);
  expect(await cli("trail", "--session", "first")).toMatch(/Mend the pier.*with oak.*piles are rotten.*deck\.txt/s);

  const brief = await hook("first", "SessionStart", { source: "compact" });
  for (const fact of ["Lay the deck", "Two piles are rotten", "with oak", "keep the ferry running", "sh test.sh"])
    expect(brief).toContain(fact);

  // What each session had pending still takes effect: a question, a plan, and a list of the host's own.
  await hook("first", "UserPromptSubmit", { prompt: "larch" });
  expect(await cli("trail", "--session", "first")).toMatch(/larch or pine.*larch/s);
  const start = '{"action": "start", "workspace_slug": "gulls", "todos": ["Count"]}';
  await cli("call", "task_list", start, "--session", "taskless");
  expect(await cli("archive", "show", "gulls", "design")).toContain("Count the gulls each hour");
  const todos = [
    { content: "Fold the nets", status: "completed" },
    { content: "Stow them", status: "in_progress" },
  ];
  await hook("mirror", "PostToolUse", { tool_name: "TodoWrite", tool_input: { todos } });
  expect(await json("status", "--session", "mirror")).toMatchObject({ slug: "2026-12-31_fold-the-nets", completed: 1 });
}

export async function expectSnapshots({ cli, main }: ReturnType<typeof releasedProject>) {
  expect(await cli("diff", "1", "--task", "pier")).toMatch(/-rotten\n\+sound/);
  expect(await cli("diff", "--task", "lamp")).toContain("+bright");
  await cli("rewind", "early", "--task", "pier", "--yes", "--force");
  expect(readFile(main, "piles.txt")).toBe("rotten\n");
}
