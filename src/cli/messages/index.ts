import { archiveCommandMessages } from "../../archive/commands/messages.js";
import { briefCommandMessages } from "../../brief/commands/messages.js";
import type { Language } from "../../messages/language.js";
import { notificationMessages } from "../../notifications/messages.js";
import { planFileCommandMessages } from "../../plan-file/commands/messages.js";
import { planModeCommandMessages } from "../../plan-mode/commands/messages.js";
import { proofCommandMessages } from "../../proof/commands/messages.js";
import { reportCommandMessages } from "../../report/commands/messages.js";
import { rootCommandMessages } from "../../root/commands/messages.js";
import { steeringCommandMessages } from "../../steering/commands/messages.js";
import { taskCommandMessages } from "../../task/commands/messages.js";
import { toolsCommandMessages } from "../../tools/commands/messages.js";
import { trailCommandMessages } from "../../trail/commands/messages.js";
import { transferCommandMessages } from "../../transfer/commands/messages.js";
import { programMessages } from "./program.js";

/** Joins what the features' commands say. */
function cliMessagesIn(language: Language) {
  return {
    ...archiveCommandMessages[language],
    ...briefCommandMessages[language],
    ...programMessages[language],
    ...notificationMessages[language],
    ...planFileCommandMessages[language],
    ...planModeCommandMessages[language],
    ...proofCommandMessages[language],
    ...rootCommandMessages[language],
    ...steeringCommandMessages[language],
    ...taskCommandMessages[language],
    ...toolsCommandMessages[language],
    ...trailCommandMessages[language],
    ...transferCommandMessages[language],
    help: {
      ...archiveCommandMessages[language].help,
      ...briefCommandMessages[language].help,
      ...programMessages[language].help,
      ...notificationMessages[language].help,
      ...planModeCommandMessages[language].help,
      ...proofCommandMessages[language].help,
      ...reportCommandMessages[language].help,
      ...rootCommandMessages[language].help,
      ...steeringCommandMessages[language].help,
      ...taskCommandMessages[language].help,
      ...toolsCommandMessages[language].help,
      ...trailCommandMessages[language].help,
      ...transferCommandMessages[language].help,
    },
  };
}

export type CliMessages = ReturnType<typeof cliMessagesIn>;

export const CLI_MESSAGES: Record<Language, CliMessages> = { en: cliMessagesIn("en"), zh: cliMessagesIn("zh") };
