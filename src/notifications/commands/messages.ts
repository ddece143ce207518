const en = {
  help: {
    notify: "send a trial notification",
  },
};

const zh: typeof en = {
  help: {
    notify: "发送一条测试通知",
  },
};

export const notificationsCommandMessages = { en, zh };
