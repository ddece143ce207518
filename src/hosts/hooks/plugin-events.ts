import { readEvent } from "../../events/event-schema.js";
import type { HookAdapter } from "./adapter.js";

/** For a host with no payloads, whose plugin does the translating, and sends events. */
export const pluginEvents: HookAdapter = {
  answer: async (payload, { handleAll }) => (await handleAll([readEvent(payload)]))[0] ?? {},
};
