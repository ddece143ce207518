import { processState } from "../process/process-mark.js";
import type { Transaction } from "../store/store.js";
import { type AgentRecord, readAgentRecords } from "./rules/record.js";
import type { ProcessState } from "./rules/status-of.js";

const KEY = "all";

export async function loadAgents(tx: Transaction): Promise<AgentRecord[]> {
  return readAgentRecords((await tx.readRecord("agents", KEY))?.agents);
}

export function saveAgents(tx: Transaction, agents: AgentRecord[]): Promise<void> {
  return tx.writeRecord("agents", KEY, { agents });
}

export function processOf({ process }: AgentRecord): ProcessState {
  return process === undefined ? "unseen" : processState(process);
}
