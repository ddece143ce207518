import type { Language } from "../messages/language.js";
import { languageField } from "./rules/config.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** `TASKKEEL_LANGUAGE`, else the configured language, else the locale's. */
export function chooseLanguage(env: Environment, configured?: Language): Language {
  return (
    languageField.find(env.TASKKEEL_LANGUAGE?.split(/[-_.]/)[0]) ??
    configured ??
    (/^zh/i.test(locale(env)) ? "zh" : "en")
  );
}

export function locale(env: Environment): string {
  const named = env.LC_ALL || env.LC_MESSAGES || env.LANG;
  // Asking Intl takes several milliseconds, and only Windows keeps its locale out of the environment.
  return named || (process.platform === "win32" ? new Intl.DateTimeFormat().resolvedOptions().locale : "");
}
