import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { repository } from "../support/repository.js";
import { scratch, writeFiles } from "../support/scratch.js";

/** Writes a transcript as Claude Code does, a line at a time. */
function transcript(cwd: string, clock = () => new Date()) {
  const file = join(scratch({ "old.jsonl": "" }), "old.jsonl");
  let lines = 0;
  const add = (type: string, content: unknown, parent = lines) => {
    const line = { type, uuid: `u${++lines}`, parentUuid: parent ? `u${parent}` : null, timestamp: clock() };
    const place = { sessionId: "old", cwd, gitBranch: "main" };
    appendFileSync(file, `${JSON.stringify({ ...line, ...place, message: { role: type, content } })}\n`);
    return lines;
  };
  const user = (text: string, parent?: number) => add("user", text, parent);
  const compact = (logicalParent: number) => {
    const timestamp = clock();
    const boundary = {
      type: "system",
      subtype: "compact_boundary",
      uuid: "b",
      parentUuid: null,
      logicalParentUuid: `u${logicalParent}`,
      timestamp,
    };
    const summary = {
      type: "user",
      uuid: "c",
      parentUuid: "b",
      isCompactSummary: true,
      message: { content: "Summary: it is mended." },
      timestamp,
    };
    appendFileSync(file, `${JSON.stringify(boundary)}\n${JSON.stringify(summary)}\n`);
  };
  const call = (name: string, input: object) => {
    const id = `call${lines}`;
    add("assistant", [{ type: "tool_use", id, name, input }]);
    add("user", [{ type: "tool_result", tool_use_id: id, content: "" }]);
  };
  return { file, user, compact, call, agent: (text: string) => add("assistant", [{ type: "text", text }]) };
}

const contextIn = (answer: string): string => JSON.parse(answer || "{}").hookSpecificOutput?.additionalContext ?? "";

async function liveSession() {
  const repo = await repository();
  const log = transcript(repo.main.cwd);
  const hook = (event: string, fields = {}) => repo.main.hook(event, { transcript_path: log.file, ...fields }, "old");
  const says = async (prompt: string, parent?: number) => {
    await hook("UserPromptSubmit", { prompt });
    log.user(prompt, parent);
  };
  const carryOn = async (place = repo.main) =>
    contextIn(await place.hook("UserPromptSubmit", { prompt: "carry on" }, "new"));
  return { ...repo, log, hook, says, carryOn };
}

it("gives the last words of a session that was killed, and what git says, but not to another worktree", async () => {
  const { main, at, log, says, carryOn } = await liveSession();
  writeFiles(main.cwd, { "gone.txt": "x" });
  await main.git("add", "gone.txt");
  await main.git("commit", "-qm", "Add");
  await says("Mend the importer");
  log.agent("The password is in DB_PASSWORD=hunter2-hunter2. Beware: the reader drops the last row.");
  writeFiles(main.cwd, { "made/by a script.py": "" });
  rmSync(join(main.cwd, "gone.txt"));

  const tree = join(scratch(), "tree");
  await main.git("worktree", "add", "-q", tree);
  expect(await at(tree).hook("UserPromptSubmit", { prompt: "carry on" }, "there")).toBe("");
  const printed = (await main.cli("brief")).stdout.trim();
  const brief = await carryOn();
  expect(brief).toMatch(
    /drops the last row.*on main.*Uncommitted: made\/by a script.py.*Deleted.*gone.txt.*Claude Code/s,
  );
  expect(brief).not.toContain("hunter2");
  expect(printed).toBe(brief);
});

it("drops the turns that the user rewound", async () => {
  const { log, hook, says } = await liveSession();
  await says("Mend the importer");
  const answer = log.agent("It is mended.");
  await says("Drop the billing tables");
  log.agent("Dropping them.");
  await hook("Stop", { last_assistant_message: "Dropping them." });
  await says("Add a changelog", answer);
  const brief = contextIn(await hook("SessionStart", { source: "compact" }));
  expect(brief).toMatch(/Mend the importer.*It is mended.*Add a changelog/s);
  expect(brief).not.toContain("Drop");
});

it("takes back rewound turns that a brief gave before the host had written the rewind down", async () => {
  const { log, hook, says } = await liveSession();
  await says("Mend the importer");
  const answer = log.agent("It is mended.");
  await says("Drop the billing tables");
  log.agent("Dropping them.");
  await hook("SessionStart", { source: "compact" });
  log.compact(answer);
  expect(contextIn(await hook("UserPromptSubmit", { prompt: "Go on" }))).toMatch(
    /withdrawn the message "Drop the billing/,
  );
});

