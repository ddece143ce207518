import { LANGUAGES } from "../../messages/language.js";
import {
  boolean,
  choice,
  integer,
  invalid,
  isRecord,
  readFields,
  text,
  textList,
  type Values,
} from "../../schema/fields.js";

export const languageField = choice(LANGUAGES, { en: "english en-us en-gb", zh: "chinese zh-cn zh-hans 中文" });

const words = textList(text(), 1000, /,/);

export const CONFIG_FIELDS = {
  data_root: text(),
  language: languageField,
  auto_advance: choice(["check", "any_tool", "off"], { off: "false no" }),
  require_checks: boolean,
  stop_reminder: boolean,
  mirror_native_todos: boolean,
  context_limit: integer(1),
  compact_at: integer(1),
  brief_max_chars: integer(1),
  ws_summary_max_chars: integer(),
  archive_list_limit: integer(1),
  recent_summary_count: integer(),
  activity_max_lines: integer(1),
  summary_max_lines: integer(1),
  tokens_max_lines: integer(1),
  extra_exempt_tools: words,
  extra_write_keywords: words,
  trail: boolean,
};

export type ConfigValues = Values<typeof CONFIG_FIELDS>;
/** These have no fixed default: whoever uses one needs to know whether it was set. */
type Unset = "data_root" | "language" | "context_limit" | "compact_at" | "trail";

export type Config = Required<Omit<ConfigValues, Unset>> & Pick<ConfigValues, Unset>;

export const DEFAULT_CONFIG: Config = {
  auto_advance: "check",
  require_checks: false,
  stop_reminder: true,
  mirror_native_todos: true,
  brief_max_chars: 8000,
  ws_summary_max_chars: 240,
  archive_list_limit: 50,
  recent_summary_count: 5,
  activity_max_lines: 200,
  summary_max_lines: 100,
  tokens_max_lines: 500,
  extra_exempt_tools: [],
  extra_write_keywords: [],
};

/** Reads a parsed config file. A wrong value throws; an unknown key is only reported. */
export function readConfig(document: unknown): { settings: ConfigValues; unknownKeys: string[] } {
  const settings = document ?? {};
  if (!isRecord(settings)) throw invalid((m) => m.mustBeObject);
  const { values, rest } = readFields(CONFIG_FIELDS, settings);
  return { settings: values, unknownKeys: Object.keys(rest) };
}
