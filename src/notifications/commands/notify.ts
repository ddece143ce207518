import { homedir } from "node:os";
import { type Invocation, report } from "../../cli/invocation.js";
import { userConfigFile } from "../../files/user-files.js";
import { invalid } from "../../schema/fields.js";
import { NOTIFICATION_VARIABLE, type Notification } from "../notification.js";
import { sendNotification } from "../send-notification.js";

/** Sends a trial notification, or the one that a hook has handed over. */
export async function notify(invocation: Invocation): Promise<void> {
  const { language } = invocation;
  const say = invocation.say.notify;
  const handed = process.env[NOTIFICATION_VARIABLE];
  const notification: Notification = handed
    ? (JSON.parse(handed) as Notification)
    : { event: "finished", title: "Taskkeel", message: say.trial };
  const { isWanted, failures } = await sendNotification(homedir(), notification, language, { always: !handed });
  if (!isWanted) throw invalid(() => say.noNotifications(userConfigFile(homedir())));
  if (failures.length > 0) throw invalid(() => failures.join("\n"));
  report(invocation, { ok: true, text: say.sent });
}
