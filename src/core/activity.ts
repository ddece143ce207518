import { isRecord } from "./arguments/fields.js";
import type { Outcome, ToolCall } from "./events.js";
import { oneLine } from "./excerpt.js";
import { isToolName } from "./tools.js";

/** One line of the activity log. */
export interface Activity {
  ts: string;
  kind: "tool" | "reply" | "advance" | "denial" | "mode";
  detail: string;
  session?: string;
  tool?: string;
  outcome?: Outcome;
}

const PREVIEW_LENGTH = 160;
/** Masking looks this far, so that a secret which starts inside the preview is still recognised whole. */
const SCANNED_LENGTH = 1000;
const MASK = "***";

const SECRET_NAME = String.raw`[\w-]{0,40}(?:key|token|secret|passw(?:or)?d|(?<![a-z])pass|pwd|passphrase|credential|cookie|authorization)s?`;
const VALUE = String.raw`(?:\\?"[^"]*"?|'[^']*'?|[^\s"'&;,]+)`;

/** In each, the first group is what leads up to the secret, and stays. */
const SECRETS = [
  /(-----BEGIN [A-Z ]*PRIVATE KEY-----).*/gs,
  /(\b(?:Authorization|Cookie)\\?["']?: *\\?["']?)[^"'\n]+/gi,
  /(\bBearer +)(?=\S*[\d_.-])[\w.~+/=-]{6,}/gi,
  /(:\/\/(?:[^\s/:@]*:)?)[^\s/]+(?=@)/g,
  /(\/\/hooks\.slack\.com\/|\/api\/webhooks\/)\S+/g,
  /(\bredis-cli\b[^|;&]*? -a )\S+/g,
  /(\bcurl\b[^|;&]*? (?:-u|--user)[ =]?["']?[^\s:]+:)[^\s"']+/g,
  /(\b(?:mysql\w*|mariadb|sshpass|docker login)\b[^|;&]*? -p ?)\S+/g,
  new RegExp(
    String.raw`((?:\b${SECRET_NAME}(?:_[\w]{1,20})?|密码|密钥)\\?["']? *[=:：] *|(?:--|\bset +\S*?)${SECRET_NAME} +)${VALUE}`,
    "gi",
  ),
  /()\b(?:[sprx]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|hvs\.|pypi-|AKIA|ASIA|AIza|eyJ)[\w.-]{12,}/g,
];

/** A short line about `value`, with whatever looks like a credential masked. */
export function preview(value: unknown): string {
  // An argument may be a whole file, of which no copy should be made.
  const start = (_key: string, inner: unknown): unknown =>
    typeof inner === "string" ? inner.slice(0, SCANNED_LENGTH) : inner;
  const text = typeof value === "string" ? value : (JSON.stringify(value, start) ?? "");
  const masked = SECRETS.reduce((rest, secret) => rest.replace(secret, `$1${MASK}`), text.slice(0, SCANNED_LENGTH));
  return oneLine(masked, PREVIEW_LENGTH);
}

/** Of the arguments of Taskkeel's own tools, those that tell a person what a call did. */
const TELLING = ["action", "id", "file", "title", "checkpoint_name", "keyword", "slug", "text"];

export function previewCall({ name, command, path, input }: ToolCall): string {
  if (!isToolName(name) || !isRecord(input)) return preview(command ?? path ?? input);
  return preview(TELLING.flatMap((key) => (input[key] ? String(input[key]).slice(0, SCANNED_LENGTH) : [])).join(" · "));
}
