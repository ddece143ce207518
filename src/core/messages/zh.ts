import type { en } from "./en.js";

const list = (items: readonly (string | number)[]): string => items.join("、") || "无";

export const zh: typeof en = {
  instructions:
    "Taskkeel 把长任务的待办、笔记和用户规则存在磁盘上，并在上下文压缩后恢复。" +
    "如果可能有进行中的工作，而你没有看到 Taskkeel 简报，请调用 task_list status。",
  tools: {
    task_list: {
      description:
        "只用于多步骤工作：5-10 个大小适中的待办，最多一个 in_progress，状态只向前推进。" +
        "start：新建任务。advance：完成待办 `id` 并开始下一项。update：替换整个列表。" +
        "status：读回任务。resume：接手未完成或已归档的任务。complete：立即归档（全部完成时会自动归档）。" +
        "checkpoint/rollback 只涉及列表和笔记，不涉及代码。",
      todos: "check：可选的 shell 命令，只有这一步做完才会通过；由你来运行",
      rules: "用户提出的约束，照原话记录。追加到已有规则",
      remove_rules: "仅当用户撤回时使用",
      workspace_slug: "指定任务；默认是你自己的任务",
      parallel: "start：保留已打开的任务",
    },
    task_note: { description: "记下压缩后仍需保留的发现、决定和坑。给出 text 则追加一条，不给则读取。" },
    task_archive: {
      description: "列出、搜索或读取已结束的任务。",
      keyword: "所有词都须匹配",
      file: "work_order、research、design 或 note",
    },
  },

  aside: (text) => `（${text}）`,
  checkIs: (check) => `检查: ${check}`,
  verified: "已验证",
  unverified: "未验证",
  status: { pending: "待处理", in_progress: "进行中", completed: "已完成", cancelled: "已取消", blocked: "受阻" },
  priority: { high: "高", medium: "中", low: "低" },
  mode: { plan: "Plan", build: "Build" },

  recap: {
    empty: "无活动任务",
    allDone: "所有任务已完成！",
    in_progress: "进行中",
    pending: "待处理",
    blocked: "受阻",
    more: (count) => `还有 ${count} 个...`,
  },

  brief: {
    label: "[Taskkeel 简报：这是已保存的任务状态，不是新的请求]",
    task: (title, slug, progress, mode) => `任务: ${title} [${progress}]（${slug}）。模式: ${mode}。`,
    current: (todo) => `当前步骤: ${todo}`,
    rules: "用户的规则:",
    cwd: (cwd) => `工作目录: ${cwd}`,
    open: "尚未完成:",
    finished: "已结束:",
    note: (name) => `${name} 文件的最新内容:`,
    cut: (slug) => `以下已截断。其余内容（含规则）请用 task_archive read 读取，slug "${slug}"。`,
    leftOut: (parts) => `已省略或截短: ${parts.join("；")}。`,
    todosLeftOut: (count, slug) => `待办 ${count} 项（用 task_archive read 读取，slug "${slug}"）`,
    entriesLeftOut: (notes) => `笔记条目 ${list(notes)}（用不带 text 的 task_note 读取）`,
  },

  workOrder: {
    generated: "根据 00_task_state.json 生成，在此处的修改会被覆盖。",
    slug: "编号",
    progress: "进度",
    tags: "标签",
    cwd: "工作目录",
    rules: "规则",
    todos: "待办",
  },

  change: {
    added: (todo) => `新增 ${todo}`,
    dropped: (todo) => `移除 ${todo}`,
    edited: (todo) => `修改 ${todo}`,
    reworded: (todo, was) => `修改 ${todo}（原为: ${was}）`,
    moved: (todo, from, to) => `${todo}: ${from} → ${to}`,
    reopened: (todo, from, to) => `重新打开 ${todo}: ${from} → ${to}`,
    rule_added: (rule) => `新增规则: ${rule}`,
    rule_removed: (rule) => `删除规则: ${rule}`,
    retitled: (title) => `标题改为: ${title}`,
    reordered: "调整了待办顺序",
  },

  log: {
    started: (todos) => `任务开始，共 ${todos} 项待办`,
    archived: "任务已归档",
    autoAdvanced: (id) => `自动推进，完成 #${id}`,
    reopened: "任务已重新打开",
    checkpoint: (name) => `保存检查点: ${name}`,
    rolledBack: (name) => `回滚到检查点: ${name}`,
  },

  news: {
    changed: (changes) => `[Taskkeel] 期间发生并已保留的改动: ${changes}`,
    noteChanged: (note) => `${note} 文件被修改`,
    archived: (slug) => `[Taskkeel] 你的任务已在期间归档为 ${slug}。`,
    advanced: (id, verified) => `[Taskkeel] #${id} 已完成${verified ? "，检查已通过" : ""}。`,
    checkMasked: (id, check) => `[Taskkeel] 这条命令掩盖了 #${id} 的检查的退出码。要让它生效，请单独运行: ${check}`,
    plan: "[Taskkeel] 当前为 Plan 模式：可以阅读、起草待办列表和写笔记，不要改动其他任何内容。",
    build: "[Taskkeel] 当前为 Build 模式：可以继续改动了。",
    contextFilling: (percent, emptyNotes) =>
      `[Taskkeel] 上下文已达压缩点的 ${percent}%。请用 task_note 保存你的发现` +
      `${emptyNotes.length > 0 ? `（仍为空: ${list(emptyNotes)}）` : ""}，并把当前步骤做到一个干净的停顿点。压缩后任务会继续。`,
    stillInProgress: (todo) =>
      `[Taskkeel] 仍在进行中: ${todo}。请继续；如已完成请调用 advance。如果你在等用户答复，就此停下即可。`,
    rulesForSubagent: "[Taskkeel] 用户对这项工作的规则:",
  },
  denied: (what) => `Taskkeel 处于 Plan 模式，无法确认 ${what} 是只读的。`,
  nothingCompletesInPlan: "Plan 模式下不能完成或回滚任何内容。",
  unreadableModeIsPlan: "因此按 Plan 模式处理。",
  userSwitches: (command) => `只有用户可以切换，方法是运行 \`${command}\`。`,
  checkRequired: (id, check) => `#${id} 的检查在最后一次修改之后通过，才能完成它。请运行: ${check}`,
  badPayload: (reason) => `钩子收到了无法读取的数据。${reason}`,
  notJson: "它不是合法的 JSON。",
  completeIsForTasks: "complete 会归档整个任务，不接受 id。要完成一项待办，请用 advance。",
  unknownEvent: (name) => `未知事件 "${name}"。`,
  transcriptUnreadable: (reason) => `无法读取宿主的对话记录，token 用量未被统计。${reason}`,

  templates: {
    feature_impl: [
      "开发新功能",
      "弄清需求和涉及的代码",
      "确定方案与接口",
      "完成实现",
      "用测试覆盖",
      "完整试用并更新文档",
    ],
    bug_fix: ["修复缺陷", "用一个失败的测试复现问题", "找出原因", "修复它和同类问题", "运行全部测试"],
    code_review: [
      "评审改动",
      "阅读改动及周边代码",
      "查找缺陷、风险和缺失的测试",
      "按严重程度写出意见",
      "完成商定的修改",
      "核对结果",
    ],
  },

  started: (slug, todos) => `已开始 ${slug}。id: ${todos === 1 ? "1" : `1-${todos}`}。`,
  noneInProgress: "还没有 in_progress 的待办：开始做哪一项，就标记哪一项。",
  nameThisTask: (slug) => `要操作这个任务，请传入 workspace_slug "${slug}"。`,
  adviseSplitting: (todos) => `${todos} 项待办偏多，建议拆分任务。`,
  currentId: (id) => `当前 id: ${id}`,
  nextId: (id) => `下一项 id: ${id}`,
  alreadyFinished: (id) => `#${id} 此前已结束。`,
  added: "新增",
  reworded: "未完成就被改写",
  dropped: "未完成就被移除",
  unfinishedTodos: "未完成",
  unverifiedTodos: "未验证",
  archivedAs: (slug) => `已归档为 ${slug}。`,
  activeHint: "请用 advance 或 update 继续，不要再次 start。",
  openTasks: "未结束的 Taskkeel 任务:",
  recentTasks: "最近结束:",
  resumeThis: (slug) =>
    `如果用户的请求与此任务有关，请调用 task_list resume，workspace_slug 为 "${slug}"；否则不必理会。`,
  resumeOne: "如果用户的请求与其中某个任务有关，请调用 task_list resume 并传入它的 workspace_slug。",
  checkpointSaved: (name) => `已保存检查点 ${name}。`,
  checkpointReplaced: (name) => `已保存检查点 ${name}，替换了同名的旧检查点。`,
  checkpointLine: (name, at, todos) => `- ${name}（${at}，${todos} 项待办）`,
  noCheckpoints: "没有检查点。",
  rolledBack: (name, undo) => `列表和笔记已回到 ${name}，代码未改动。如需撤销，请回滚到 ${undo}。`,
  templateHint: "要使用模板，请在 start 时把名称作为 template 传入。",
  noteSaved: (file) => `已写入 ${file}。`,
  noteReplaced: (file, slug, kept) =>
    `已替换 ${file}。旧内容可用 task_archive read 读取，slug "${slug}"，file "${kept}"。`,
  nothingToRead: "（空）",
  nextPage: (offset) => `[后续内容从 offset ${offset} 开始]`,
  tasksFound: (total) => `共 ${total} 个任务`,

  required: (name) => `必须提供 ${name}，且不能为空。`,
  argumentsMustBeObject: "参数必须是一个 JSON 对象。",
  mustBeObject: "内容必须是键值对。",
  mustBeText: (name) => `${name} 必须是文本。`,
  mustBeTime: (name) => `${name} 必须是时间，例如 2026-03-14T12:00:00Z。`,
  mustBeList: (name) => `${name} 必须是列表。`,
  mustBeInteger: (name, min, got) => `${name} 必须是不小于 ${min} 的整数，而不是 "${got}"。`,
  mustBeOneOf: (name, options, got) => `${name} 必须是 ${list(options)} 之一，而不是 "${got}"。`,
  mustBeTodo: (name) => `${name} 必须是含 content 和 status 的对象。`,
  mustBeTodoList: (name) => `${name} 必须是列表，例如 [{"content": "...", "status": "pending"}]。`,
  brokenJson: (name) => `${name} 被截断或不是合法的 JSON。未做任何改动，请完整地重新发送。`,
  strayBackslash: (name, found) => `${name} 中的 ${found} 不是 JSON 转义。请把每个反斜杠写两次。`,
  severalInProgress: (names) =>
    `最多只能有 1 个 in_progress 任务，但 ${list(names)} 都是。请保留一个，其余改为 pending。`,
  tooLong: (name, max) => `${name} 超过了 ${max} 个字符的上限。`,
  tooLarge: (name, size) => `${name} 超过了 ${size} 的上限。`,
  tooMany: (name, count, max) => `${name} 有 ${count} 项，超过了 ${max} 项的上限。`,
  invalidName: (field, name) =>
    `${field} "${name}" 不能用作文件名。不要包含 < > : " / \\ | ? *，不要以点开头或结尾，也不要使用 CON 等设备名。`,

  noTask: "没有未结束的任务。多步骤工作请调用 task_list start。",
  ambiguousTask: "有多个未结束的任务，请用 workspace_slug 指定一个:",
  notBound: "本会话还没有任务。请调用 task_list resume 并传入下列任务之一的 workspace_slug，或用 start 新建:",
  taskOpen: (slug) => `任务 ${slug} 尚未结束。请用 update 继续、用 complete 结束，或在 start 时传入 parallel: true。`,
  slugInUse: (slug) => `已有一个未结束的任务叫 ${slug}。请 resume 它，或换一个 workspace_slug。`,
  taskArchived: (slug) => `任务 ${slug} 已归档。请用 resume 重新打开，或用 start 新建任务。`,
  subagentCannotChange: "子代理只能读取任务和追加笔记。这项改动请交给主代理。",
  unknownTask: (slug) => `没有任务 ${slug}。task_list status 和 task_archive list 会列出 slug。`,
  unknownTodo: (id, open) => `没有 id 为 ${id} 的待办。未完成的 id: ${list(open)}。`,
  unknownRule: (rule, rules) =>
    `remove_rules: 没有规则 "${rule}"。现有规则: ${list(rules.map((each) => `"${each}"`))}。`,
  unknownCheckpoint: (name, names) => `没有检查点 ${name}。现有检查点: ${list(names)}。`,
  unknownTemplate: (name, names) => `没有模板 ${name}。现有模板: ${list(names)}。`,
  unknownFile: (slug, file, files) => `任务 ${slug} 没有文件 ${file}。现有文件: ${list(files)}。`,

  stale: "在你开始编辑之后，内容已被改动，因此没有保存。",
  bodyMustBeJson: "请求体必须是一个 JSON 对象。",
  unknownRoute: (route) => `没有路由 ${route}。`,
  foreignHost: "此服务只响应 localhost。要通过其他名称访问，请在启动时加上 --token。",
  foreignOrigin: "来自其他网页的请求会被拒绝。",
  tokenRequired: "此服务需要令牌：请发送 Authorization: Bearer <令牌>，或在页面地址后加上 ?token=<令牌>。",
  hostNeedsToken: (host) => `其他机器可能访问到 ${host}，因此需要 --token 或 TASKKEEL_TOKEN。`,
  portTaken: (port) =>
    `端口 ${port} 已被占用，可能是另一个 taskkeel serve。请用 --port 换一个，或用 --port 0 任选空闲端口。`,
  cannotListen: (address, reason) => `无法监听 ${address}。${reason}`,

  cannotRead: (file, reason) => `无法读取 ${file}，文件保持原样: ${reason}`,
  bindingLost: (file) => `无法读取 ${file}，该会话需要重新 resume 它的任务。`,
  notAFile: "它不是普通文件。",
  syntaxError: (kind, line) => `第 ${line} 行有语法错误（${kind}）。`,
  stateMissing: (file) => `缺少 ${file}，但所在文件夹里还有其他文件。请恢复它，或把该文件夹移走。`,
  archiveDamaged: (file) => `无法读取 ${file}`,
  newerFormat: (found, known) => `它的格式版本是 ${found}，而此 Taskkeel 最高支持 ${known}。请升级 Taskkeel。`,
  leavesFolder: (path) => `${path} 是链接或指向工作区之外，不予访问。`,
  cannotLock: (file, reason) => `未做任何改动: 无法锁定 ${file}（没有智能体运行时可以删除它）。${reason}`,
  storageFailed: (root, reason) => `未做任何改动: 无法使用 ${root}。${reason}`,
  unconfirmed: (root, reason) => `保存 ${root} 中的改动时存储出错。请读取任务，确认改动是否生效。${reason}`,
  badDatabaseUrl: "数据库 URL 的格式应为 postgres://user:password@host:5432/database。值中的 / ? # @ 须做百分号编码。",
  databaseNotUtf8: "数据库的编码必须是 UTF8。",
  serverNameTaken: (file) => `${file} 中已有名为 taskkeel 的远程服务。请将其改名或删除，再重新运行 init。`,
  inlineTable: (file, table) =>
    `${file} 中的 ${table} 是内联表，无法添加内容。请改用 [${table}] 表头的写法，再重新运行 init。`,
  tooBusy: "等待此 scope 的调用过多。",
  differsInTarget: (path, scope) => `未复制：目标${scope ? `的 scope ${scope} ` : ""}中已有内容不同的 ${path}。`,
  rootOutside: (root) => `${root} 是指向项目之外的链接。要使用该文件夹，请设置 TASKKEEL_ROOT。`,
  dataRootOutside: (project) => `data_root 必须位于项目 ${project} 之内。如需把任务放在别处，请设置 TASKKEEL_ROOT。`,
  unknownConfigKey: (file, key) => `${file}: 未知的键 ${key} 已被忽略。`,
};
