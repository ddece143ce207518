import { type Invocation, report } from "../../cli/invocation.js";
import { printable } from "../../cli/terminal.js";
import { reportOn } from "../report.js";
import { withReviewedTask } from "./review.js";

export async function showReport(invocation: Invocation, slug?: string): Promise<void> {
  const text = await withReviewedTask(invocation, reportOn, slug);
  report(invocation, { ok: true, text }, () => printable(text.trimEnd()));
}
