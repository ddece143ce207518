/** Midnight in the local time zone, `days` after the day of `time`. */
export function startOfDay(time: Date, days = 0): Date {
  return new Date(time.getFullYear(), time.getMonth(), time.getDate() + days);
}

/** A week starts on Monday. */
export function startOfWeek(time: Date): Date {
  return startOfDay(time, -((time.getDay() + 6) % 7));
}
