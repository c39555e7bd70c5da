import { HTTPException } from "hono/http-exception";
import { LIMITS } from "../../input/limits.js";

const WINDOW_MS = 1000;

/** Limits the number of events for each client within any one second. */
export class RateLimit {
  private readonly recent = new Map<string, number[]>();

  /** `what` is a plural noun for the events, used in the error message. */
  constructor(private readonly what: string) {}

  /** Counts an event, or throws if the client has reached the limit. */
  admit(client: string, nowMs = performance.now()): void {
    const isRecent = (atMs: number): boolean => nowMs - atMs < WINDOW_MS;
    // Drop idle clients. The map is ordered by each client's last event, so stop at the first active one.
    for (const [other, times] of this.recent) {
      if (times.some(isRecent)) break;
      this.recent.delete(other);
    }
    const times = this.recent.get(client)?.filter(isRecent) ?? [];
    if (times.length >= LIMITS.requestsPerSecond) {
      const message = `a client is limited to ${LIMITS.requestsPerSecond} ${this.what} a second`;
      throw new HTTPException(429, { message });
    }
    this.recent.delete(client);
    this.recent.set(client, [...times, nowMs]);
  }
}
