const en = {
  differsInTarget: (path: string, scope: string): string =>
    `Not copied: the target already has a different ${path}${scope ? ` in scope ${scope}` : ""}.`,
};

const zh: typeof en = {
  differsInTarget: (path, scope) => `未复制：目标${scope ? `的 scope ${scope} ` : ""}中已有内容不同的 ${path}。`,
};

export const transferMessages = { en, zh };
