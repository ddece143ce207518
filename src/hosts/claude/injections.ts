import type { Injections } from "../hooks/injected-text.js";

export const INJECTIONS: Injections = {
  whole: new RegExp(
    "^<((task|agent|bash)-notification|system-note|local-command-\\w+|bash-[\\w-]+|command-(name|message)|teammate-message|" +
      "cross-session-message|agent-message|wake|relay|mcp-polling-update|fork-boilerplate)[ >]|^\\[Request interrupted|" +
      "^(Stop hook feedback:|This session is being continued from|Base directory for this skill:)",
  ),
  elements: ["system-reminder", "ide_selection", "ide_opened_file"],
};
