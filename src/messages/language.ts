export const LANGUAGES = ["en", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];

export const englishList = (items: readonly (string | number)[]): string => items.join(", ") || "none";

export const chineseList = (items: readonly (string | number)[]): string => items.join("、") || "无";
