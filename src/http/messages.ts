const en = {
  exposed: (file: string): string =>
    `Other users can open ${file}, so its token is no secret. Delete the file to get a new token.`,
  damaged: (file: string): string => `${file} does not hold a token. Delete the file to get a new one.`,
  unavailable: (file: string, cause: string): string =>
    `The server's token cannot be kept in ${file}: ${cause}. Mend that, or set TASKKEEL_TOKEN.`,
};

const zh: typeof en = {
  exposed: (file) => `其他用户可以打开 ${file}，其中的令牌已不再保密。请删除该文件以获得新令牌。`,
  damaged: (file) => `${file} 中没有令牌。请删除该文件以获得新令牌。`,
  unavailable: (file, cause) => `无法把服务的令牌保存在 ${file}：${cause}。请解决该问题，或设置 TASKKEEL_TOKEN。`,
};

export const TOKEN_MESSAGES = { en, zh };
