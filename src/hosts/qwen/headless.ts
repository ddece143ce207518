import { readStreamLine, type StreamLine } from "../claude/headless.js";
import type { Headless } from "../headless.js";

export const headless: Headless<StreamLine> = {
  arguments: () => ["--output-format", "stream-json"],
  permissionHint: "--approval-mode auto-edit",
  reportsCost: false,
  read: readStreamLine,
};
