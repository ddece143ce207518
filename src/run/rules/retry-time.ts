const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: MINUTE_MS, h: HOUR_MS, d: 24 * HOUR_MS };
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

const DURATION = /(?:try again|retry|resets?)[ -](?:in|after):? ((?:\d+(?:\.\d+)? ?[a-z]*,? ?(?:and )?)+)/;
const CLOCK = new RegExp(
  `(?:try again|resets?)(?: at| on)? (?:(${MONTHS.join("|")})\\w* (\\d+)\\w*,? (?:\\d{4},? )?(?:at )?)?(\\d\\d?)(?=:| ?[ap]m)(?::(\\d\\d))? ?([ap]m)?`,
);

/** The milliseconds until the time that an error names, as in "reset after 5h21m" or "try again at 8:11 AM". */
export function retryTimeIn(error: string, now: Date): number | undefined {
  const text = error.toLowerCase().replace(/\s+/g, " ");
  return durationIn(text) ?? timeUntilClockIn(text, now);
}

function durationIn(text: string): number | undefined {
  return DURATION.exec(text)?.[1]
    ?.replaceAll("milli", "ms")
    .match(/[\d.]+ ?(ms|[smhd])?/g)
    ?.reduce((sum, part) => sum + Number.parseFloat(part) * (UNIT_MS[part.replace(/[\d. ]/g, "") || "s"] ?? 0), 0);
}

/** Hosts print the local time, and leave out the seconds, so the wait lasts until that minute is over. */
function timeUntilClockIn(text: string, now: Date): number | undefined {
  const [, month, day, hour, minute = 0, half] = CLOCK.exec(text) ?? [];
  if (!hour) return undefined;
  const end = new Date(now);
  if (month) end.setMonth(MONTHS.indexOf(month), Number(day));
  end.setHours(half ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour), Number(minute) + 1, 0, 0);
  // A time that has only just passed is a limit that is late to lift, and not one that lasts until tomorrow.
  if (now.getTime() - end.getTime() > HOUR_MS) {
    if (month) end.setFullYear(end.getFullYear() + 1);
    else end.setDate(end.getDate() + 1);
  }
  return Math.max(end.getTime() - now.getTime(), 0);
}
