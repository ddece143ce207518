import { homedir } from "node:os";
import { type Finding, ok, problem } from "../../cli/doctor/finding.js";
import type { Invocation } from "../../cli/invocation.js";
import { describeError } from "../../errors/errors.js";
import { userConfigFile } from "../../files/user-files.js";
import { localMinute } from "../../text/time.js";
import { readNotifySettings } from "../notify-settings.js";
import { lastNotifyFailure } from "../send-notification.js";

export async function examineNotifications({ say, m }: Invocation): Promise<Finding[]> {
  const home = homedir();
  try {
    if (!(await readNotifySettings(home))) return [];
  } catch (error) {
    return [problem(describeError(error, m), say.doctor.mendFile)];
  }
  const failure = lastNotifyFailure(home);
  return failure
    ? [problem(`${localMinute(failure.ts)} ${failure.message}`, say.notify.tryNotify(userConfigFile(home)), "warning")]
    : [ok(say.notify.notifying(userConfigFile(home)))];
}
