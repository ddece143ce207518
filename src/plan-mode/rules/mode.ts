export const MODES = ["plan", "build"] as const;

export type Mode = (typeof MODES)[number];
