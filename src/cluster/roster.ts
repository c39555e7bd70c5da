// The workers of a run, as its coordinator sees them.

import type { LiveWorker } from "../run/executor.js";
import { HEARTBEAT, type Heartbeat } from "./messages.js";

/** A worker whose heartbeat has not changed for this long is gone. */
const SILENCE_MS = 6000;

function parsed(text: string): Heartbeat | undefined {
  try {
    return HEARTBEAT.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export class Roster {
  /** Those that are alive and take part. */
  live: readonly LiveWorker[] = [];
  private heard = new Map<string, { text: string; atMs: number }>();
  private readonly told = new Set<string>();

  constructor(private readonly onDecline: (message: string) => void) {}

  update(heartbeats: Readonly<Record<string, string>>): void {
    const now = performance.now();
    const entries = Object.entries(heartbeats).map(([id, text]) => {
      const before = this.heard.get(id);
      return [id, before?.text === text ? before : { text, atMs: now }] as const;
    });
    this.heard = new Map(entries);
    const present = entries.flatMap(([, { text, atMs }]) =>
      now - atMs < SILENCE_MS ? (parsed(text) ?? []) : [],
    );
    this.live = present
      .filter(({ declined }) => declined === undefined)
      .map(({ name, threads }) => ({ name, threads }));

    for (const { name, declined } of present) {
      const message = `the worker ${name} declines: ${declined}`;
      if (declined !== undefined && !this.told.has(message)) this.onDecline(message);
      this.told.add(message);
    }
  }
}
