import { readEvent } from "../../core/arguments/event.js";
import type { HookAdapter } from "../host.js";

/** OpenCode has no payloads. Its plugin does the translating, and sends events. */
export const openCodeHooks: HookAdapter = {
  answer: (payload, { handle }) => handle(readEvent(payload)),
};
