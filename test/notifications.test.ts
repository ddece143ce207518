import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { CLI_MESSAGES } from "../src/cli/messages/index.js";
import { readNotifySettings } from "../src/notifications/notify-settings.js";
import { sendNotification } from "../src/notifications/send-notification.js";
import { readFile, scratch, writeFiles } from "./support/scratch.js";
import { user } from "./support/user.js";

const CONFIG = ".config/taskkeel/config.yaml";
const PATIENT = { timeout: 30_000 };
const KEEP = `fs.appendFileSync("got", JSON.stringify([process.env.TASKKEEL_MESSAGE, JSON.parse(fs.readFileSync(0, "utf8")).event]) + "\\n")`;
const COMMAND = [process.execPath, "-e", KEEP];
const PERMISSION = { tool_name: "Bash", tool_input: { command: "deploy --password hunter2" } };

/** It answers with HTTP 200 and `reply`, or else nothing by itself. */
async function webhook(reply?: string) {
  const posts: { path?: string; body: unknown; response: ServerResponse }[] = [];
  const server = createServer(async (request, response) => {
    posts.push({ path: request.url, body: await json(request), response });
    if (reply !== undefined) response.end(reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { posts, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}

it("sends each change once, as data, and holds up no hook", async () => {
  const { posts, url } = await webhook();
  const { home, projectAt } = user({ [CONFIG]: JSON.stringify({ notify: { command: COMMAND, webhook: url } }) });
  const { start, hook, cli } = projectAt("shop");
  const title = "$(touch pwned); `touch pwned` <!channel>";
  await start(title, "--session", "s");
  await hook("UserPromptSubmit", "s", { prompt: "Go" });
  // These race for the lock, and all return while the webhook has yet to answer.
  await Promise.all([1, 2, 3].map(() => hook("PermissionRequest", "s", PERMISSION)));
  await expect.poll(() => posts.length, PATIENT).toBe(1);
  const message = `${title} · deploy --password ***`;
  expect(posts[0]?.body).toMatchObject({
    event: "waiting",
    title: "shop: needs permission",
    message,
    text: expect.not.stringContaining("<!channel>"),
    agent: { session: "s", host: "claude" },
  });
  posts[0]?.response.writeHead(500).end();
  const doctor = async () => (await cli("doctor")).stdout;
  await expect.poll(doctor, PATIENT).toContain("webhook failed: HTTP 500");

  await hook("Stop", "s");
  await hook("Stop", "s");
  await expect.poll(() => posts.length, PATIENT).toBe(2);
  posts[1]?.response.end();
  await expect.poll(doctor, PATIENT).toContain(CLI_MESSAGES.en.notify.notifying(""));
  const got = readFile(home, "got").trim().split("\n");
  expect(got.map((line) => JSON.parse(line))).toEqual([
    [message, "waiting"],
    [title, "finished"],
  ]);
  expect(existsSync(join(home, "pwned"))).toBe(false);
});

it("takes no command from a project, and says why one of the user's fails", async () => {
  const { home, projectAt } = user();
  const { cwd, cli } = projectAt("shop");
  const settings = JSON.stringify({ notify: { command: COMMAND } });
  writeFiles(cwd, { ".taskkeel/config.yaml": settings, [CONFIG]: settings });
  expect(await cli("notify")).toMatchObject({ code: 1, stderr: expect.stringContaining("notify.command") });
  writeFiles(home, {
    [CONFIG]: JSON.stringify({
      notify: { command: [process.execPath, "-e", "console.error('No bus'); process.exit(3)"] },
    }),
  });
  expect(await cli("notify")).toMatchObject({ code: 1, stderr: expect.stringContaining("exit 3 No bus") });
  writeFiles(home, { [CONFIG]: "notify: { command: [no-such-program] }" });
  expect(await cli("notify")).toMatchObject({ code: 1, stderr: expect.stringContaining("ENOENT") });
});

const sendTo = (address: string, notification: object) =>
  sendNotification(
    scratch({ [CONFIG]: JSON.stringify({ notify: { webhook: address } }) }),
    { event: "finished", title: "shop: finished", message: "Done", ...notification },
    "en",
  );

const MENTIONS = '@all <at user_id="all"> & <!here>';
const TEXT = 'shop: finished\n@\u200ball ‹at user_id="all"> & ‹!here>';
const FEISHU = "open-apis/bot/v2/hook/abc";
const WECOM = "cgi-bin/webhook/send?key=abc";

it.each([
  [FEISHU, "", '{"code":0,"msg":"success"}', { msg_type: "text", content: { text: TEXT } }],
  [WECOM, "", '{"errcode":0,"errmsg":"ok"}', { msgtype: "text", text: { content: TEXT } }],
  ["robot/send?access_token=abc", "", '{"errcode":0}', { msgtype: "text", text: { content: TEXT } }],
  ["api/webhooks/12/abc?thread_id=3", "&wait=true", '{"id":"4"}', { content: TEXT, allowed_mentions: { parse: [] } }],
  [
    "services/T1/B2/abc",
    "",
    "ok",
    { text: 'shop: finished\n@\u200ball ‹at user_id="all"&gt; &amp; ‹!here&gt;', mrkdwn: false },
  ],
  [
    "api/webhooks/mine",
    "",
    '{"code":200}',
    { event: "finished", title: "shop: finished", message: MENTIONS, text: TEXT },
  ],
])("posts to /%s what is expected there, and mentions nobody", async (path, query, reply, body) => {
  const { posts, url } = await webhook(reply);
  expect(await sendTo(url + path, { message: MENTIONS })).toEqual({ isWanted: true, failures: [] });
  expect(posts.map((post) => [post.path, post.body])).toEqual([[`/${path}${query}`, body]]);
});

it("keeps within WeCom's 2,048 bytes", async () => {
  const { posts, url } = await webhook("");
  await sendTo(url + WECOM, { title: "界".repeat(200), message: "@界".repeat(400) });
  const [{ text }] = posts.map(({ body }) => body) as [{ text: { content: string } }];
  expect(Buffer.byteLength(text.content)).toBeLessThanOrEqual(2048);
});

it.each([
  [FEISHU, '{"code":19024,"msg":"Key Words Not Found"}'],
  [WECOM, '{"errcode":"93000"}'],
  [WECOM, '{"errcode":93000,"errmsg":"invalid webhook url"}'],
  ["relay", '{"ok":false,"error":"no_such_channel"}'],
])("reports that /%s has refused with HTTP 200", async (path, reply) => {
  const { url } = await webhook(reply);
  const { cli } = user({ [CONFIG]: JSON.stringify({ notify: { webhook: url + path } }) }).projectAt("shop");
  expect(await cli("notify")).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(reply) });
  expect((await cli("doctor")).stdout).toContain(reply);
});

it("masks every text for the command and the webhook, even a secret that the cut would halve", async () => {
  const { posts, url } = await webhook("");
  const command = [process.execPath, "-e", 'fs.writeFileSync("got", JSON.stringify(process.env) + fs.readFileSync(0))'];
  const home = scratch({ [CONFIG]: JSON.stringify({ notify: { command, webhook: url } }) });
  const token = `ghp_${"Zq7x".repeat(9)}`;
  await sendNotification(
    home,
    {
      event: "failed",
      title: `${token}: failed`,
      message: `${"a ".repeat(244)}${token}`,
      project: { id: "1", name: token, folder: `/code/${token}` },
      agent: { session: "s", state: "failed", since: "now", detail: token, task: token },
    },
    "en",
  );
  for (const sent of [readFile(home, "got"), JSON.stringify(posts[0]?.body)]) {
    expect(sent).toContain("***: failed");
    expect(sent).not.toContain("Zq7x");
  }
  await sendTo(url, { title: "auth-token: needs permission" });
  expect(posts[1]?.body).toMatchObject({ title: "auth-token: needs permission" });
});

const settingsIn = (source: string) => readNotifySettings(scratch({ [CONFIG]: source }));

it("reads settings as people save them", async () => {
  expect(await settingsIn("\ufeffnotify:\r\n  command: [say, 1]\r\n  on: Waiting, failed\r\n")).toEqual({
    command: ["say", "1"],
    on: ["waiting", "failed"],
  });
  for (const source of ["", "# off\n", "notify:\n"]) expect(await settingsIn(source)).toBeUndefined();
});

it.each([
  ["notify: { command: say done }", "must be a list"],
  ["notify: { webhook: 'file:///tmp/x' }", "http or https"],
  ["notify: { comand: [say] }", "notify.comand"],
  ["command: [say]", "no setting called command"],
  ["notify: { command: [say], on: [always] }", "finished"],
])("refuses %s", async (source, words) => {
  await expect(settingsIn(source)).rejects.toThrow(words);
});
