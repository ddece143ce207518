/** irmia's times name no zone, so a browser would read them in its own. This pins them to the zone of this machine. */
export function isoTime(time: string | undefined): string | undefined {
  const milliseconds = Date.parse(time ?? "");
  return milliseconds ? new Date(milliseconds).toISOString() : undefined;
}
