import { type Invocation, report } from "../../cli/invocation.js";
import { printable } from "../../cli/terminal.js";
import { asPerson, withReviewedTask } from "../../proof/commands/review.js";
import { reportOn, reportOnWork } from "../report.js";

export async function showReport(invocation: Invocation, slug = invocation.flags.task): Promise<void> {
  const text = await (slug
    ? withReviewedTask(invocation, reportOn, slug)
    : asPerson(invocation, (context) => reportOnWork(context, invocation.flags.session)));
  report(invocation, { ok: true, text }, () => printable(text.trimEnd()));
}
