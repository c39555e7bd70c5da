// Times are stored in UTC, but users read and type dates in the local time zone.

/** Returns the local date as `YYYY-MM-DD`. */
export function localDay(moment: string | Date): string {
  const date = new Date(moment);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The first moment of a local day, in UTC. */
export function startOfDay(day: string): string {
  return new Date(`${day}T00:00:00.000`).toISOString();
}

/** The last moment of a local day, in UTC. */
export function endOfDay(day: string): string {
  const date = new Date(`${day}T12:00`);
  // Count back from the next midnight, because daylight saving time can repeat the last hour.
  date.setHours(24, 0, 0, 0);
  // Clamp to the year 9999, because a later year starts with "+", which sorts before digits.
  return new Date(Math.min(date.getTime(), Date.UTC(10_000, 0)) - 1).toISOString();
}
