/** Midnight in the local time zone, `days` after the day of `time`. */
export function startOfDay(time: Date, days = 0): Date {
  return new Date(time.getFullYear(), time.getMonth(), time.getDate() + days);
}

/** A week starts on Monday. */
export function startOfWeek(time: Date): Date {
  return startOfDay(time, -((time.getDay() + 6) % 7));
}

/** `YYYY-MM-DDTHH:mm:ss.sss` in the local time zone. */
export function localTime(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, -1);
}

/** `YYYY-MM-DD HH:mm` in the local time zone. */
export function localMinute(time: string): string {
  return localTime(new Date(time)).slice(0, 16).replace("T", " ");
}

export function localDate(time: Date): string {
  return localTime(time).slice(0, 10);
}

/** Whole days since `time`. A time that is missing or unreadable counts as now. */
export function daysSince(time: string | undefined, now: string): number {
  return Math.floor((Date.parse(now) - Date.parse(time ?? "")) / 86_400_000) || 0;
}
