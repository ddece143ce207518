import type { TranscriptReader } from "../agent-states/statuses.js";
import type { TranscriptFormat } from "../events/transcript.js";
import { invalid } from "../schema/fields.js";
import { astrBot } from "./astrbot/host.js";
import { claude } from "./claude/host.js";
import { codex } from "./codex/host.js";
import { copilot } from "./copilot/host.js";
import { gemini } from "./gemini/host.js";
import type { HookedHost, Host } from "./host.js";
import { openCode } from "./opencode/host.js";
import { pi } from "./pi/host.js";
import { qwen } from "./qwen/host.js";

/** The coding agents, which are connected in a project or for the user. */
export const HOOKED_HOSTS: readonly HookedHost[] = [claude, codex, gemini, openCode, copilot, qwen, pi];

export const HOSTS: readonly Host[] = [...HOOKED_HOSTS, astrBot];

export function namesOf(hosts: readonly Host[]): string[] {
  return hosts.map(({ name }) => name);
}

/** Throws an error that lists `hosts` if none has this name. */
export function hostNamed<T extends Host>(hosts: readonly T[], name: unknown): T {
  const host = hosts.find((each) => each.name === name);
  if (!host) throw invalid((m) => m.mustBeOneOf("host", namesOf(hosts), String(name)));
  return host;
}

export async function transcriptFormat(name: string): Promise<TranscriptFormat | undefined> {
  return HOSTS.find((host) => host.name === name)?.transcripts?.();
}

export const readUnsentEvent: TranscriptReader = async (name, transcript) => {
  const adapter = await HOOKED_HOSTS.find((host) => host.name === name)?.hooks();
  return adapter?.unsentEvent?.(transcript);
};
