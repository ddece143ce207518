import { existsSync } from "node:fs";
import { NOTICE_EVENTS, type NoticeEvent } from "../agent-states/rules/notice.js";
import { parsingFile } from "../errors/errors.js";
import { readText } from "../files/text-file.js";
import { userConfigFile } from "../files/user-files.js";
import { anything, choice, invalid, rawText, readFields, requireRecord, textList } from "../schema/fields.js";
import { notificationMessages } from "./messages.js";

/** The program and its arguments. */
export type NotifyCommand = [string, ...string[]];

interface NotifySettings {
  command?: NotifyCommand;
  webhook?: URL;
  on: readonly NoticeEvent[];
}

const FIELDS = {
  command: { ...anything, read: readCommand },
  webhook: { ...rawText, read: readWebhook },
  on: textList(choice(NOTICE_EVENTS), NOTICE_EVENTS.length, /,/),
};

/** Only the user's own file is read: a project's config comes from strangers. There are none if nothing is to be sent. */
export async function readNotifySettings(home: string): Promise<NotifySettings | undefined> {
  const file = userConfigFile(home);
  if (!existsSync(file)) return undefined;
  const { load } = await import("js-yaml");
  const source = readText(file);
  return parsingFile(file, () => settingsIn(load(source)), "invalid_config");
}

function settingsIn(config: unknown): NotifySettings | undefined {
  const { notify, ...others } = requireRecord(config ?? {});
  const { values, rest } = readFields(FIELDS, requireRecord(notify ?? {}));
  const [unknown] = [...Object.keys(others), ...Object.keys(rest).map((key) => `notify.${key}`)];
  if (unknown) throw invalid((m) => notificationMessages[m.language].notify.unknownKey(unknown));
  const on = NOTICE_EVENTS.filter((event) => values.on?.includes(event) ?? true);
  return values.command || values.webhook ? { ...values, on } : undefined;
}

function readCommand(value: unknown): NotifyCommand {
  const isList = Array.isArray(value) && value.every((word) => typeof word !== "object");
  const [program, ...args] = isList ? value.map(String) : [];
  if (program) return [program, ...args];
  throw invalid((m) => notificationMessages[m.language].notify.badCommand);
}

function readWebhook(value: unknown, name: string): URL {
  const url = URL.parse(rawText.read(value, name));
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw invalid((m) => notificationMessages[m.language].notify.badWebhook);
}
