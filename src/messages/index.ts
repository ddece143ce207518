import { archiveMessages } from "../archive/messages.js";
import { briefMessages } from "../brief/messages.js";
import { hostsMessages } from "../hosts/messages.js";
import { httpMessages } from "../http/messages.js";
import { mcpMessages } from "../mcp/messages.js";
import { planFileMessages } from "../plan-file/messages.js";
import { planModeMessages } from "../plan-mode/messages.js";
import { proofMessages } from "../proof/messages.js";
import { reportMessages } from "../report/messages.js";
import { rootMessages } from "../root/messages.js";
import { steeringMessages } from "../steering/messages.js";
import { storeMessages } from "../store/messages.js";
import { supervisionMessages } from "../supervision/messages.js";
import { taskMessages } from "../task/messages.js";
import { toolsMessages } from "../tools/messages.js";
import { trailMessages } from "../trail/messages.js";
import { transferMessages } from "../transfer/messages.js";
import { commonMessages } from "./common.js";
import type { Language } from "./language.js";

/** Each feature keeps its messages in its own folder. This joins them, so that one `m` can say any of them. */
function messagesIn(language: Language) {
  return {
    language,
    ...archiveMessages[language],
    ...briefMessages[language],
    ...commonMessages[language],
    ...hostsMessages[language],
    ...httpMessages[language],
    ...mcpMessages[language],
    ...planFileMessages[language],
    ...planModeMessages[language],
    ...proofMessages[language],
    ...reportMessages[language],
    ...rootMessages[language],
    ...steeringMessages[language],
    ...storeMessages[language],
    ...supervisionMessages[language],
    ...taskMessages[language],
    ...toolsMessages[language],
    ...trailMessages[language],
    ...transferMessages[language],
  };
}

export type Messages = ReturnType<typeof messagesIn>;

/** Something to say, in a language that is chosen later. */
export type LocalizedText = (m: Messages) => string;

export const MESSAGES: Record<Language, Messages> = { en: messagesIn("en"), zh: messagesIn("zh") };
