import { existsSync } from "node:fs";
import type { AgentMessages } from "../agent-states/messages.js";
import { NOTICE_EVENTS, type NoticeEvent } from "../agent-states/rules/notice.js";
import { parsingFile } from "../errors/errors.js";
import { readText } from "../files/text-file.js";
import { userConfigFile } from "../files/user-files.js";
import { anything, choice, invalid, rawText, readFields, requireRecord, textList } from "../schema/fields.js";

export interface NotifySettings {
  /** The program and its arguments. */
  command?: [string, ...string[]];
  webhook?: URL;
  on: readonly NoticeEvent[];
}

const FIELDS = { command: anything, webhook: rawText, on: textList(choice(NOTICE_EVENTS), NOTICE_EVENTS.length, /,/) };

/** Only the user's own file is read: a project's config comes from strangers. There are none if nothing is to be sent. */
export async function readNotifySettings(
  home: string,
  { notify: say }: AgentMessages,
): Promise<NotifySettings | undefined> {
  const file = userConfigFile(home);
  if (!existsSync(file)) return undefined;
  const { load } = await import("js-yaml");
  const source = readText(file);

  const read = (): NotifySettings | undefined => {
    const { notify, ...others } = requireRecord(load(source) ?? {});
    const { values, rest } = readFields(FIELDS, requireRecord(notify ?? {}));
    const [unknown] = [...Object.keys(others), ...Object.keys(rest).map((key) => `notify.${key}`)];
    if (unknown) throw invalid(() => say.unknownKey(unknown));

    const words: unknown[] = Array.isArray(values.command) ? values.command : [];
    const [program, ...args] = words.map(String);
    const isList = program && words.every((word) => typeof word !== "object");
    if (values.command !== undefined && !isList) throw invalid(() => say.badCommand);
    const webhook = values.webhook ? URL.parse(values.webhook) : undefined;
    if (
      webhook !== undefined &&
      !(webhook && /^https?:$/.test(webhook.protocol) && !webhook.username && !webhook.password)
    )
      throw invalid(() => say.badWebhook);

    const on = NOTICE_EVENTS.filter((event) => values.on?.includes(event) ?? true);
    return program || webhook
      ? { command: program ? [program, ...args] : undefined, webhook: webhook ?? undefined, on }
      : undefined;
  };
  return parsingFile(file, read, "invalid_config");
}
