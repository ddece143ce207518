import type { Language } from "../../src/messages/language.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

export type Messages = typeof en;

export const CATALOGUES: Record<Language, Messages> = { en, zh };
