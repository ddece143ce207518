import JSON5 from "json5";
import { parsingFile } from "../../errors/errors.js";
import { MODES } from "../../plan-mode/rules/mode.js";
import { choice, readFields, required, requireRecord } from "../../schema/fields.js";
import type { ModeStore } from "../contract/mode.js";
import { PLAN_MARK } from "../root-layout.js";
import type { Draft } from "./draft.js";

const MODE_FILE = "state/mode.json";
const MODE_FIELDS = { mode: choice(MODES) };

export function modeStore(draft: Draft): ModeStore {
  return {
    async readMode() {
      const source = draft.read(MODE_FILE);
      if (source === undefined) return draft.exists(PLAN_MARK) ? "plan" : "build";
      return parsingFile(draft.describe(MODE_FILE), () =>
        required(readFields(MODE_FIELDS, requireRecord(JSON5.parse(source))).values.mode, "mode"),
      );
    },
    async writeMode(mode) {
      draft.write(MODE_FILE, `${JSON.stringify({ mode })}\n`);
      if (mode === "plan") draft.write(PLAN_MARK, "");
      else draft.remove(PLAN_MARK);
    },
  };
}
