import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { planOf, runnable } from "../support/runner.js";
import { readFile, writeFiles } from "../support/scratch.js";

// The agent is a shell script. Everything else is real.

it("catches a lie, retries with the output, blocks what cannot be done, and leaves its dependants", async () => {
  const project = await runnable(
    planOf(6, { 2: " (check: `cat 2.txt`)", 4: " (depends on T003) (check: `test -f 4.txt`)", 6: "" }),
    `2.1) echo "Done, and all tests pass." ;;
     3.*) echo half >half.txt; echo junk >>src/a.ts; echo "There is no crane." ;;`,
  );
  const ended = await project.run("--attempts", "2", "--commit");

  expect(ended).toMatchObject({
    code: 1,
    steps: { verified: [1, 2, 5], claimed: [6], blocked: [3], not_started: [4] },
  });
  expect(project.attempts()).toEqual(["1.1", "2.1", "2.2", "3.1", "3.2", "5.1", "6.1"]);
  expect(project.prompt("2.2")).toMatch(/The last attempt failed: the check failed.*\n {4}cat: 2.txt: No such file/);
  expect(ended.report).toMatch(/T003.*blocked.*After 2 attempts, the check failed.*There is no crane/);
  expect(readFile(project.cwd, "PLAN.md").match(/\[.\]/g)?.join("")).toBe("[x][x][ ][ ][x][x]");

  expect(await project.subjects()).toEqual(["Make part 1", "Make part 2", "Make part 5", "Make part 6"]);
  expect(await project.git("show", "--name-only", "--format=%b", "HEAD~1")).toMatch(
    /Verified by: test -f 5.txt\s+5.txt\nPLAN.md\n$/,
  );
  expect(await project.git("status", "--porcelain")).toBe("");
  await project.git("apply", ended.of("step_ended").find(({ patch }) => patch).patch);
  expect(readFile(project.cwd, "half.txt") + readFile(project.cwd, "src/a.ts")).toBe("half\njunk\njunk\n");
});

it("gives the agent the brief on standard input, and its own arguments untouched", async () => {
  const text = "$(touch pwned) `touch pwned`; touch pwned";
  const project = await runnable(
    `# Pier\n- [ ] T001 Survey\n- [ ] T002 Mend ${text}\n  - with oak\n`,
    `1.1) printf '%s\\n' "$@" >~/arguments; tk call task_note '{"file":"research","text":"Two piles are rotten"}'
      touch 1.txt; echo "The tide is out at noon." ;;`,
  );
  const ended = await project.run("--check", "true", "--commit", "--", "a b", "--json", "$HOME");
  expect(ended).toMatchObject({ code: 0, steps: { passing: [1, 2] } });
  expect(readFile(project.home, "arguments")).toBe("a b\n--json\n$HOME\n");
  for (const part of ["Task: Pier", "Two piles are rotten", "The tide is out at noon.", text, "with oak"])
    expect(project.prompt("2.1")).toContain(part);
  expect(project.has("pwned")).toBe(false);
  expect(JSON.parse((await project.cli("archive", "list", "--json")).stdout)).toMatchObject({ total: 1 });
  expect(await project.run("--check", "true")).toMatchObject({ code: 0 });
});

it("finds that a later step has broken an earlier one, and redoes that one in the next run", async () => {
  const project = await runnable(planOf(2), "2.1) rm 1.txt; touch 2.txt ;;");
  const ended = await project.run();
  expect(ended).toMatchObject({ code: 1, steps: { failing: [1], verified: [2] } });
  expect(ended.of("recheck_ended")).toMatchObject([{ steps: [1], passed: false }]);
  expect(await project.run()).toMatchObject({ code: 0, steps: { verified: [1, 2] } });
  expect(project.attempts()).toEqual(["1.1", "2.1", "1.2"]);
});

it("runs nothing without consent, and shows every check first", async () => {
  const project = await runnable(planOf(2, { 2: "" }));
  const refused = await project.cli("run", "PLAN.md", "--agent", "touch ran");
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("--yes") });
  expect(refused.stdout).toMatch(/T001 {2}test -f 1.txt\n.*can only be claimed: #2 T002/s);
  expect(await project.cli("run", "PLAN.md", "--agent", "touch ran", "--dry-run")).toMatchObject({ code: 0 });
  expect(project.has("ran")).toBe(false);
  expect(JSON.parse((await project.cli("status", "--json")).stdout)).toMatchObject({ open_count: 0 });
});

