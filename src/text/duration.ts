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
