import type { LiveGame } from "../game/live-game.js";
import type { Decline, LiveWorker } from "../run/executor.js";
import { HEARTBEAT, parseMessage } from "./messages.js";

/** A worker is considered dead if its heartbeat has not changed for this long. */
const SILENCE_MS = 6000;

export class Roster {
  /** The workers that are alive and have not declined the run. */
  live: readonly LiveWorker[] = [];
  declines: readonly Decline[] = [];
  games: readonly LiveGame[] = [];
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
      now - atMs < SILENCE_MS ? (parseMessage(HEARTBEAT, text) ?? []) : [],
    );
    this.live = present
      .filter(({ declined }) => declined === undefined)
      .map(({ name, threads }) => ({ name, threads }));
    this.games = present.flatMap(({ games = [] }) => games);
    this.declines = present.flatMap(({ name, declined }) =>
      declined === undefined ? [] : { worker: name, reason: declined },
    );

    for (const { worker, reason } of this.declines) {
      const message = `the worker ${worker} declines: ${reason}`;
      if (!this.told.has(message)) this.onDecline(message);
      this.told.add(message);
    }
  }
}