it("takes nothing from a transcript that was erased, or written while the trail was off", async () => {
  const { main, log, says, carryOn } = await liveSession();
  await says("One");
  log.agent("Said before the erasure.");
  await main.cli("trail", "clear", "--yes");
  await says("Two");
  writeFiles(main.cwd, { ".taskkeel/config.yaml": "trail: false" });
  await says("Three");
  log.agent("Said while it was off.");
  writeFiles(main.cwd, { ".taskkeel/config.yaml": "" });
  await says("Four");
  expect((await carryOn()).match(/One|Two|Three|Four|Said/g)).toEqual(["Two", "Four"]);
});

it("imports an old transcript with its times, once, and only when told to", async () => {
  const { main } = await repository();
  let minute = 0;
  const log = transcript(main.cwd, () => new Date(2025, 0, 5, 9, minute++));
  log.user("Mend the importer");
  log.agent("The cache is the cause.");
  const run = (...args: string[]) => main.cli("trail", "import", ...args);
  expect(await run(log.file)).toMatchObject({ code: 1, stderr: expect.stringContaining("--yes") });
  expect(await run(log.file, join(main.cwd, ".git/HEAD"), "--yes")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("HEAD"),
  });
  const added = async () => JSON.parse((await run(log.file, "--yes", "--json")).stdout).entries;
  expect([await added(), await added()]).toEqual([2, 0]);
  expect(contextIn(await main.hook("SessionStart", { source: "startup" }, "new"))).toMatch(
    /on main was at 2025-01-05 09:01.*the cause/s,
  );
});

it("adds to a session that the hooks saw only what they missed", async () => {
  const { main, log, says } = await liveSession();
  log.user("Said before Taskkeel was there");
  await says("Mend the importer");
  expect(JSON.parse((await main.cli("trail", "import", log.file, "--yes", "--json")).stdout)).toMatchObject({
    entries: 1,
  });
});

it("reports a branch's chain of sessions with no task", async () => {
  const { main, says, hook, carryOn } = await liveSession();
  await main.git("checkout", "-qb", "importer");
  await says("Mend the `csv_rows` importer. It loses rows.");
  await hook("Stop", {
    last_assistant_message: "I kept the reader, because a new one needs Node 24. Shall I drop Latin-1?",
  });
  await says("no");
  await main.git("commit", "-q", "--allow-empty", "-m", "Keep quoted commas");
  await carryOn();
  await main.hook("PostToolUseFailure", { tool_name: "Bash", tool_input: { command: "npm test" } }, "new");
  writeFiles(main.cwd, { "draft.ts": "" });
  expect(
    (await main.cli("report")).stdout
      .replace(/- \w{7} Keep/, "- Keep")
      .split("\n")
      .filter(Boolean),
  ).toEqual([
    "# Mend the `csv_rows` importer.",
    "## Request",
    "> Mend the `csv_rows` importer. It loses rows.",
    "## Decisions and notes",
    "- Shall I drop Latin-1? **no**",
    "In the agent's words:",
    "- I kept the reader, because a new one needs Node 24.",
    "## Commits",
    "- Keep quoted commas",
    "## Tests",
    "- `npm test`: failed",
    "## Open or not proved",
    "- No test was seen to pass on the final code.",
    "- Uncommitted: `draft.ts`",
  ]);
});

it("says which commits are not pushed, and which files are in conflict", async () => {
  const { main, says, carryOn } = await liveSession();
  const commit = async (text: string) => {
    writeFiles(main.cwd, { "src/a.ts": text });
    await main.git("commit", "-qam", text);
  };
  await main.git("checkout", "-qb", "theirs");
  await commit("theirs");
  await main.git("checkout", "-q", "main");
  await main.git("update-ref", "refs/remotes/origin/main", "HEAD");
  await commit("ours");
  await main.git("merge", "theirs").catch(() => undefined);
  await says("Merge the other branch.");
  expect(await carryOn()).toContain(
    "Commits not pushed: 1\nA git merge has been begun and not finished.\nIn conflict: src/a.ts\n",
  );
});

it("gives an imported session's unfinished todo list, its push and its other changes, once", async () => {
  const { main, carryOn } = await liveSession();
  let time = Date.now() - 60_000;
  const log = transcript(main.cwd, () => new Date(time++));
  log.user("Mend the importer, and answer the review.");
  log.call("TodoWrite", {
    todos: [
      { content: "Mend", status: "completed" },
      { content: "Answer", status: "pending" },
    ],
  });
  log.call("Bash", { command: "git push" });
  log.call("mcp__forge__resolve_thread", { id: 7 });
  log.agent("<thinking>Nearly there.</thinking>Pushed.");
  for (const _time of [1, 2]) await main.cli("trail", "import", log.file, "--yes");
  expect(await carryOn()).toContain(
    [
      "review.",
      "- The agent's todo list: [completed] Mend [pending] Answer",
      "- Ran `git push`: done",
      "- Ran `mcp__forge__resolve_thread`: done",
      "- Agent: Pushed.\nGit now",
    ].join("\n"),
  );
});
