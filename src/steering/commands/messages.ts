const en = {
  help: {
    todo: "add, finish, block, skip or edit steps",
    todoAdd: "add a step at the end",
    todoDone: "mark steps as completed",
    todoBlock: "mark a step as blocked, and say why",
    todoSkip: "cancel a step and its subtasks, and say why",
    todoEdit: "change a step; an empty value takes a field away",
    todoRemove: "take steps and their subtasks off the list",
    todoOwnId: "an id of your own, such as T015",
    todoBefore: "put it in front of this step",
    todoAfter: "the steps that it waits for, with commas between",
    todoParent: "the step of which it is a subtask",
    todoPhase: "the phase that it belongs to",
    todoCheck: "a command that passes only once it is done",
    todoDetail: "more about it, for whoever does it",
    todoReason: "why it is blocked or skipped",
  },
  staysOpen: (slug: string): string => `No step is left, and the task stays open. taskkeel close ${slug} archives it.`,
};

const zh: typeof en = {
  help: {
    todo: "添加、完成、阻塞、跳过或修改步骤",
    todoAdd: "在末尾添加一步",
    todoDone: "把步骤标为已完成",
    todoBlock: "把步骤标为受阻，并说明原因",
    todoSkip: "取消步骤及其子项，并说明原因",
    todoEdit: "修改步骤；给出空值则清除该字段",
    todoRemove: "从列表中移除步骤及其子项",
    todoOwnId: "自定义 id，例如 T015",
    todoBefore: "放到这一步之前",
    todoAfter: "须先完成的步骤，用逗号分隔",
    todoParent: "它所属的父步骤",
    todoPhase: "它所属的阶段",
    todoCheck: "只有这一步做完才会通过的命令",
    todoDetail: "给执行者的补充说明",
    todoReason: "受阻或跳过的原因",
  },
  staysOpen: (slug) => `没有剩余步骤，任务仍未归档。运行 taskkeel close ${slug} 可将其归档。`,
};

export const steeringCommandMessages = { en, zh };
