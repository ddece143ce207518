export const en = {
  help: {
    program: "Keeps an agent's long task alive: its todos, notes and rules survive compaction and restarts.",
    titles: {} as Record<string, string>,
    examples: `Examples:
  taskkeel init claude
  taskkeel status
  taskkeel archive search rate limiter
  taskkeel call task_list '{"action": "start", "todos": ["Read the code", "Fix it"]}'`,
    afterError: "(add --help for usage)",
    version: "print the version",
    help: "show this help",
    root: "the workspace folder (default: TASKKEEL_ROOT, else the project's .taskkeel)",
    scope: "a separate set of tasks within the root (default: TASKKEEL_SCOPE)",
    session: "act as this session",
    task: "act on this task",
    json: "print one JSON object",
    host: "the coding agent",
    init: "connect a coding agent in this project",
    uninstall: "remove what init added; tasks are kept",
    dryRun: "show the changes without making them",
    status: "show the task and its todos",
    brief: "show what a model is told after compaction",
    archive: "list, search and read finished tasks",
    archiveList: "list finished tasks, newest first",
    archiveSearch: "find tasks that hold all the words",
    archiveShow: "print one file of a task",
    archiveReindex: "rebuild the search index from the files",
    limit: "how many tasks to show",
    offset: "how many tasks to skip",
    tag: "only tasks with this tag",
    words: "words or their beginnings, in any case",
    slug: "the task, as list and search name it",
    file: "work_order (the default), research, design, note, progress or state",
    call: "run a tool and print its reply as JSON",
    arguments: "the tool's arguments (default: stdin)",
    mcp: "serve the tools over MCP on stdio",
    hook: "answer a host's hook: payload on stdin, answer on stdout",
  },

  noTask: "No task is open.",
  chooseTask: "Open tasks (choose one with --task)",
  otherTasks: "Other open tasks",
  recentTasks: "Recently finished",
  rules: "Rules",
  morePages: (shown: number, total: number, next: number): string =>
    `${shown} of ${total} tasks. For more: --offset ${next}`,
  indexing: (done: number, total: number): string => `Indexing the archive: ${done}/${total}`,
  indexed: (total: number): string => `Archived tasks indexed: ${total}`,

  created: "create",
  changed: "update",
  deleted: "delete",
  nothingToChange: "Nothing to change.",
  dryRun: "Dry run: nothing was written.",
  installed: (host: string): string =>
    `${host} is connected. Start it in this project, or restart it, and give it a task of several steps.`,
  uninstalled: (host: string): string => `${host} is disconnected. Your tasks and archive are kept.`,
  trackedPaths: (file: string): string =>
    `${file} is tracked by git and gets this machine's paths. Do not commit that change.`,
  npxCache: "This copy of Taskkeel is in npx's cache, which gets cleared. Install it, then run init again.",
};
