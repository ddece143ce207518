import { type Language, englishList as list } from "../../messages/language.js";
import { clockDuration } from "../../text/time.js";
import type { Done } from "../rules/outcome.js";

const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;
const some = (names: readonly string[]): string => names.slice(0, 10).join(", ") + (names.length > 10 ? ", …" : "");

export const en = {
  language: "en" as Language,
  duration: clockDuration,
  prompt: {
    step: (step: string): string => `Do this one step now, and no other: ${step}`,
    piece: (title: string): string => `Do these steps now, in order, and no others: ${title}`,
    said: (step: string): string => `The agent on step ${step} ended with:`,
    check:
      "When you stop, this check is run, and has to pass. Do not weaken it or what it tests. Where it passes already, add a test that fails without your work.",
    missingPackages: (names: readonly string[]): string =>
      `Other steps installed packages that this copy lacks, so install the project's dependencies first: ${some(names)}`,
    noCheck: "The step has no check, so make sure yourself that it is done.",
    failed: (reason: string): string => `The last attempt failed: ${reason}. Look at the files as they are now.`,
    rules:
      "Nobody is there to answer questions. Work only in the current folder. Do not commit, tick the plan or change the task: that is done for you.",
    subject:
      "In your last message, give the commit's subject in this repository's style, on a line `COMMIT: <subject>`.",
    ending:
      "Your last message goes to the agents of later steps. End it with the line `DONE`, or else with `CANNOT, because <reason>`. If the check is wrong, that is such a reason.",
    notes: (slug: string): string =>
      `If you have task_note, leave what later steps must know there (workspace_slug: ${slug}).`,
  },
  failure: {
    checkFailed: "the check failed",
    checkTimedOut: (time: string): string => `the check did not end within ${time}`,
    agentCutOff: "the agent was cut off",
    agentTimedOut: (time: string): string => `the agent did not end within ${time}`,
    agentKilled: (signal: string): string => `the agent was killed by ${signal}`,
    agentEnded: (code?: number): string => `the agent ended ${code ? `with exit code ${code}` : "and gave no reason"}`,
    agentDenied: "the agent was refused a tool, and changed nothing",
    agentGaveUp: "the agent could not do it",
    agentAsked: "the agent asked a question, which nobody is there to answer",
    nothingChanged: "the agent changed nothing, and did not say that the step is done",
    leftHistory: "the agent checked out other commits, so its changes were taken back",
    deletedUsersFiles: (files: readonly string[]): string =>
      `the agent deleted files with uncommitted work of the user's, which were put back: ${list(files.slice(0, 10))}`,
    afterMerge: (reason: string): string => `after the merge with what else has changed, ${reason}`,
    conflict: "its changes conflicted with newer ones, and have to be made again on the new code",
    commitFailed: "git refused the commit",
  },
  blocked: (cause: string, attempts: number, output: string, reply: string): string =>
    `After ${count(attempts, "attempt")}, ${cause.charAt(0).toLowerCase()}${cause.slice(1).replace(/\.$/, "")}${output ? `: ${output}` : ""}${reply ? ` — the agent said: ${reply}` : ""}`,
  log: (prompt: string, agent: string, failure: string): string =>
    `== Prompt\n${prompt}\n== Agent\n${agent}${failure ? `\n== Failure\n${failure}\n` : ""}`,
  commit: {
    body: (step: string, task: string, outcome: Done, check = ""): string =>
      `Step ${step} of ${task}.\n${{ verified: `Verified by: ${check}`, passing: `Passing: ${check}`, claimed: "Claimed: no check shows it." }[outcome]}`,
    refused: (output: string): string =>
      `Its changes are in your files, uncommitted, because git refused the commit:\n${output}`,
    entangled:
      "Its changes are in your files, uncommitted, because they cannot be committed apart from uncommitted work.",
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
    needsCommit: "--commit needs a repository with at least one commit.",
    setupFailed: (output: string): string => `--setup failed in a new copy:\n${output}`,
  },
  proposal: {
    heading: (title: string, steps: number, agent: string): string =>
      `${title}: ${count(steps, "step")} to do with ${agent}`,
    checks: (folder: string, inCopy: boolean): string =>
      `These checks will be run in ${inCopy ? "a copy of " : ""}${folder}:`,
    pieces: (agents: number): string =>
      `${count(agents, "agent")} will be started. These steps go to one agent together:`,
    fallback: "any other",
    unchecked: (ids: readonly string[]): string =>
      `No check that can fail, so they can only be claimed: ${list(ids)}. --check gives one to steps that have none.`,
    bounds: (attempts: number, step: string, total: string, cost?: number): string =>
      `At most ${count(attempts, "attempt")} a step, ${step} an attempt and ${total}${cost ? ` or $${cost}` : ""} in all.`,
    permissions: (hint: string): string =>
      `The agent has only the permissions that its own settings give. To let it edit files, add: -- ${hint}`,
    noGit: "This is no git checkout, so the agent works in your own files, and nothing that it does is taken back.",
    confirm: "Start?",
    dryRun: "Nothing was run.",
  },
  outcomes: {
    verified: "verified",
    passing: "passing",
    claimed: "only claimed",
    failing: "failing now",
    blocked: "blocked",
    needs_consent: "new or changed since you agreed",
    not_started: "still to do",
    withdrawn: "withdrawn",
    interrupted: "left open",
  },
  progress: {
    logs: (folder: string): string => `Logs: ${folder}`,
    attempt: (attempt: number): string => (attempt === 1 ? "started" : `attempt ${attempt}`),
    failed: "failed",
    rateLimited: (time: string): string => `the agent cannot work now, waiting until ${time}`,
    conflict: "conflict, redoing",
    setAside: (patch: string): string => `Its changes were set aside. To get them back: git apply ${patch}`,
    kept: (patch: string): string => `Unfinished work was saved, and the step will go on with it: ${patch}`,
    editedTests: (files: readonly string[]): string =>
      `It edited tests that fail as they were. Read them: ${list(files)}`,
    recovered: (patch: string): string => `Unfinished work was saved. To get it back: git apply ${patch}`,
    waitingForOthers: "Waiting for the steps that other workers hold.",
    rechecking: "checking again",
    broken: "now fails",
    stopping: "Stopping the agent…",
  },
  notice: { finished: "run finished", waiting: "run left steps for you", failed: "run failed" },
  summary: {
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
    missingPackages: (names: readonly string[]): string =>
      `Steps installed packages in their copies only. Install your project's dependencies before you test or verify: ${some(names)}`,
    goOn: "Run the same command again to go on.",
    unblock: (id: number): string => `To have a blocked step tried again: taskkeel todo edit ${id} --status pending`,
  },
};
