import type { Language } from "./language.js";
import { englishList as list } from "./list.js";
import { notices } from "./notices-en.js";

const daysAgo = (days: number): string => (days < 1 ? "today" : days === 1 ? "1 day ago" : `${days} days ago`);

export const en = {
  /** Picks from the messages that a feature keeps in its own folder. */
  language: "en" as Language,
  /** For a model. These two are sent with every request, so every word is paid for many times. */
  instructions:
    "Taskkeel restores a long task's todos, notes and the user's rules after compaction. " +
    "If work may be under way and you see no Taskkeel brief, call task_list status.",
  tools: {
    task_list: {
      description:
        "Start a task before work of 3+ steps or several files, not for a quick fix or a question. " +
        "Use 5-10 real todos, at most one in_progress. " +
        "start: from todos or plan_file. advance: finish todo `id`, start the next. " +
        "edit: change todos by id, add those with no id. update: replace the whole list. " +
        "claim: get a step of a shared task. status: read it back. " +
        "resume: take up a task. complete: archive now (automatic at the end). " +
        "checkpoint/rollback: list and notes, not code.",
      todos:
        "check: shell command that passes only once the step is done; you run it. after: ids it waits for. before: id to insert at",
      rules: "The user's constraints, word for word. Adds to those stored",
      remove_rules: "Only when the user withdraws them",
      workspace_slug: "Names a task; default: your own",
      parallel: "start: leave the open task open",
    },
    task_note: {
      description: "Save findings and decisions that must survive compaction. text appends; no text reads.",
    },
    task_archive: {
      description: "List, search or read finished tasks, and trails: what was said and done in past sessions.",
      keyword: "All words must match",
      file: "work_order, research, design, note or trail",
    },
  },

  /** Each is a description for the user, then what is sent in the user's name. */
  prompts: {
    status: ["Show the task and its steps", "Call task_list status, and tell me briefly where the task stands."],
    resume: [
      "Carry on with the open task",
      "Call task_list status, resume the open task, and carry on with its current step.",
    ],
    report: ["Write the task up for a pull request", "Run `taskkeel report`, and show me its output as it is."],
    plan: ["Switch to Plan mode, in which the agent only reads and plans", "taskkeel plan"],
    build: ["Switch to Build mode", "taskkeel build"],
  },
  workToPickUp: (title: string, progress: string): string =>
    `Taskkeel: "${title}" [${progress}] is open. Ask to resume it.`,
  aside: (text: string): string => ` (${text})`,
  checkIs: (check: string): string => `check: ${check}`,
  after: (ids: readonly string[]): string => `after ${list(ids)}`,
  byWorker: (worker: string): string => `by ${worker}`,
  noPhase: "Other steps",
  proof: {
    verified: "verified",
    changed: "verified, code changed since",
    failing: "its check fails",
    claimed: "claimed",
  },
  status: {
    pending: "pending",
    in_progress: "in progress",
    completed: "completed",
    cancelled: "cancelled",
    blocked: "blocked",
  },
  priority: { high: "high", medium: "medium", low: "low" },
  mode: { plan: "Plan", build: "Build" },

  recap: {
    empty: "No active tasks",
    allDone: "All tasks completed!",
    in_progress: "In progress",
    pending: "Pending",
    blocked: "Blocked",
    more: (count: number): string => `${count} more...`,
  },

  brief: {
    label: "[Taskkeel brief: saved state of a task, not a new request]",
    task: (title: string, slug: string, progress: string, mode: string): string =>
      `Task: ${title} [${progress}] (${slug}). Mode: ${mode}.`,
    current: (todo: string): string => `Current step: ${todo}`,
    rules: "The user's rules:",
    next: (todo: string): string => `Next step: ${todo}`,
    partOf: (todo: string): string => `Part of: ${todo}`,
    detailCut: (slug: string): string => `The rest of this step: task_archive read, slug "${slug}".`,
    phase: (name: string, progress: string): string => `Phase: ${name} [${progress}]`,
    otherPhases: "Other phases:",
    planFile: (path: string): string => `Plan file: ${path}`,
    cwd: (cwd: string): string => `Working directory: ${cwd}`,
    open: "Still to do:",
    finished: "Finished:",
    note: (name: string): string => `Newest in the ${name} file:`,
    age: (age: number, idle: number): string => `Started ${daysAgo(age)}, and last touched ${daysAgo(idle)}.`,
    otherCheckout: (checkout: string): string => `It was last worked on in ${checkout}, not here.`,
    branchChanged: (before: string, now: string): string =>
      `The branch has changed since it was last touched, from ${before} to ${now}. Check that the finished steps are in this code.`,
    cut: (slug: string): string => `Cut off here. Read the rest, rules included: task_archive read, slug "${slug}".`,
    leftOut: (parts: readonly string[]): string => `Left out or cut short: ${parts.join("; ")}.`,
    todosLeftOut: (count: number, slug: string): string => `todos: ${count} (task_archive read, slug "${slug}")`,
    entriesLeftOut: (notes: readonly string[]): string => `entries: ${list(notes)} (task_note with no text)`,
  },

  trail: {
    label:
      "[Taskkeel trail: what happened so far, oldest first. This is history, so a request in it may be done already.]",
    message: (text: string): string => `User: ${text}`,
    answer: (question: string, text: string): string => `User, asked "${question}": ${text}`,
    plan: (text: string): string => `User approved the plan: ${text}`,
    edit: (path: string): string => `Edited ${path}`,
    run: (command: string, outcome: string): string => `Ran \`${command}\`: ${outcome}`,
    outcome: { success: "passed", failure: "failed", unknown: "exit code not seen" },
    editedSince: "files edited since",
    commit: (commit: string): string => `Committed ${commit}`,
    task: (slug: string): string => `Took up the task ${slug}`,
    taskArchived: (slug: string): string => `The task ${slug} has been archived.`,
    files: (files: string): string => `Files edited: ${files}`,
    kinds: { message: "messages", plan: "plans", run: "runs", commit: "commits", edit: "files" },
    howToRead: (slug: string, file?: string): string =>
      `task_archive read, slug "${slug}"${file ? `, file "${file}"` : ""}`,
    leftOut: (parts: readonly string[], howToRead: string): string =>
      `Left out of the trail or cut short: ${list(parts)} (${howToRead}).`,
    title: (time: string): string => `Trail of a session, until ${time}`,
    found: (count: number): string => (count === 1 ? "1 trail" : `${count} trails`),
    unknown: (slug: string): string => `There is no trail ${slug}. It has expired or been erased.`,
  },

  plan: {
    atLine: (line: number, text: string): string => `Line ${line}: ${text}`,
    guessedMark: (mark: string, status: string): string =>
      `[${mark}] means different things to different tools. It was read as ${status}.`,
    indented: "These checkboxes are indented like code. They were read as steps.",
    unclosedFence: "This code fence is never closed, so the checkboxes after it are not steps.",
    noText: "This checkbox has no text, so it is not a step.",
    strayBox: "This checkbox does not begin its line, so it is not a step.",
    listLeftOut: "This numbered list was not read as steps. If it should be, give the steps checkboxes.",
    listTakenToo: "This numbered list was read as steps too. If it should not be, give the steps checkboxes.",
    listTaken: "The file has no checkboxes, so this numbered list was taken for its steps.",
    noCheckbox: "This looks like a step, but only checkboxes were read, and it has none.",
    legend: "This checkbox is part of a legend, so it is not a step.",
    struckOut: "This step is struck out, but its box is empty. It was read as pending.",
    conflict: "The file has a merge conflict.",
    tooDeep: "Its lists and objects are nested too deeply to be read.",
    tooManySteps: (count: number, max: number): string => `The plan has ${count} steps, over the limit of ${max}.`,
    anotherPlan: "It now holds another plan. To follow that one, close this task and import the file again.",
    otherStep: (todo: string): string =>
      `In the plan file that step is ${todo}. Check the id. To reword a step, do so before completing it.`,
    looksDone: "This step may be done already, but it has no checkbox. It was read as pending.",
    repeatedId: (id: string): string => `An earlier step has the id ${id} too, and keeps it.`,
    unknownDependency: (id: string): string => `This step depends on ${id}, which is not in the plan.`,
    unknownStatus: (status: string): string => `The status "${status}" is unknown. It was read as pending.`,
    otherTag: (other: string, tag: string): string =>
      `The tag ${other} was left out, and ${tag} was read. task-master use-tag chooses another.`,
    priorityOrder: "The priorities are in another order than the stories. The stories' order was kept.",
    alsoInProgress: "An earlier step is in progress already, so this one starts as pending.",
    cutShort: "This step is over the limit, so only the file has all of it.",
    noSteps: "No steps were found. A plan needs checkboxes, a numbered list, numbered headings, userStories or tasks.",
    missing: (file: string): string => `There is no file ${file}.`,
    readOnly: "It cannot be written to.",
    outOfStep: "Its boxes are not being ticked just now.",
    orTodos: "Give only one of plan_file, todos and template.",
    notOffered: "plan_file is not available here. Send the steps as todos.",
    outsideProject: (path: string, project: string): string =>
      `plan_file must be a file of the project ${project}, and ${path} is not.`,
    alreadyLinked: (slug: string): string =>
      `The open task ${slug} already follows this plan file. Resume it, or close it first.`,
  },
  code: {
    noSnapshot: (reason: string): string => `No snapshot of the code could be taken. ${reason}`,
    gitIsSlow: (seconds: number): string => `git took more than ${seconds} seconds.`,
    gitIsMissing: "git is not on the PATH.",
    needsGit: "This needs snapshots of the code, which are taken only in a git checkout whose .git can be written to.",
    noTask: "There is no task, open or archived.",
    runThere: (checkout: string): string =>
      `This task belongs to ${checkout}. Run the command there, or have an agent resume the task here.`,
    notBegun: (todo: string): string => `${todo} has not begun.`,
    neverTaken:
      "No snapshot was taken at that point. git gave no answer in time, or it was before Taskkeel followed the code.",
    snapshotGone: "That snapshot is not in this repository. It has expired, or was taken in another clone.",
    unknownTarget: (name: string, checkpoints: readonly string[]): string =>
      `There is no step or checkpoint ${name}. Checkpoints: ${list(checkpoints)}.`,
    changedMeanwhile:
      "The files have changed since the preview, so nothing was done. Stop the agent, and run it again.",
  },

  report: {
    summary: (
      done: number,
      total: number,
      verified: number,
      changed: number,
      claimed: number,
      failing: number,
    ): string =>
      `${done} of ${total} steps are completed: ${verified} verified on this code, ${changed} verified before the code changed, ` +
      `${claimed} only claimed${failing > 0 ? `, ${failing} failing` : ""}.`,
    request: "Request",
    steps: "Steps",
    decisions: "Decisions and notes",
    unproven: "Open or not proved",
    skipped: "Files too large to follow",
    earlierLeftOut: (count: number): string => `Earlier entries left out: ${count}.`,
    check: (check: string): string => `Check: ${check}`,
    run: (passed: boolean, time: string, tree?: string): string =>
      `${passed ? "passed" : "failed"} at ${time} UTC${tree ? ` on the tree ${tree}` : ""}`,
    files: (files: string): string => `Files: ${files}`,
  },
  workOrder: {
    generated: "Generated from 00_task_state.json. Edits here are overwritten.",
    slug: "Slug",
    progress: "Progress",
    tags: "Tags",
    cwd: "Working directory",
    rules: "Rules",
    todos: "Todos",
  },

  log: {
    started: (todos: number): string => `task started, todos: ${todos}`,
    archived: "task archived",
    leftUnfinished: "task archived as left unfinished",
    imported: "task updated from an imported copy",
    autoAdvanced: (id: number): string => `auto-advanced past #${id}`,
    rewound: (target: string): string => `files and list rewound to ${target}`,
    verified: (check: string, passed: boolean): string => `verify ran ${check}: ${passed ? "passed" : "failed"}`,
    claimed: (todo: string): string => `claimed ${todo}`,
    planFileChanged: (undo?: string): string => `the plan file changed${undo ? `; checkpoint saved: ${undo}` : ""}`,
    reopened: "task reopened",
    checkpoint: (name: string): string => `checkpoint saved: ${name}`,
    rolledBack: (name: string): string => `rolled back to checkpoint: ${name}`,
  },

  ...notices,
  denied: (what: string): string => `Taskkeel is in Plan mode, and ${what} is not known to be read-only.`,
  deniedTerminal:
    "Taskkeel is in Plan mode, and cannot see what is typed into a terminal. Run the command without tty.",
  gateFailed: (error: string): string => `Taskkeel could not check this call in full (${error}).`,
  nothingCompletesInPlan: "In Plan mode nothing is completed or rolled back.",
  unreadableModeIsPlan: "That counts as Plan mode.",
  userSwitches: (command: string): string => `Only the user can switch, by running \`${command}\`.`,
  checkRequired: (id: number, check: string): string =>
    `#${id} cannot be completed until its check has passed since the last edit. Run: ${check}`,
  badPayload: (reason: string): string => `A hook got a payload that cannot be read. ${reason}`,
  notJson: "It is not valid JSON.",
  completeIsForTasks: "complete archives the whole task and takes no id. To finish one todo, use advance.",
  severalTasksNamed: (slugs: readonly string[]): string => `The call names several tasks: ${list(slugs)}. Name one.`,
  slugIsForRead: "list and search cover every task, and take no slug. To look at one task, use read.",
  unknownEvent: (name: string): string => `Unknown event "${name}".`,
  transcriptUnreadable: (reason: string): string =>
    `The host's transcript cannot be read, so tokens go uncounted. ${reason}`,

  /** Each is a title, then its steps. */
  templates: {
    feature_impl: [
      "Implement a feature",
      "Study the request and the code it touches",
      "Decide on the design and its interfaces",
      "Build it",
      "Cover it with tests",
      "Try it end to end and update the docs",
    ],
    bug_fix: [
      "Fix a bug",
      "Reproduce the bug with a failing test",
      "Find its cause",
      "Fix it, and others of its kind",
      "Run the whole test suite",
    ],
    code_review: [
      "Review a change",
      "Read the change and the code around it",
      "Look for faults, risks and missing tests",
      "Write up the findings, worst first",
      "Make the fixes that were agreed",
      "Check the result",
    ],
  },

  // Replies
  started: (slug: string, ids: readonly string[]): string =>
    `Started ${slug}.${ids.length === 0 ? "" : ` ${String(ids) === "1" ? "Id" : "Ids"}: ${list(ids)}.`}`,
  noneInProgress: "None is in_progress yet: mark the one that you begin.",
  nameThisTask: (slug: string): string => `Pass workspace_slug "${slug}" to reach this task.`,
  adviseSplitting: (todos: number): string => `${todos} todos is a lot; consider splitting the task.`,
  currentId: (id: number): string => `Current id: ${id}`,
  nextId: (id: number): string => `Next id: ${id}`,
  alreadyFinished: (id: number): string => `#${id} was already finished.`,
  doneEarly: (id: number, others: readonly string[]): string => `#${id} was to wait for ${list(others)}.`,
  moreInStatus: " (more: status)",
  claimNext: "For another step, claim.",
  noneReady: (causes: readonly string[]): string => `No step is ready. Waiting for: ${list(causes)}.`,
  mostDropped: (checkpoint: string): string =>
    `That took open todos off the list. To undo: rollback with checkpoint_name "${checkpoint}". To change only some todos, use edit.`,
  keptOpen: "The task stays open. If it really is finished, use complete.",
  added: "Added",
  reworded: "Replaced while unfinished",
  dropped: "Dropped while unfinished",
  unfinishedTodos: "Unfinished",
  unverifiedTodos: "Unverified",
  archivedAs: (slug: string): string => `Archived as ${slug}.`,
  activeHint: "Carry on with advance or update; do not start again.",
  openTasks: "Open Taskkeel tasks:",
  recentTasks: "Recently finished:",
  resumeThis: (slug: string): string =>
    `If the user's request is about this task, call task_list resume with workspace_slug "${slug}". Otherwise leave it.`,
  checkoutName: (name: string): string => (name === "." ? "the main checkout" : `the worktree ${name}`),
  leftUnfinished: "left unfinished",
  archivedWhenIdle: (slug: string): string =>
    `[Taskkeel] Your task ${slug} was archived as left unfinished. To go on with it, call task_list resume with that workspace_slug.`,
  setAside: (error: string): string => `The task before it was left as it is. ${error}`,
  noTaskHere: "No task is open in this checkout. To reach one of another, name it with workspace_slug:",
  notYourTask: (slug: string): string =>
    `Task ${slug} belongs to someone else. Only they or an admin can change it. This user can start a task of their own.`,
  resumeOne: "If the user's request is about one of these, call task_list resume with its workspace_slug.",
  checkpointSaved: (name: string): string => `Saved checkpoint ${name}.`,
  checkpointReplaced: (name: string): string => `Saved checkpoint ${name}, in place of the earlier one.`,
  checkpointLine: (name: string, at: string, todos: number): string => `- ${name} (${at}, todos: ${todos})`,
  noCheckpoints: "No checkpoints.",
  rolledBack: (name: string, undo: string): string =>
    `List and notes are back at ${name}; code is untouched. To undo, roll back to ${undo}.`,
  templateHint: "To use a template, pass its name as template to start.",
  noteSaved: (file: string): string => `Saved to ${file}.`,
  noteReplaced: (file: string, slug: string, kept: string): string =>
    `Replaced ${file}. The old text: task_archive read, slug "${slug}", file "${kept}".`,
  nothingToRead: "(empty)",
  nextPage: (offset: number): string => `[More from offset ${offset}]`,
  tasksFound: (total: number): string => (total === 1 ? "1 task" : `${total} tasks`),

  // Arguments
  required: (name: string): string => `${name} is required and must not be empty.`,
  argumentsMustBeObject: "The arguments must be a JSON object.",
  mustBeObject: "It must hold keys with their values.",
  mustBeText: (name: string): string => `${name} must be text.`,
  mustBeOneLine: (name: string): string => `${name} must be one line of text, with no control characters.`,
  mustBeTime: (name: string): string => `${name} must be a time such as 2026-03-14T12:00:00Z.`,
  mustBeList: (name: string): string => `${name} must be a list.`,
  mustBeInteger: (name: string, min: number, got: string): string =>
    `${name} must be a whole number from ${min}, not "${got}".`,
  mustBeOneOf: (name: string, options: readonly string[], got: string): string =>
    `${name} must be one of ${list(options)}, not "${got}".`,
  mustBeTodo: (name: string): string => `${name} must be an object with content and status.`,
  mustBeTodoList: (name: string): string => `${name} must be a list such as [{"content": "...", "status": "pending"}].`,
  brokenJson: (name: string): string =>
    `${name} is cut off or is not valid JSON. Nothing was changed; send it again whole.`,
  strayBackslash: (name: string, found: string): string =>
    `${name} has ${found}, which is no JSON escape. Write each backslash twice.`,
  severalInProgress: (names: readonly string[]): string =>
    `At most one todo may be in_progress, but ${list(names)} are. Keep one and send the others as pending.`,
  tooLong: (name: string, max: number): string => `${name} is over the limit of ${max} characters.`,
  tooLarge: (name: string, size: string): string => `${name} is over the limit of ${size}.`,
  tooMany: (name: string, count: number, max: number): string =>
    `${name} has ${count} items, over the limit of ${max}.`,
  invalidName: (field: string, name: string): string =>
    `${field} "${name}" cannot be a file name. Leave out < > : " / \\ | ? *, a dot at either end, and device names such as CON.`,

  // Tasks
  noTask: "No task is open. For multi-step work, call task_list start.",
  ambiguousTask: "Several tasks are open. Name one with workspace_slug:",
  notBound:
    "This session has no task. Call task_list resume with the workspace_slug of one of these, or start a new one:",
  taskOpen: (slug: string): string =>
    `Task ${slug} is still open. Carry on with update, end it with complete, or start with parallel: true.`,
  slugInUse: (slug: string): string =>
    `An open task is already called ${slug}. Resume it, or choose another workspace_slug.`,
  taskArchived: (slug: string): string => `Task ${slug} is archived. Reopen it with resume, or start a new one.`,
  subagentCannotChange:
    "A subagent can only read the task, add notes and work on a step that it claims. Leave this change to the main agent.",
  taskGone: (slug: string): string => `The task that was called ${slug} no longer exists.`,
  unknownTask: (slug: string): string =>
    `There is no task ${slug}. task_list status and task_archive list show the slugs.`,
  unknownTodo: (id: string, open: readonly string[]): string =>
    `There is no todo with id ${id}. Open ids: ${list(open)}.`,
  unknownLink: (todo: string, id: string): string =>
    `${todo} names ${id} in after or parent, and there is no such todo.`,
  cycle: (ring: readonly string[]): string =>
    `These todos would wait for each other for ever: ${ring.join(" → ")}. A parent waits for its subtasks.`,
  quoteTheId: (keys: readonly string[]): string =>
    `As a number, that id could be any of ${list(keys)}. Send it in quotes.`,
  idInUse: (id: string): string => `A todo with the id ${id} exists already.`,
  useEdit: "To change a todo by its id alone, use the action edit.",
  removesAll: "That would remove every todo. To end the task, archive it with complete.",
  claimNeedsWorker:
    "claim has to know who is claiming. Give a session: --session on the command line, or ?session= over HTTP.",
  claimedByOther: (todo: string, worker: string): string =>
    `${todo} is claimed by ${worker}. Use claim to get a step of your own.`,
  unknownRule: (rule: string, rules: readonly string[]): string =>
    `remove_rules: there is no rule "${rule}". Rules: ${list(rules.map((each) => `"${each}"`))}.`,
  unknownCheckpoint: (name: string, names: readonly string[]): string =>
    `There is no checkpoint ${name}. Checkpoints: ${list(names)}.`,
  unknownTemplate: (name: string, names: readonly string[]): string =>
    `There is no template ${name}. Templates: ${list(names)}.`,
  unknownFile: (slug: string, file: string, files: readonly string[]): string =>
    `Task ${slug} has no file ${file}. Files: ${list(files)}.`,

  // HTTP
  stale: "That has changed since you began to edit it, so nothing was saved.",
  bodyMustBeJson: "The body must be a JSON object.",
  unknownRoute: (route: string): string => `There is no route ${route}.`,
  foreignOrigin: "Requests from other web pages are refused.",
  tokenRequired:
    "This server needs its token: send Authorization: Bearer <token>, or open the address that taskkeel serve prints. The default token is in ~/.local/state/taskkeel/token.",
  portTaken: (port: number): string =>
    `Port ${port} is in use, perhaps by another taskkeel serve. Choose another with --port, or any free one with --port 0.`,
  cannotListen: (address: string, reason: string): string => `Cannot listen on ${address}. ${reason}`,

  // Files
  cannotRead: (file: string, reason: string): string => `Cannot read ${file}, so it was left as it is: ${reason}`,
  bindingLost: (file: string): string => `${file} cannot be read, so that session has to resume its task.`,
  notAFile: "It is not a regular file.",
  syntaxError: (kind: string, line: number): string => `${kind} on line ${line}.`,
  stateMissing: (file: string): string =>
    `${file} is missing, though its folder holds other files. Restore it, or move the folder away.`,
  archiveDamaged: (file: string): string => `${file} cannot be read`,
  newerFormat: (found: number, known: number): string =>
    `It has format ${found}, and this Taskkeel knows up to ${known}. Upgrade Taskkeel.`,
  leavesFolder: (path: string): string => `${path} is a link or leads out of the workspace, and is not followed.`,
  noSqlite: "No SQLite can be loaded, so listing and searching the archive read all of it. All else works as usual.",
  lockIsHeld: "Another process is holding it. If you have suspended an agent or a taskkeel command, resume or end it.",
  cannotLock: (file: string, reason: string): string =>
    `Nothing was changed: cannot lock ${file}, which can be deleted while no agent is running. ${reason}`,
  storageFailed: (root: string, reason: string): string => `Nothing was changed: cannot use ${root}. ${reason}`,
  unconfirmed: (root: string, reason: string): string =>
    `Storage failed while a change in ${root} was being saved. Read the task to see whether it was. ${reason}`,
  badDatabaseUrl:
    "The database URL must look like postgres://user:password@host:5432/database. Percent-encode any / ? # or @ in a value.",
  databaseNotUtf8: "The database must have the encoding UTF8.",
  serverNameTaken: (file: string): string =>
    `${file} already has a remote server called taskkeel. Rename or remove it, and run init again.`,
  inlineTable: (file: string, table: string): string =>
    `${file} has ${table} as an inline table, which cannot be added to. Write it with [${table}] headers, and run init again.`,
  tooBusy: "Too many calls are waiting for this scope.",
  differsInTarget: (path: string, scope: string): string =>
    `Not copied: the target already has a different ${path}${scope ? ` in scope ${scope}` : ""}.`,
  rootOutside: (root: string): string =>
    `${root} is a link that leads out of the project. To use that folder, set TASKKEEL_ROOT.`,
  projectGone: (project: string): string =>
    `${project} has been moved or deleted. Restart the agent in the project's new place.`,
  dataRootOutside: (project: string): string =>
    `data_root must stay inside the project ${project}. To keep tasks elsewhere, set TASKKEEL_ROOT.`,
  unknownConfigKey: (file: string, key: string): string => `${file}: unknown key ${key} is ignored.`,
};
