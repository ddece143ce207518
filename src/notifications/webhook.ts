import { isRecord } from "../schema/fields.js";
import { jsonIn } from "../schema/json.js";
import { truncate } from "../text/lines.js";
import type { Notification } from "./notification.js";

/** WeCom takes 2,048 bytes, at up to three for each UTF-16 unit. The other services take more. */
const MAX_TEXT = 680;
const MAX_REPLY = 64 * 1024;

interface ChatService {
  /** The path tells the service, because regional sites, private deployments and proxies have hosts of their own. */
  path: RegExp;
  body(text: string): object;
  query?: Record<string, string>;
}

const CHAT_SERVICES: Record<string, ChatService> = {
  feishu: { path: /\/open-apis\/bot\/v2\/hook\//, body: (text) => ({ msg_type: "text", content: { text } }) },
  wecomAndDingtalk: {
    path: /\/(?:cgi-bin\/webhook|robot)\/send$/,
    body: (content) => ({ msgtype: "text", text: { content } }),
  },
  discord: {
    path: /\/api\/(?:v\d+\/)?webhooks\/\d+\/[^/]+\/?$/,
    body: (content) => ({ content, allowed_mentions: { parse: [] } }),
    // Without this, Discord reports no error for a message that it has not saved.
    query: { wait: "true" },
  },
  slack: {
    path: /\/services\/T\w+\/B\w+\/\w+$/,
    body: (text) => ({ text: text.replaceAll("&", "&amp;").replaceAll(">", "&gt;"), mrkdwn: false }),
  },
};

/** Rejects unless the notification is accepted. A redirect would turn the POST into a GET, so it is a failure. */
export async function postToWebhook(webhook: URL, notification: Notification, signal: AbortSignal): Promise<void> {
  // Every service's mention begins with one of these two characters.
  const inert = `${notification.title}\n${notification.message}`.replaceAll("<", "‹").replaceAll("@", "@\u200b");
  const text = truncate(inert, MAX_TEXT);
  const service = Object.values(CHAT_SERVICES).find(({ path }) => path.test(webhook.pathname));
  const address = new URL(webhook);
  for (const [name, value] of Object.entries(service?.query ?? {})) address.searchParams.set(name, value);

  const response = await fetch(address, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(service ? service.body(text) : { ...notification, text }),
    redirect: "manual",
    signal,
  });
  const reply = await startOfBody(response);
  if (!response.ok || isRefusal(reply)) throw new Error(`HTTP ${response.status} ${reply}`);
}

async function startOfBody({ body }: Response): Promise<string> {
  let text = "";
  for await (const piece of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += piece;
    if (text.length > MAX_REPLY) break;
  }
  return text.slice(0, MAX_REPLY);
}

/** With HTTP 200, Feishu refuses by `code`, WeCom and DingTalk by `errcode`, and Slack's workflows by `ok`. */
function isRefusal(reply: string): boolean {
  const fields = jsonIn(reply); // A reply need not be JSON: Slack's is "ok".
  // Some servers repeat their HTTP status as the code.
  const isError = (code: unknown): boolean => /^-?[1-9]\d*$/.test(String(code)) && !/^2\d\d$/.test(String(code));
  return isRecord(fields) && (fields.ok === false || isError(fields.code) || isError(fields.errcode));
}
