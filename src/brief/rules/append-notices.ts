import { joinLines } from "../../text/lines.js";

/** A brief, then those lines of `notices` that it does not hold already. */
export function appendNotices(brief: string | undefined, notices: string | undefined): string {
  return joinLines(brief, ...(notices?.split("\n").filter((line) => !brief?.includes(line)) ?? []));
}
