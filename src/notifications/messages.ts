const en = {
  help: { notify: "send a trial notification" },
  notify: {
    trial: "This is a trial notification.",
    sent: "Sent.",
    noNotifications: (file: string): string => `Notifications are off. Set notify.command or notify.webhook in ${file}`,
    notifying: (file: string): string => `Notifications are set up in ${file}`,
    tryNotify: (file: string): string => `Check ${file}, then run: taskkeel notify`,
    badCommand: "notify.command must be a list: the program, then its arguments. No shell reads it.",
    badWebhook: "notify.webhook must be an http or https address, with no user name or password in it.",
    unknownKey: (key: string): string =>
      `There is no setting called ${key}. This file takes notify.command, notify.webhook and notify.on.`,
    commandFailed: (reason: string): string => `The notification command failed: ${reason}`,
    webhookFailed: (reason: string): string => `The notification webhook failed: ${reason}`,
    timedOut: (seconds: number): string => `it took more than ${seconds} seconds`,
  },
};

const zh: typeof en = {
  help: { notify: "发送一条测试通知" },
  notify: {
    trial: "这是一条测试通知。",
    sent: "已发送。",
    noNotifications: (file) => `通知未开启。请在 ${file} 中设置 notify.command 或 notify.webhook`,
    notifying: (file) => `已在 ${file} 中设置通知`,
    tryNotify: (file) => `请检查 ${file}，然后运行：taskkeel notify`,
    badCommand: "notify.command 必须是列表：先写程序，再写参数。它不经过 shell。",
    badWebhook: "notify.webhook 必须是 http 或 https 地址，且不能含用户名或密码。",
    unknownKey: (key) => `没有名为 ${key} 的设置。此文件可用的有 notify.command、notify.webhook 和 notify.on。`,
    commandFailed: (reason) => `通知命令失败：${reason}`,
    webhookFailed: (reason) => `通知 webhook 失败：${reason}`,
    timedOut: (seconds) => `超过 ${seconds} 秒仍未完成`,
  },
};

export const notificationMessages = { en, zh };
