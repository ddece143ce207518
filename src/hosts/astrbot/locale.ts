import { type Environment, locale } from "../../config/locale.js";

/**
 * The environment, with AstrBot's language for its locale. AstrBot has no setting for that. Its WebUI sends a locale with
 * each message, and for any other it speaks Chinese. A system that names a language of its own, as `C.UTF-8` does not, is
 * believed before that default.
 */
export function withAstrBotLocale(env: Environment, ofMessage?: string | null): Environment {
  const system = locale(env);
  return { ...env, LC_ALL: ofMessage || (/^(C|POSIX|)(\.|$)/.test(system) ? "zh-CN" : system) };
}
