const en = {
  help: {
    call: "run a tool and print its reply as JSON",
    arguments: "the tool's arguments (default: stdin)",
  },
};

const zh: typeof en = {
  help: {
    call: "运行一个工具，并以 JSON 输出结果",
    arguments: "工具的参数（默认从标准输入读取）",
  },
};

export const toolsCommandMessages = { en, zh };
