import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { describeError } from "../errors/errors.js";
import { unlessRefused } from "../errors/expected.js";
import { resolvePath } from "../files/paths.js";
import { readUserState, userStatePath, writeUserState } from "../files/user-files.js";
import { MESSAGES } from "../messages/index.js";
import type { Language } from "../messages/language.js";
import { maskSecrets } from "../secrets/mask.js";
import { preview } from "../session/rules/activity.js";
import { oneLine } from "../text/lines.js";
import { notificationMessages } from "./messages.js";
import { NOTIFICATION_VARIABLE, type Notification } from "./notification.js";
import { type NotifyCommand, readNotifySettings } from "./notify-settings.js";
import { postToWebhook } from "./webhook.js";

const TIMEOUT_SECONDS = 15;
const MAX_MESSAGE = 500;
const KEPT_STDERR = 1000;
const FAILURE_FILE = "notify-failure.json";

interface Delivery {
  /** Whether the user has asked for this notification. */
  isWanted: boolean;
  failures: string[];
}

/**
 * Masks a notification, sends it in the ways that the user of `home` has set up, and waits for them. It never rejects: a
 * failure is returned, and kept for `doctor` until a later one gets through. `always` overrides the user's choice of events.
 */
export async function sendNotification(
  home: string,
  notification: Notification,
  language: Language,
  { always = false } = {},
): Promise<Delivery> {
  const say = notificationMessages[language].notify;
  const failures: string[] = [];
  const attempt = (sending: Promise<void>, phrase: (reason: string) => string): Promise<unknown> =>
    sending.catch(async (error: unknown) =>
      failures.push(phrase(await reasonFor(error, say.timedOut(TIMEOUT_SECONDS)))),
    );
  try {
    const settings = await readNotifySettings(home);
    if (!settings || !(always || settings.on.includes(notification.event))) return { isWanted: false, failures };
    const { command, webhook } = settings;
    const masked = await maskNotification(notification);
    const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    await Promise.all([
      command && attempt(runCommand(home, command, masked, signal), say.commandFailed),
      webhook && attempt(postToWebhook(webhook, masked, signal), say.webhookFailed),
    ]);
  } catch (error) {
    failures.push(describeError(error, MESSAGES[language]));
  }
  keepFailures(home, failures);
  return { isWanted: true, failures };
}

/** The last notification's failure, unless it got through. */
export function lastNotifyFailure(home: string): { ts: string; message: string } | undefined {
  const { ts, message } = readUserState(userStatePath(home, FAILURE_FILE)) ?? {};
  return typeof ts === "string" && typeof message === "string" ? { ts, message } : undefined;
}

function keepFailures(home: string, failures: string[]): void {
  const file = userStatePath(home, FAILURE_FILE);
  // The caller still gets them, even if the home folder cannot be written to.
  unlessRefused(() => {
    if (failures.length === 0) rmSync(file, { force: true });
    else writeUserState(file, { ts: new Date().toISOString(), message: failures.join(" ") });
  });
}

/** The message is cut to size only afterwards, since half a secret may no longer look like one. */
async function maskNotification({ event, title, message, project, agent }: Notification): Promise<Notification> {
  // Taken whole, "auth-token: needs permission" would read as a secret's name and its value.
  const titleParts = await Promise.all(title.split(/(: )(?!.*: )/).map((part) => maskSecrets(part)));
  return {
    event,
    title: oneLine(titleParts.join("")),
    message: oneLine(await maskSecrets(message), MAX_MESSAGE),
    project: project && {
      ...project,
      name: await maskSecrets(project.name),
      folder: await maskSecrets(project.folder),
    },
    agent: agent && {
      ...agent,
      detail: agent.detail && (await maskSecrets(agent.detail)),
      task: agent.task && (await maskSecrets(agent.task)),
    },
  };
}

/** It runs in the home folder, so that a project cannot supply the program. */
async function runCommand(
  home: string,
  [program, ...args]: NotifyCommand,
  notification: Notification,
  signal: AbortSignal,
): Promise<void> {
  const { event, title, message } = notification;
  const child = spawn(program.startsWith("~") ? resolvePath(home, program) : program, args, {
    cwd: home,
    env: {
      ...process.env,
      [NOTIFICATION_VARIABLE]: undefined,
      TASKKEEL_EVENT: event,
      TASKKEEL_TITLE: title,
      TASKKEEL_MESSAGE: message,
    },
    stdio: ["pipe", "ignore", "pipe"],
    signal,
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  let complaint = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    complaint = (complaint + text).slice(0, KEPT_STDERR);
  });
  child.stdin.on("error", () => undefined).end(`${JSON.stringify(notification)}\n`);
  try {
    const [code, killedBy] = await once(child, "exit");
    await new Promise(setImmediate); // What it wrote last may arrive in the same turn as its exit.
    if (code !== 0) throw new Error(`${killedBy ?? `exit ${code}`} ${complaint}`);
  } finally {
    child.stderr.destroy(); // A program that it left running must not keep this process alive.
  }
}

async function reasonFor(error: unknown, timedOut: string): Promise<string> {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  if (!(cause instanceof Error)) return String(cause);
  const { code = cause.name } = cause as NodeJS.ErrnoException;
  return cause.name === "TimeoutError" ? timedOut : preview(cause.message || code);
}
