import type { TranscriptReader } from "../agent-states/statuses.js";
import { HOOKED_HOSTS } from "./registry.js";

export const readUnsentEvent: TranscriptReader = async (name, transcript) => {
  const adapter = await HOOKED_HOSTS.find((host) => host.name === name)?.hooks();
  return adapter?.unsentEvent?.(transcript);
};
