import type { Headless } from "../headless.js";
import { readStreamLine, type StreamLine } from "./stream-json.js";

export const headless: Headless<StreamLine> = {
  arguments: ({ costUsd }) => [
    "--print",
    "--output-format",
    "stream-json",
    "--verbose",
    "--max-budget-usd",
    `${costUsd}`,
  ],
  permissionHint: "--permission-mode acceptEdits",
  reportsCost: true,
  endSignal: "SIGINT",
  read: readStreamLine,
};
