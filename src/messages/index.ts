import { en } from "./en.js";
import type { Language } from "./language.js";
import { zh } from "./zh.js";

/** Everything that the core, the stores and the workspace say to people and models. */
export type Messages = typeof en;

/** Something to say, in a language that is chosen later. */
export type LocalizedText = (m: Messages) => string;

export const MESSAGES: Record<Language, Messages> = { en, zh };
