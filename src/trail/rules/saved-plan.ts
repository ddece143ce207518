// An approved plan is copied into the design note between two comments, so that erasing its session finds the copy.

const SAVED_PLAN = /^<!-- approved plan of (trail-\w+) -->\r?\n[\s\S]*?^<!-- end of approved plan -->(?:\r?\n)*/gm;

/** `trail` names the session in which the user approved it. */
export function markedPlan(plan: string, trail: string): string {
  const text = plan.replace(/^<!-- (?:end of )?approved plan.*$/gm, "").trim();
  return `<!-- approved plan of ${trail} -->\n${text}\n<!-- end of approved plan -->`;
}

/** A note without the plans of one session, or with no `trail` without those of any. */
export function withoutSavedPlans(note: string, trail?: string): string {
  return note.replace(SAVED_PLAN, (whole, own: string) => (own === (trail ?? own) ? "" : whole));
}
