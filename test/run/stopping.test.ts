import { expect, it } from "vitest";
import { run } from "../support/run.js";
import { planOf, runnable } from "../support/runner.js";
import { readFile } from "../support/scratch.js";

/** An agent that does half of its step, and starts a child in a session of its own, which ignores SIGTERM. */
const HANGS = `2.1) touch half.txt
  node -e 'child_process.spawn("node", ["-e", process.argv[1]], { detached: true, stdio: "ignore" })' \\
    'process.on("SIGTERM", () => {}); fs.writeFileSync(os.homedir() + "/child", String(process.pid)); setTimeout(() => {}, 1e5)' ;;`;

async function isAlive(pid: string) {
  const { stdout } = await run("sh", ["-c", 'cat "/proc/$1/stat" 2>/dev/null || ps -o stat= -p "$1"', "sh", pid]);
  return stdout !== "" && !/(^|\) )Z/.test(stdout);
}

it.each([
  ["SIGINT", 130],
  ["SIGKILL", null],
] as const)("ends the agent's children on %s, and goes on when it is run again", async (signal, code) => {
  const project = await runnable(planOf(3), HANGS);
  const { child, ended } = project.start("--commit");
  await project.reaches("child");
  expect(await project.run()).toMatchObject({ code: 2, error: expect.stringContaining("Another run") });
  child.kill(signal);
  expect(await ended).toMatchObject({ code });
  await expect.poll(() => isAlive(readFile(project.home, "child")), { timeout: 30_000 }).toBe(false);

  expect(await project.run("--commit")).toMatchObject({ code: 0, steps: { verified: [1, 2, 3] } });
  expect(project.attempts()).toEqual(["1.1", "2.1", "2.2", "3.1"]);
  expect(await project.git("show", "--name-only", "--format=%s", "HEAD~1")).toBe(
    "Make part 2\n\n2.txt\nPLAN.md\nhalf.txt\n",
  );
});

it("waits out a rate limit, and stops at a failed login, using no attempt for either", async () => {
  const project = await runnable(
    planOf(2),
    `1.1) echo "429 Too Many Requests, retry after 1s" >&2; exit 1 ;;
     2.1) echo "Not logged in. Please run /login"; exit 1 ;;`,
  );
  const ended = await project.run("--attempts", "1");
  expect(ended).toMatchObject({ code: 2, stopped: { reason: "login" }, steps: { verified: [1], not_started: [2] } });
  expect(ended.of("rate_limited")).toHaveLength(1);
  expect(ended.of("attempt_failed")).toEqual([]);
});

it("stops when three steps in a row get nowhere", async () => {
  const project = await runnable(planOf(5), "*.*) ;;");
  expect(await project.run("--attempts", "1")).toMatchObject({
    code: 1,
    stopped: { reason: "no_progress" },
    steps: { blocked: [1, 2, 3], not_started: [4, 5] },
  });
});

it("bounds the agent, the check and the whole run", async () => {
  const project = await runnable(planOf(3, { 2: " (check: `sleep 100`)" }), "1.*|3.*) sleep 100 ;;");
  await project.cli("import", "PLAN.md");
  await project.cli("todo", "block", "3", "later");
  const ended = await project.run("--attempts", "1", "--step-timeout", "1s", "--check-timeout", "1s");
  expect(ended.of("attempt_failed").map(({ reason }) => reason)).toEqual([
    "the agent did not end within 1s",
    "the check did not end within 1s",
  ]);
  await project.cli("todo", "edit", "3", "--status", "pending");
  expect(await project.run("--max-time", "1s")).toMatchObject({
    code: 1,
    stopped: { reason: "time" },
    steps: { not_started: [3] },
  });
});

it("names the cause when it cannot run", async () => {
  const project = await runnable(planOf(1));
  const cases = [
    [["PLAN.md"], "Name an agent"],
    [["PLAN.md", "--agent", "claude"], "claude is not on the PATH"],
    [["PLAN.md", "--agent", "no-such-agent"], "could not be started"],
    [["NONE.md", "--agent", "true"], "NONE.md"],
    [["PLAN.md", "--agent", "true", "--max-time", "soon"], "--max-time must be a time"],
    [["PLAN.md", "--agent", "true", "--check", "npm test || true"], "can fail"],
    [["--atempts", "2"], "unknown option"],
  ] as const;
  for (const [args, cause] of cases) {
    const { code, stdout, stderr } = await project.cli("run", "--yes", ...args);
    expect({ code, printed: stdout + stderr }).toEqual({ code: 2, printed: expect.stringContaining(cause) });
  }
});
