import { TaskkeelError } from "../errors/errors.js";
import { LIMITS, limitBytes, limitCharacters } from "../errors/limits.js";
import { oneLine } from "./lines.js";
import { localDate } from "./time.js";

const FORBIDDEN = /[<>:"/\\|?*\p{Cc}\p{Cs}]|^[. ]|[. ]$|^$/u;
const SLUG_WORDS_LENGTH = 40;

/** Windows takes these for devices, in any folder and with any extension. */
export function isDeviceName(name: string): boolean {
  return /^(con|prn|aux|nul|conin\$|conout\$|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)/i.test(name);
}

/** Whether `name` is one visible entry of a folder on every system. */
export function isSafeName(name: string): boolean {
  return !FORBIDDEN.test(name) && !isDeviceName(name);
}

/** Returns a slug, template or file name as it came, or refuses it. */
export function checkName(field: string, name: string): string {
  limitBytes(field, name, LIMITS.nameBytes);
  if (isSafeName(name)) return name;
  throw new TaskkeelError("invalid_name", (m) => m.invalidName(field, oneLine(name, 80)));
}

/** A checkpoint's name may be any one line: the store finds a folder for it. */
export function checkOneLine(field: string, label: string): string {
  limitBytes(field, label, LIMITS.nameBytes);
  if (!/[\p{Cc}\u2028\u2029]/u.test(label)) return label;
  throw new TaskkeelError("invalid_name", (m) => m.mustBeOneLine(field));
}

/** A scope or a session may be any text: a store encodes it. */
export function checkKey(field: string, key: string): string {
  limitCharacters(field, key, LIMITS.key);
  if (key.isWellFormed() && !key.includes("\0")) return key;
  throw new TaskkeelError("invalid_name", (m) => m.mustBeText(field));
}

/** The first words of `text`, as a name. */
export function slugWords(text: string): string {
  const words = text
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? ["task"];
  const characters = [...words.join("-")];
  const start = characters.slice(0, SLUG_WORDS_LENGTH).join("");
  const cutInWord = characters.length > SLUG_WORDS_LENGTH && characters[SLUG_WORDS_LENGTH] !== "-";
  return cutInWord ? start.replace(/-[^-]{0,15}$/u, "") : start;
}

export function defaultSlug(title: string, now: Date): string {
  return `${localDate(now)}_${slugWords(title)}`;
}

/** `name`, `name_2`, `name_3` and so on: the names to try when one is taken. */
export function nthName(name: string, n: number): string {
  return n === 1 ? name : `${name}_${n}`;
}

export async function freeName(name: string, isTaken: (name: string) => Promise<boolean>): Promise<string> {
  let n = 1;
  while (await isTaken(nthName(name, n))) n++;
  return nthName(name, n);
}

export const ROOT_NAME = ".taskkeel";
