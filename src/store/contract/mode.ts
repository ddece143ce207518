import type { Mode } from "../../plan-mode/rules/mode.js";

/** A scope is in Build mode until another mode is written. */
export interface ModeStore {
  readMode(): Promise<Mode>;
  writeMode(mode: Mode): Promise<void>;
}
