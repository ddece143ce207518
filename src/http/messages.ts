const en = {
  bodyMustBeJson: "The body must be a JSON object.",
  unknownSessionId: (id: string) => `There is no session "${id}". GET sessions lists the recent ones.`,
  unknownRunLog: (name: string) => `This task has no log "${name}". GET run lists its logs.`,
  unknownRoute: (route: string): string => `There is no route ${route}.`,
  foreignOrigin: "Requests from other web pages are refused.",
  tokenRequired:
    "This server needs its token: send Authorization: Bearer <token>, or open the address that taskkeel serve prints. The default token is in ~/.local/state/taskkeel/token.",
  portTaken: (port: number): string =>
    `Port ${port} is in use, perhaps by another taskkeel serve. Choose another with --port, or any free one with --port 0.`,
  cannotListen: (address: string, reason: string): string => `Cannot listen on ${address}. ${reason}`,
  token: {
    exposed: (file: string): string =>
      `Other users can open ${file}, so its token is no secret. Delete the file to get a new token.`,
    damaged: (file: string): string => `${file} does not hold a token. Delete the file to get a new one.`,
    unavailable: (file: string, cause: string): string =>
      `The server's token cannot be kept in ${file}: ${cause}. Mend that, or set TASKKEEL_TOKEN.`,
  },
};

const zh: typeof en = {
  bodyMustBeJson: "请求体必须是一个 JSON 对象。",
  unknownSessionId: (id) => `没有会话“${id}”。GET sessions 会列出最近的会话。`,
  unknownRunLog: (name) => `这个任务没有日志“${name}”。GET run 会列出它的日志。`,
  unknownRoute: (route) => `没有路由 ${route}。`,
  foreignOrigin: "来自其他网页的请求会被拒绝。",
  tokenRequired:
    "此服务需要令牌：请发送 Authorization: Bearer <令牌>，或打开 taskkeel serve 输出的地址。默认令牌在 ~/.local/state/taskkeel/token 中。",
  portTaken: (port) =>
    `端口 ${port} 已被占用，可能是另一个 taskkeel serve。请用 --port 换一个，或用 --port 0 任选空闲端口。`,
  cannotListen: (address, reason) => `无法监听 ${address}。${reason}`,
  token: {
    exposed: (file) => `其他用户可以打开 ${file}，其中的令牌已不再保密。请删除该文件以获得新令牌。`,
    damaged: (file) => `${file} 中没有令牌。请删除该文件以获得新令牌。`,
    unavailable: (file, cause) => `无法把服务的令牌保存在 ${file}：${cause}。请解决该问题，或设置 TASKKEEL_TOKEN。`,
  },
};

export const httpMessages = { en, zh };
