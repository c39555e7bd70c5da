// Tracks all workers of a server, including idle ones. The workers announce themselves on a
// pub/sub channel, which leaves no keys behind and costs nothing while nobody listens.

import type { Redis } from "ioredis";
import { GameRate } from "./game-rate.js";
import { parseMessage, PRESENCE, type Presence } from "./messages.js";
import { PREFIX } from "./run-directory.js";
import { openConnection, type Server } from "./server.js";
import { nodesPerSecondAt } from "./speed.js";

const SILENCE_MS = 6000;

/** The name includes the database number, because all databases of a Redis server share their channels. */
function channelOf({ options }: Server): string {
  return `${PREFIX}:${options.db}:presence`;
}

/** Errors are ignored, because the queue still works if the server denies access to the channel. */
export function announce(redis: Redis, server: Server, presence: Presence): void {
  redis.publish(channelOf(server), JSON.stringify(presence)).catch(() => {});
}

export interface PresentWorker extends Pick<Presence, "name" | "threads"> {
  /** The speed of the `classic` engine on one thread, while all threads are busy. */
  readonly nodesPerSecond: number;
  readonly gamesPerSecond: number;
}

export class PresenceWatch {
  private readonly heard = new Map<string, { presence: Presence; rate: GameRate; atMs: number }>();
  private readonly redis: Redis;

  constructor(server: Server) {
    this.redis = openConnection(server)
      .on("ready", () => void this.redis.subscribe(channelOf(server)).catch(() => {}))
      .on("message", (_channel, text) => this.hear(text));
  }

  get workers(): PresentWorker[] {
    this.removeSilentWorkers();
    return [...this.heard.values()].map(({ presence: { name, threads, timeFactor }, rate }) => ({
      name,
      threads,
      nodesPerSecond: nodesPerSecondAt(timeFactor),
      gamesPerSecond: rate.perSecond,
    }));
  }

  close(): void {
    this.redis.disconnect();
  }

  private hear(text: string): void {
    const presence = parseMessage(PRESENCE, text);
    if (presence === undefined) return;
    this.removeSilentWorkers();
    const rate = this.heard.get(presence.id)?.rate ?? new GameRate();
    rate.note(presence.games);
    this.heard.set(presence.id, { presence, rate, atMs: performance.now() });
  }

  private removeSilentWorkers(): void {
    for (const [id, { atMs }] of this.heard)
      if (performance.now() - atMs > SILENCE_MS) this.heard.delete(id);
  }
}
