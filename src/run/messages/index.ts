import type { Language } from "../../messages/language.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

export type RunMessages = typeof en;

export const RUN_MESSAGES: Record<Language, RunMessages> = { en, zh };
