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

/** irmia's times name no zone, so a browser would read them in its own. This pins them to the zone of this machine. */
export function isoTime(time: string | undefined): string | undefined {
  const milliseconds = Date.parse(time ?? "");
  return milliseconds ? new Date(milliseconds).toISOString() : undefined;
}

const UNITS = { h: 3_600_000, m: 60_000, s: 1000 };

/** Such as `90`, `90s`, `1.5h` or `1h30m`, in milliseconds. A bare number is seconds. */
export function parseDuration(text: string): number | undefined {
  const [whole, h = "0", m = "0", s = "0"] =
    /^(?:([\d.]+)h)?(?:([\d.]+)m(?:in)?)?(?:([\d.]+)s?)?$/i.exec(text.trim()) ?? [];
  return (whole && Number(h) * UNITS.h + Number(m) * UNITS.m + Number(s) * UNITS.s) || undefined;
}

/** Such as `1h30m` or `45s`, which `parseDuration` reads back. */
export function clockDuration(milliseconds: number): string {
  const parts = Object.entries(UNITS).map(([unit, size]) => {
    const count = Math.floor(milliseconds / size);
    return [unit === "h" ? count : count % 60, unit] as const;
  });
  return parts.flatMap(([count, unit]) => (count > 0 ? `${count}${unit}` : [])).join("") || "0s";
}
