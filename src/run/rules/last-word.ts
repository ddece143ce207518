/** How an agent's last message ends. It can lower a step's outcome, and never raise it above claimed. */
interface LastWord {
  says?: "done" | "cannot" | "question";
  /** What it would have the commit called. */
  subject?: string;
}

/** The prompt asks for the first two. A line such as `Cannot find module` or `Done so far:` is neither. */
const DONE = /^(?:done|完成)[\s*_`]*(?:$|[.,:;!—–，。：！-])/i;
const CANNOT = /^(?:cannot|can't)[\s*_`]*(?:$|[.,:;—–-]|because\b)|^(?:做不到|无法完成)/i;
/** A refusal in the agent's own words. One that is about something else, such as running the tests, is none. */
const REFUSAL =
  /\b(?:this|the) (?:step|task) (?:cannot|can't|could not) be (?:done|completed)|\bI(?: cannot| can't| could not| couldn't| won't| will not| refuse to|(?:'m| am| was) (?:unable|not able) to) (?:do|complete|finish|implement) (?:this|that|it|the (?:step|task))\b|\b(?:this|the) check is wrong/i;

export function lastWordIn(message: string): LastWord {
  const lines = message
    .replaceAll("’", "'")
    .split("\n")
    .map((line) => line.replace(/^[\s>#*_`"-]+/, "").trim())
    .filter(Boolean);
  const subject = lines.flatMap((line) => /^commit:[\s*_`]*(.*[^*_`])/i.exec(line)?.[1] ?? []).at(-1);
  const [last = "", marked = ""] = [lines.at(-1), lines.findLast((line) => DONE.test(line) || CANNOT.test(line))];
  if (CANNOT.test(marked)) return { says: "cannot" };
  if (!/^(?:done|完成)\W*$/i.test(marked) && lines.some((line) => REFUSAL.test(line))) return { says: "cannot" };
  if (marked) return { says: "done", subject };
  return /[?？][*_`"]*$/.test(last) ? { says: "question" } : { subject };
}
