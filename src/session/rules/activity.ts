import type { ToolCall } from "../../events/agent-event.js";
import { isRecord } from "../../schema/fields.js";
import { maskSecrets } from "../../secrets/mask.js";
import { oneLine } from "../../text/lines.js";
import { isToolName } from "../../tools/rules/api.js";

const PREVIEW_LENGTH = 160;
/** Masking looks this far, so that a secret which starts inside the preview is still recognised whole. */
const SCANNED_LENGTH = 1000;

/** A short line of `text`, with whatever looks like a credential masked. */
export async function preview(text: string): Promise<string> {
  return oneLine(await maskSecrets(text.slice(0, SCANNED_LENGTH)), PREVIEW_LENGTH);
}

/** Of the arguments of Taskkeel's own tools, those that tell a person what a call did. */
const PREVIEWED_ARGUMENTS = ["action", "id", "file", "title", "checkpoint_name", "keyword", "slug", "text"];

/** The arguments in which hosts put a plan that is up for approval, or its file. */
const PLAN_ARGUMENTS = ["plan", "plan_path", "plan_filename"];

/** What to preview of a call. */
export function callText({ name, command, path, input }: ToolCall): string {
  // An argument may be a whole file, of which no copy should be made.
  const start = (value: unknown): unknown => (typeof value === "string" ? value.slice(0, SCANNED_LENGTH) : value);
  if (isToolName(name) && isRecord(input))
    return PREVIEWED_ARGUMENTS.flatMap((key) => start(input[key]) || []).join(" · ");
  const plan = isRecord(input)
    ? PLAN_ARGUMENTS.map((key) => input[key]).find((value) => typeof value === "string")
    : undefined;
  const shown = command ?? path ?? plan ?? input;
  return typeof shown === "string" ? shown : (JSON.stringify(shown, (_key, value) => start(value)) ?? "");
}
