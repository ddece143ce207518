import { reportOn } from "../report.js";
import { type Invocation, report } from "../../cli/invocation.js";
import { withReviewedTask } from "./review.js";
import { printable } from "../../cli/terminal.js";

export async function showReport(invocation: Invocation, slug?: string): Promise<void> {
  const text = await withReviewedTask(invocation, reportOn, slug);
  report(invocation, { ok: true, text }, () => printable(text.trimEnd()));
}
