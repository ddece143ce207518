import type { AgentMessages } from "./messages.js";

/** `ai` is an optional peer, so it is loaded when an agent first runs, by which time we can say how to install it. */
export async function loadAiPackage(say: AgentMessages): Promise<AiPackage> {
  try {
    return await import("ai");
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new Error(say.needsAiPackage, { cause });
  }
}

export type AiPackage = typeof import("ai");
