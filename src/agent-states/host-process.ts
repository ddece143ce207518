import { processState } from "../process/process-mark.js";
import type { AgentRecord } from "./rules/record.js";
import type { ProcessState } from "./rules/status-of.js";

export function processOf({ process }: AgentRecord): ProcessState {
  return process === undefined ? "unseen" : processState(process);
}
