import { joinLines } from "../../text/lines.js";
import { oldPlugins } from "./irmia.js";
import { ASTRBOT_MESSAGES } from "./messages.js";
import type { Plugin } from "./settings.js";

/** For AstrBot's log and for `doctor`: where the tasks are, those that no chat can see among them. */
export async function summaryOf({ workspace, data, shared, notices }: Plugin): Promise<string> {
  const say = ASTRBOT_MESSAGES[await workspace.language()];
  const { store, m } = await workspace.lenientRuntime();
  const stranded = shared ? 0 : (await store.transact("", (tx) => tx.listOpen())).length;
  return joinLines(
    say.serving(store.location, shared),
    ...notices.map((notice) => notice(m, say)),
    stranded > 0 && say.stranded(stranded, shared),
    oldPlugins(data).length > 0 && say.irmiaStillInstalled,
  );
}
