import { chineseList, englishList } from "../messages/language.js";

const en = {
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
      keyword: "Words or a question",
      file: "work_order, research, design, note or trail",
    },
  },
  checkRequired: (id: number, check: string): string =>
    `#${id} cannot be completed until its check has passed since the last edit. Run: ${check}`,
  completeIsForTasks: "complete archives the whole task and takes no id. To finish one todo, use advance.",
  severalTasksNamed: (slugs: readonly string[]): string =>
    `The call names several tasks: ${englishList(slugs)}. Name one.`,
  started: (slug: string, ids: readonly string[]): string =>
    `Started ${slug}.${ids.length === 0 ? "" : ` ${String(ids) === "1" ? "Id" : "Ids"}: ${englishList(ids)}.`}`,
  noneInProgress: "None is in_progress yet: mark the one that you begin.",
  nameThisTask: (slug: string): string => `Pass workspace_slug "${slug}" to reach this task.`,
  adviseSplitting: (todos: number): string => `${todos} todos is a lot; consider splitting the task.`,
  alreadyFinished: (id: number): string => `#${id} was already finished.`,
  doneEarly: (id: number, others: readonly string[]): string => `#${id} was to wait for ${englishList(others)}.`,
  mostDropped: (checkpoint: string): string =>
    `That took open todos off the list. To undo: rollback with checkpoint_name "${checkpoint}". To change only some todos, use edit.`,
  keptOpen: "The task stays open. If it really is finished, use complete.",
  added: "Added",
  reworded: "Replaced while unfinished",
  dropped: "Dropped while unfinished",
  unfinishedTodos: "Unfinished",
  unverifiedTodos: "Unverified",
  activeHint: "Carry on with advance or update; do not start again.",
  setAside: (error: string): string => `The task before it was left as it is. ${error}`,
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
  argumentsMustBeObject: "The arguments must be a JSON object.",
  claimNeedsWorker:
    "claim has to know who is claiming. Give a session: --session on the command line, or ?session= over HTTP.",
  unknownCheckpoint: (name: string, names: readonly string[]): string =>
    `There is no checkpoint ${name}. Checkpoints: ${englishList(names)}.`,
  stillBlocked: (todo: string): string =>
    `Not completed: someone else has blocked ${todo}. If that is resolved, change its status with edit.`,
  unseenWork: (todos: string[]): string =>
    `Not archived: someone else has added or reopened ${todos.join("; ")}. Do that first, or cancel it with edit.`,
  noteNotReplaced: (file: string): string =>
    `Someone has edited ${file} since you read it, so your text was appended. To replace the note, read it first.`,
};

const zh: typeof en = {
  instructions:
    "Taskkeel 把长任务的待办、笔记和用户规则存在磁盘上，并在上下文压缩后恢复。" +
    "如果可能有进行中的工作，而你没有看到 Taskkeel 简报，请调用 task_list status。",
  tools: {
    task_list: {
      description:
        "工作需要三步以上或要改多个文件时，先新建任务；小修改和提问不用。5-10 个大小适中的待办，最多一个 in_progress。" +
        "start：用 todos 或 plan_file 新建。advance：完成待办 `id` 并开始下一项。edit：按 id 修改待办，无 id 则新增。update：替换整个列表。" +
        "claim：多个代理共用任务时领取下一步。status：读回任务。resume：接手任务。complete：立即归档（全部完成时自动归档）。" +
        "checkpoint/rollback 只涉及列表和笔记，不涉及代码。",
      todos: "check：只有这一步做完才会通过的 shell 命令，由你运行。after：须先完成的 id。before：插到该 id 之前",
      rules: "用户提出的约束，照原话记录。追加到已有规则",
      remove_rules: "仅当用户撤回时使用",
      workspace_slug: "指定任务；默认是你自己的任务",
      parallel: "start：保留已打开的任务",
    },
    task_note: { description: "记下压缩后仍需保留的发现、决定和坑。给出 text 则追加一条，不给则读取。" },
    task_archive: {
      description: "列出、搜索或读取已结束的任务。search 和 read 也涵盖轨迹，即以往会话中说过和做过的事。",
      keyword: "关键词或问题",
      file: "work_order、research、design、note 或 trail",
    },
  },
  checkRequired: (id, check) => `#${id} 的检查在最后一次修改之后通过，才能完成它。请运行: ${check}`,
  completeIsForTasks: "complete 会归档整个任务，不接受 id。要完成一项待办，请用 advance。",
  severalTasksNamed: (slugs) => `这次调用指定了多个任务: ${chineseList(slugs)}。请只指定一个。`,
  started: (slug, ids) => `已开始 ${slug}。${ids.length === 0 ? "" : `id: ${chineseList(ids)}。`}`,
  noneInProgress: "还没有 in_progress 的待办：开始做哪一项，就标记哪一项。",
  nameThisTask: (slug) => `要操作这个任务，请传入 workspace_slug "${slug}"。`,
  adviseSplitting: (todos) => `${todos} 项待办偏多，建议拆分任务。`,
  alreadyFinished: (id) => `#${id} 此前已结束。`,
  doneEarly: (id, others) => `#${id} 本应等待 ${chineseList(others)}。`,
  mostDropped: (checkpoint) =>
    `这次调用移除了未完成的待办。要撤销，请用 rollback，checkpoint_name 为 "${checkpoint}"。只改个别待办请用 edit。`,
  keptOpen: "任务仍保持打开。如果确实已经完成，请用 complete。",
  added: "新增",
  reworded: "未完成就被改写",
  dropped: "未完成就被移除",
  unfinishedTodos: "未完成",
  unverifiedTodos: "未验证",
  activeHint: "请用 advance 或 update 继续，不要再次 start。",
  setAside: (error) => `之前的任务已原样保留。${error}`,
  checkpointReplaced: (name) => `已保存检查点 ${name}，替换了同名的旧检查点。`,
  checkpointLine: (name, at, todos) => `- ${name}（${at}，${todos} 项待办）`,
  noCheckpoints: "没有检查点。",
  rolledBack: (name, undo) => `列表和笔记已回到 ${name}，代码未改动。如需撤销，请回滚到 ${undo}。`,
  templateHint: "要使用模板，请在 start 时把名称作为 template 传入。",
  noteSaved: (file) => `已写入 ${file}。`,
  noteReplaced: (file, slug, kept) =>
    `已替换 ${file}。旧内容可用 task_archive read 读取，slug "${slug}"，file "${kept}"。`,
  nothingToRead: "（空）",
  argumentsMustBeObject: "参数必须是一个 JSON 对象。",
  claimNeedsWorker: "claim 需要知道是谁在领取。请指定会话：命令行用 --session，HTTP 用 ?session=。",
  unknownCheckpoint: (name, names) => `没有检查点 ${name}。现有检查点: ${chineseList(names)}。`,
  stillBlocked: (todo) => `没有完成: 别人已把 ${todo} 标为受阻。如果问题已解决，请用 edit 修改它的状态。`,
  unseenWork: (todos) => `没有归档: 别人新增或重开了 ${todos.join("；")}。请先完成，或用 edit 取消。`,
  noteNotReplaced: (file) => `${file} 在你读过之后被别人修改了，因此你的文字是追加的。要替换这份笔记，请先读取它。`,
};

export const toolsMessages = { en, zh };
