import type { Language } from "../../messages/language.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

/** What only the command line says. */
export type CliMessages = typeof en;

export const CLI_MESSAGES: Record<Language, CliMessages> = { en, zh };
