const en = {
  checkpointSaved: (name: string): string => `Saved checkpoint ${name}.`,
  taskGone: (slug: string): string => `The task that was called ${slug} no longer exists.`,
  stale: "That has changed since you began to edit it, so nothing was saved.",
};

const zh: typeof en = {
  checkpointSaved: (name) => `已保存检查点 ${name}。`,
  taskGone: (slug) => `原先名为 ${slug} 的任务已不存在。`,
  stale: "在你开始编辑之后，内容已被改动，因此没有保存。",
};

export const steeringMessages = { en, zh };
