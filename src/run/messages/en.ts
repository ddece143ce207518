import { englishList as list } from "../../messages/list.js";
import { clockDuration } from "../../text/duration.js";

const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

export const en = {
  duration: clockDuration,
  prompt: {
    step: (step: string): string => `Do this one step now, and no other: ${step}`,
    check:
      "When you stop, this check is run, and it alone decides whether the step is done. Do not weaken it or what it tests.",
    noCheck: "The step has no check, so make sure yourself that it is done.",
    failed: (reason: string): string => `The last attempt failed: ${reason}. Look at the files as they are now.`,
    rules:
      "Nobody is there to answer questions. Do not commit, tick the plan or change the task: that is done for you. If the step cannot be done, say why and stop.",
    notes: (slug: string): string =>
      `If you have task_note, leave what later steps must know there (workspace_slug: ${slug}).`,
  },
  failure: {
    checkFailed: "the check failed",
    checkTimedOut: (time: string): string => `the check did not end within ${time}`,
    agentFailed: "the agent ended with an error",
    agentTimedOut: (time: string): string => `the agent did not end within ${time}`,
    agentDenied: "the agent was refused a tool, and changed nothing",
    afterMerge: (reason: string): string => `after the merge with other steps' work, ${reason}`,
    conflict: "its changes conflicted with another step's, and have to be made again on the new code",
    commitFailed: "git refused the commit",
  },
  blocked: (cause: string, attempts: number, output: string, reply: string): string =>
    `After ${count(attempts, "attempt")}, ${cause}${output ? `: ${output}` : ""}${reply ? ` — the agent said: ${reply}` : ""}`,
  log: (prompt: string, agent: string, failure: string): string =>
    `== Prompt\n${prompt}\n== Agent\n${agent}${failure ? `\n== Failure\n${failure}\n` : ""}`,
  commit: {
    body: (step: string, task: string, check?: string): string =>
      `Step ${step} of ${task}.\n${check ? `Verified by: ${check}` : "Claimed: it has no check."}`,
    setAside: (step: string): string => `Take back the unfinished work on step ${step}`,
  },
  refusal: {
    planOrTask: "Name a plan file or --task, not both.",
    onePlan: "Name at most one plan file. The agent's own arguments go after --.",
    nameAnAgent: (found: readonly string[], known: readonly string[]): string =>
      `Name an agent with --agent: ${found.length > 1 ? `${list(found)} are installed` : `one of ${list(known)}, or a command`}.`,
    notInstalled: (name: string): string => `${name} is not on the PATH.`,
    mustBeDuration: (flag: string, given: string): string =>
      `${flag} must be a time such as 90s, 30m or 8h, of at most 500h, not "${given}".`,
    mustBeAmount: (given: string): string => `--max-cost must be a number of US dollars above 0, not "${given}".`,
    tooManyJobs: (max: number): string => `--jobs must be at most ${max}.`,
    checkHidesFailure: "--check must be a command that can fail. Join its parts with &&.",
    otherRun: (pid: string): string =>
      `Another run is at work in this checkout (process ${pid}). Use --jobs to do steps side by side.`,
    needsGit: "--commit and --jobs need a git repository.",
    needsCommit: "--jobs needs a repository with at least one commit.",
    uncommitted: (files: readonly string[]): string =>
      `--commit would sweep in changes that were there before. Commit or stash them first: ${list(files.slice(0, 10))}${files.length > 10 ? ", …" : ""}`,
    setupFailed: (output: string): string => `--setup failed in a new worktree:\n${output}`,
  },
  proposal: {
    heading: (title: string, steps: number, agent: string): string =>
      `${title}: ${count(steps, "step")} to do with ${agent}`,
    checks: (folder: string): string => `These checks will be run in ${folder}:`,
    fallback: "any other",
    unchecked: (ids: readonly string[]): string =>
      `No check that can fail, so they can only be claimed: ${list(ids)}. --check gives one to steps that have none.`,
    bounds: (attempts: number, step: string, total: string, cost?: number): string =>
      `At most ${count(attempts, "attempt")} a step, ${step} an attempt and ${total}${cost ? ` or $${cost}` : ""} in all.`,
    resumed: (files: readonly string[]): string =>
      `Changes to these files count as the interrupted step's: ${list(files)}`,
    exposed: (files: readonly string[]): string =>
      `The agent can overwrite your uncommitted changes, and \`taskkeel rewind <step>\` would bring them back: ${list(files)}`,
    permissions: (hint: string): string =>
      `The agent has only the permissions that its own settings give. To let it edit files, add: -- ${hint}`,
    noGit: "This is no git checkout, so the changes of a blocked step stay where they are.",
    confirm: "Start?",
    dryRun: "Nothing was run.",
  },
  progress: {
    logs: (folder: string): string => `Logs: ${folder}`,
    attempt: (attempt: number): string => (attempt === 1 ? "started" : `attempt ${attempt}`),
    failed: "failed",
    rateLimited: (time: string): string => `the agent cannot work now, waiting until ${time}`,
    conflict: "conflict, redoing",
    outcomes: {
      verified: "verified",
      passing: "passing",
      claimed: "claimed",
      blocked: "blocked",
      withdrawn: "withdrawn",
      needs_consent: "needs consent",
      interrupted: "left open",
    },
    setAside: (patch: string): string => `Its changes were set aside. To get them back: git apply ${patch}`,
    recovered: (patch: string): string => `Unfinished work was saved. To get it back: git apply ${patch}`,
    waitingForOthers: "Waiting for the steps that other workers hold.",
    rechecking: "checking again",
    broken: "now fails",
    stopping: "Stopping the agent…",
  },
  notice: { finished: "run finished", waiting: "run left steps for you", failed: "run failed" },
  summary: {
    outcomes: {
      verified: "verified",
      claimed: "only claimed",
      failing: "failing now",
      blocked: "blocked",
      needs_consent: "new or changed since you agreed",
      not_started: "still to do",
    },
    nothing: "Nothing was left to do.",
    cost: (usd: string): string => `The agent reported a cost of $${usd}.`,
    stopped: {
      interrupted: "Interrupted.",
      time: "Stopped: --max-time is used up.",
      cost: "Stopped: --max-cost is used up.",
      no_progress: "Stopped: three steps in a row were blocked without progress.",
      plan_mode: "Stopped: Plan mode was switched on.",
      branch: "Stopped: the checkout has left its branch. Switch back first, unless the run is to go on here.",
      login: "Stopped: the agent could not log in.",
      permission: "Stopped: the agent was refused the tools that it needs.",
      outage: "Stopped: the agent cannot work for now. That counts against no step.",
      no_agent: "Stopped: the agent could not be started.",
    },
    goOn: "Run the same command again to go on.",
    unblock: (id: number): string => `To have a blocked step tried again: taskkeel todo edit ${id} --status pending`,
  },
};
