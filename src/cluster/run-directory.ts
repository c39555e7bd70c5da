// The list of queued runs and their workers' heartbeats, stored on the server next to BullMQ's own
// keys. Each time a coordinator offers a run, it gets a new id, which is also its queue's name.
// Keys expire unless renewed.

import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { LIMITS } from "../input/limits.js";

export const PREFIX = "damarena";

const QUEUED_RUNS = `${PREFIX}:postings`;
const LIFETIME_MS = 20_000;

const UNLESS_POSTED = "if redis.call('exists', KEYS[1]) == 1 then return end";
const DELETE_UNLESS_POSTED = `${UNLESS_POSTED} redis.call('del', unpack(KEYS))`;
const UNLIST_UNLESS_POSTED = `${UNLESS_POSTED} redis.call('srem', KEYS[2], ARGV[1])`;

/** A Lua script that appends a chunk and returns the new length. A chunk at the wrong offset is ignored. */
const APPEND_AT = `
  if redis.call('strlen', KEYS[1]) == tonumber(ARGV[1]) then redis.call('append', KEYS[1], ARGV[2]) end
  redis.call('pexpire', KEYS[1], ${LIFETIME_MS})
  return redis.call('strlen', KEYS[1])`;

const MIN_PIECE_BYTES = 16 * 1024;
const MAX_PIECE_BYTES = 1024 * 1024;
const PIECE_MS = 500;
const UPLOAD_POLL_MS = 100;

/**
 * Returns a Redis key of a queued run. `terms` holds the run's spec, `sizes` the sizes of the
 * weight files, and `wanted` the hashes of the weights that workers need. Do not rename `terms` or
 * `workers`, because other versions of damarena read them.
 */
function keyOf(
  queuedRun: string,
  part: "terms" | "workers" | "sizes" | "wanted" | `weights:${string}`,
): string {
  return `${PREFIX}:${queuedRun}:${part}`;
}

/**
 * Calls `transfer` for one piece after another, until `size` bytes are done. The piece size adapts
 * to the network speed, so that no command times out and heartbeats can pass between pieces.
 */
async function inPieces(
  size: number,
  signal: AbortSignal,
  transfer: (start: number, end: number) => Promise<number>,
): Promise<void> {
  for (let offset = 0, length = MIN_PIECE_BYTES; offset < size;) {
    signal.throwIfAborted();
    const startMs = performance.now();
    offset = await transfer(offset, Math.min(offset + length, size));
    const next = performance.now() - startMs < PIECE_MS ? 2 * length : length / 2;
    length = Math.min(Math.max(next, MIN_PIECE_BYTES), MAX_PIECE_BYTES);
  }
}

export class RunDirectory {
  constructor(private readonly redis: Redis) {}

  /** Publishes or renews a queued run. This also restores it if the server has lost its data. */
  async post(
    queuedRun: string,
    spec: string,
    weights: ReadonlyMap<string, Uint8Array>,
  ): Promise<void> {
    const commands = this.redis.multi();
    for (const [hash, bytes] of weights) {
      commands.hset(keyOf(queuedRun, "sizes"), hash, bytes.length);
      commands.pexpire(keyOf(queuedRun, `weights:${hash}`), LIFETIME_MS);
    }
    await commands
      .pexpire(keyOf(queuedRun, "sizes"), LIFETIME_MS)
      .set(keyOf(queuedRun, "terms"), spec, "PX", LIFETIME_MS)
      .sadd(QUEUED_RUNS, queuedRun)
      .exec();
  }

  async withdraw(queuedRun: string): Promise<void> {
    await this.redis.del(keyOf(queuedRun, "terms"));
  }

  /** Removes all keys of a withdrawn run, including its queue, unless the run is published again meanwhile. */
  async sweep(queuedRun: string): Promise<void> {
    const specKey = keyOf(queuedRun, "terms");
    const match = `${PREFIX}:${queuedRun}:*`;
    for await (const keys of this.redis.scanStream({ match, count: 1000 })) {
      await this.redis.eval(DELETE_UNLESS_POSTED, 1 + keys.length, specKey, ...keys);
    }
    await this.redis.eval(UNLIST_UNLESS_POSTED, 2, specKey, QUEUED_RUNS, queuedRun);
  }

  /** Returns the spec of each queued run, or `null` for a run that was withdrawn or has expired. */
  async queuedRuns(): Promise<Map<string, string | null>> {
    const ids = (await this.redis.smembers(QUEUED_RUNS)).filter((queuedRun) =>
      /^[\w-]+$/.test(queuedRun),
    );
    const spec =
      ids.length === 0
        ? []
        : await this.redis.mget(ids.map((queuedRun) => keyOf(queuedRun, "terms")));
    return new Map(ids.map((queuedRun, index) => [queuedRun, spec[index] ?? null]));
  }

  /** Uploads the weights that workers have requested. An interrupted upload is resumed. */
  async uploadWanted(
    queuedRun: string,
    weights: ReadonlyMap<string, Uint8Array>,
    signal: AbortSignal,
  ): Promise<void> {
    for (const hash of await this.redis.smembers(keyOf(queuedRun, "wanted"))) {
      const bytes = weights.get(hash) ?? new Uint8Array();
      const key = keyOf(queuedRun, `weights:${hash}`);
      await inPieces(bytes.length, signal, async (start, end) =>
        Number(
          await this.redis.eval(APPEND_AT, 1, key, start, Buffer.from(bytes.subarray(start, end))),
        ),
      );
      await this.redis.srem(keyOf(queuedRun, "wanted"), hash);
    }
  }

  /**
   * Downloads weights, asking the coordinator to upload any missing part. Returns `null` if they
   * are not offered.
   */
  async download(queuedRun: string, hash: string, signal: AbortSignal): Promise<Buffer | null> {
    const size = Number(await this.redis.hget(keyOf(queuedRun, "sizes"), hash));
    if (!(size > 0 && size <= LIMITS.queuedWeightsBytes)) return null;
    const bytes = Buffer.alloc(size);
    const [key, wanted] = [keyOf(queuedRun, `weights:${hash}`), keyOf(queuedRun, "wanted")];
    await inPieces(size, signal, async (start, end) => {
      for (;;) {
        const piece = await this.redis.getrangeBuffer(key, start, end - 1);
        if (piece.length > 0) return start + piece.copy(bytes, start);
        await this.redis.multi().sadd(wanted, hash).pexpire(wanted, LIFETIME_MS).exec();
        await sleep(UPLOAD_POLL_MS, undefined, { signal });
      }
    });
    return bytes;
  }

  async sendHeartbeat(queuedRun: string, worker: string, heartbeat: string): Promise<void> {
    const key = keyOf(queuedRun, "workers");
    await this.redis.multi().hset(key, worker, heartbeat).pexpire(key, LIFETIME_MS).exec();
  }

  async removeWorker(queuedRun: string, worker: string): Promise<void> {
    await this.redis.hdel(keyOf(queuedRun, "workers"), worker);
  }

  heartbeats(queuedRun: string): Promise<Record<string, string>> {
    return this.redis.hgetall(keyOf(queuedRun, "workers"));
  }
}
