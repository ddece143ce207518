const en = {
  plan: {
    atLine: (line: number, text: string): string => `Line ${line}: ${text}`,
    guessedMark: (mark: string, status: string): string =>
      `[${mark}] means different things to different tools. It was read as ${status}.`,
    indented: "These checkboxes are indented like code. They were read as steps.",
    unclosedFence: "This code fence is never closed, so the checkboxes after it are not steps.",
    noText: "This checkbox has no text, so it is not a step.",
    strayBox: "This checkbox does not begin its line, so it is not a step.",
    listTaken: "The file does not say what its steps are, so what is numbered here was taken for them.",
    readAs: (reading: string, count: number, list: string): string => `Read as ${reading} (${count}): ${list}`,
    couldBeReadAs: (reading: string, count: number, list: string): string =>
      `taskkeel import --steps ${reading} would read these instead (${count}): ${list}`,
    checkTooLong: (max: number): string =>
      `This step's check is over ${max} characters, so it has none. Put the commands in a script.`,
    notYaml: "This todo is not valid YAML. Text that holds a colon needs quotes.",
    badJson: {
      end: (): string => "The JSON ends too early. A closing bracket or brace is missing.",
      comma: (found: string): string => `The JSON lacks a comma before ${found}`,
      colon: (found: string): string => `The JSON lacks a colon before ${found}`,
      value: (found: string): string => `The JSON lacks a value before ${found}`,
      string: (found: string): string => `This JSON string is not closed, or has a stray backslash or tab: ${found}`,
      bracket: (found: string): string => `The JSON's brackets do not match at ${found}`,
      text: (found: string): string => `This is not JSON, where names and text need double quotes: ${found}`,
    },
    noCheckbox: "This looks like a step, but only checkboxes were read, and it has none.",
    legend: "This checkbox is part of a legend, so it is not a step.",
    struckOut: "This step is struck out, but its box is empty. It was read as pending.",
    conflict: "The file has a merge conflict.",
    tooDeep: "Its lists and objects are nested too deeply to be read.",
    tooManySteps: (count: number, max: number): string => `The plan has ${count} steps, over the limit of ${max}.`,
    anotherPlan: "It now holds another plan. To follow that one, close this task and import the file again.",
    otherStep: (todo: string): string =>
      `In the plan file that step is ${todo}. Check the id. To reword a step, do so before completing it.`,
    repeatedId: (id: string): string => `An earlier step has the id ${id} too, and keeps it.`,
    unknownDependency: (id: string): string => `This step depends on ${id}, which is not in the plan.`,
    unknownStatus: (status: string): string => `The status "${status}" is unknown. It was read as pending.`,
    otherTag: (other: string, tag: string): string =>
      `The tag ${other} was left out, and ${tag} was read. task-master use-tag chooses another.`,
    priorityOrder: "The priorities are in another order than the stories. The stories' order was kept.",
    alsoInProgress: "An earlier step is in progress already, so this one starts as pending.",
    cutShort: "This step is over the limit, so only the file has all of it.",
    noSteps:
      "No steps were found. A plan needs checkboxes, a numbered list, numbered headings, a table of tasks, userStories or tasks.",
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
  planSize: {
    tooManyTodos: (name: string, max: number): string => `${name} has more items than the limit of ${max}.`,
    tooManyLines: (max: number, steps: number): string =>
      `The list has more than ${max} lines, and a task holds at most ${steps} steps. Split it.`,
    tooManyValues: (max: number, steps: number): string =>
      `The plan has more than ${max} JSON values, and a task holds at most ${steps} steps. Split it.`,
  },
};

const zh: typeof en = {
  plan: {
    atLine: (line, text) => `第 ${line} 行: ${text}`,
    guessedMark: (mark, status) => `[${mark}] 在不同工具里含义不同，这里按“${status}”读取。`,
    indented: "这些复选框的缩进像代码块，已按步骤读取。",
    unclosedFence: "这个代码块没有结束标记，其后的复选框不算步骤。",
    noText: "这个复选框没有文字，不算步骤。",
    strayBox: "这个复选框不在行首，不算步骤。",
    listTaken: "文件没有说明哪些是步骤，因此把这里带编号的内容当作了步骤。",
    readAs: (reading, count, list) => `已按 ${reading} 读取（${count} 步）：${list}`,
    couldBeReadAs: (reading, count, list) => `taskkeel import --steps ${reading} 会改读这些（${count} 步）：${list}`,
    checkTooLong: (max) => `这一步的检查命令超过 ${max} 个字符，因此未采用。请把命令放进脚本。`,
    notYaml: "这条待办不是合法的 YAML。含冒号的文字需要加引号。",
    badJson: {
      end: () => "JSON 提前结束，缺少右括号。",
      comma: (found) => `JSON 在此之前缺少逗号：${found}`,
      colon: (found) => `JSON 在此之前缺少冒号：${found}`,
      value: (found) => `JSON 在此之前缺少值：${found}`,
      string: (found) => `这个 JSON 字符串没有结束，或含有多余的反斜杠或制表符：${found}`,
      bracket: (found) => `JSON 的括号在此处不匹配：${found}`,
      text: (found) => `这不是 JSON，名称和文字需要用双引号：${found}`,
    },
    noCheckbox: "这一行像是步骤，但只读取了复选框，而它没有。",
    legend: "这个复选框属于图例，不算步骤。",
    struckOut: "这一步被划掉了，但复选框是空的，已按待处理读取。",
    conflict: "文件里有合并冲突。",
    tooDeep: "列表和对象嵌套过深，无法读取。",
    tooManySteps: (count, max) => `计划有 ${count} 步，超过上限 ${max}。`,
    anotherPlan: "文件里现在是另一份计划。要改用它，请先关闭本任务，再重新导入。",
    otherStep: (todo) => `计划文件里这一步是 ${todo}。请核对 id。如需改写，请在完成它之前进行。`,
    repeatedId: (id) => `前面已有步骤使用 id ${id}，该 id 归前者。`,
    unknownDependency: (id) => `这一步依赖 ${id}，但计划里没有它。`,
    unknownStatus: (status) => `无法识别状态“${status}”，已按待处理读取。`,
    otherTag: (other, tag) => `读取的是标签 ${tag}，未读取 ${other}。可用 task-master use-tag 切换。`,
    priorityOrder: "priority 的顺序与条目的顺序不同，已保留条目的顺序。",
    alsoInProgress: "前面已有步骤在进行中，这一步先记为待处理。",
    cutShort: "这一步超出长度上限，完整内容只在文件里。",
    noSteps: "没有找到步骤。计划需要有复选框、编号列表、编号标题、任务表格、userStories 或 tasks。",
    missing: (file) => `没有文件 ${file}。`,
    readOnly: "该文件不可写。",
    outOfStep: "目前无法在其中打勾。",
    orTodos: "plan_file、todos 和 template 只能给出一个。",
    notOffered: "这里不能使用 plan_file。请用 todos 提交步骤。",
    outsideProject: (path, project) => `plan_file 必须是项目 ${project} 内的文件，而 ${path} 不是。`,
    alreadyLinked: (slug) => `未完成的任务 ${slug} 已关联这个计划文件。请接手它，或先关闭它。`,
  },
  planSize: {
    tooManyTodos: (name, max) => `${name} 的条目数超过了上限 ${max}。`,
    tooManyLines: (max, steps) => `清单超过 ${max} 行，而一个任务最多 ${steps} 步。请拆分。`,
    tooManyValues: (max, steps) => `计划中的 JSON 值超过 ${max} 个，而一个任务最多 ${steps} 步。请拆分。`,
  },
};

export const planFileMessages = { en, zh };