it("lets the agent neither finish a step nor weaken, drop or bring in a check", async () => {
  const project = await runnable(
    planOf(3),
    `1.1) tk todo done 1 2>>~/said; tk call task_list '{"action":"advance"}' >>~/said
          env -u TASKKEEL_RUN node "$CLI" call task_list '{"action":"edit","todos":[{"id":1,"check":"true"}]}' >>~/said
          sed -i 's/\\[ \\]/[x]/; s/test -f 1.txt/true/; /T003/d; s/(check: .test -f 2.txt.)//' ~/"my project/PLAN.md"
          echo '- [ ] T004 Extra (check: \`touch smuggled\`)' >>~/"my project/PLAN.md" ;;
     2.*) ;;`,
  );
  const ended = await project.run("--attempts", "1");
  expect(readFile(project.home, "said").match(/`taskkeel run` is working/g)).toHaveLength(3);
  expect(ended).toMatchObject({ code: 1, steps: { blocked: [1, 2], verified: [3], needs_consent: [4] } });
  expect(project.has("smuggled")).toBe(false);
  expect(readFile(project.cwd, "PLAN.md")).not.toContain("[x]");
});

it("takes a person's edits at the next step", async () => {
  const project = await runnable(planOf(4), "1.1) await go; touch 1.txt ;; 3.1) touch 3.txt; await on ;;");
  const { ended } = project.start();
  await project.reaches("prompt-1.1");
  for (const edit of [
    ["skip", "2"],
    ["edit", "4", "Make it of oak"],
    ["edit", "4", "--check", "touch changed"],
  ])
    expect(await project.cli("todo", ...edit)).toMatchObject({ code: 0 });
  project.release("go");
  await project.reaches("prompt-3.1");
  await project.cli("todo", "block", "3", "not yet");
  project.release("on");

  expect(await ended).toMatchObject({ code: 1, steps: { verified: [1], blocked: [3], needs_consent: [4] } });
  expect([project.has("3.txt"), project.has("changed")]).toEqual([false, false]);
  expect(await project.run()).toMatchObject({ steps: { verified: [1, 4] } });
  expect(project.prompt("4.1")).toContain("Make it of oak");
});

it("treats a commit hook's objection as a failed attempt", async () => {
  const project = await runnable(planOf(1), "1.1) touch 1.txt untidy ;; 1.2) rm untidy ;;");
  const hook = "#!/bin/sh\nif [ -e untidy ]; then echo Tidy up; exit 1; fi\n";
  writeFileSync(join(project.cwd, ".git/hooks/pre-commit"), hook, { mode: 0o755 });
  expect(await project.run("--commit")).toMatchObject({ code: 0 });
  expect(project.prompt("1.2")).toMatch(/git refused the commit.*Tidy up/s);
  expect(await project.subjects()).toEqual(["Make part 1"]);
});

it("keeps each attempt's log, bounded and masked, and notifies once at the end", async () => {
  const project = await runnable(planOf(1), "1.1) touch half; seq 200000; echo API_TOKEN=hunter2hunter2 ;;");
  const command = ["sh", "-c", 'echo "$TASKKEEL_EVENT $TASKKEEL_MESSAGE" >>notified'];
  writeFiles(project.home, { ".config/taskkeel/config.yaml": JSON.stringify({ notify: { command } }) });
  const ended = await project.run();
  const [{ logs }] = ended.of("run_started");
  const [journal = "", ...attempts] = readdirSync(logs);
  expect(attempts).toEqual(["step-1-attempt-1.log", "step-1-attempt-2.log"]);
  expect(readFile(logs, journal)).toMatch(/^\{"task_id":.*"process":.*"attempt_failed".*"step_ended".*"run_ended"/s);
  expect(readFile(logs, journal)).not.toContain("hunter2");
  expect(statSync(join(logs, "step-1-attempt-1.log")).size).toBeLessThan(100_000);
  expect(readFile(logs, "step-1-attempt-1.log")).toContain("200000\nAPI_TOKEN=***");
  expect(JSON.stringify(ended.of("agent_active"))).not.toContain("hunter2");
  expect(readFile(project.home, "notified")).toBe("finished Pier · 1 verified\n");
  expect(existsSync(join(project.cwd, "notified"))).toBe(false);
});

it("leaves a step that is new in the plan file for the next run", async () => {
  const project = await runnable(
    planOf(1),
    `1.1) touch 1.txt; echo "- [ ] T002 Follow up" >>~/"my project/PLAN.md" ;;`,
  );
  expect(await project.run()).toMatchObject({ code: 1, steps: { verified: [1], needs_consent: [2] } });
  expect(await project.run()).toMatchObject({ steps: { verified: [1], claimed: [2] } });
});
