// The list of queued runs and their workers' heartbeats, stored on the server next to BullMQ's own
// keys. A run gets a new id each time that its coordinator queues it. That id is also the name of
// the run's queue. Keys expire unless they are renewed.

import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { MAX_FILE_BYTES } from "../system/file-limit.js";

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
  id: string,
  part: "terms" | "workers" | "sizes" | "wanted" | `weights:${string}`,
): string {
  return `${PREFIX}:${id}:${part}`;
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

/** Returns the spec of each queued run by id, or `null` for a run that was withdrawn or has expired. */
export async function queuedRuns(redis: Redis): Promise<Map<string, string | null>> {
  const ids = (await redis.smembers(QUEUED_RUNS)).filter((id) => /^[\w-]+$/.test(id));
  const specs = ids.length === 0 ? [] : await redis.mget(ids.map((id) => keyOf(id, "terms")));
  return new Map(ids.map((id, index) => [id, specs[index] ?? null]));
}

/** One queued run's data on the server. */
export class QueuedRun {
  constructor(
    private readonly redis: Redis,
    readonly id: string,
  ) {}

  /** Publishes or renews a queued run. This also restores it if the server has lost its data. */
  async post(spec: string, weights: ReadonlyMap<string, Uint8Array>): Promise<void> {
    const commands = this.redis.multi();
    for (const [hash, bytes] of weights) {
      commands.hset(keyOf(this.id, "sizes"), hash, bytes.length);
      commands.pexpire(keyOf(this.id, `weights:${hash}`), LIFETIME_MS);
    }
    await commands
      .pexpire(keyOf(this.id, "sizes"), LIFETIME_MS)
      .set(keyOf(this.id, "terms"), spec, "PX", LIFETIME_MS)
      .sadd(QUEUED_RUNS, this.id)
      .exec();
  }

  async withdraw(): Promise<void> {
    await this.redis.del(keyOf(this.id, "terms"));
  }

  /** Removes all keys of a withdrawn run, including its queue, unless the run is published again meanwhile. */
  async sweep(): Promise<void> {
    const specKey = keyOf(this.id, "terms");
    const match = `${PREFIX}:${this.id}:*`;
    for await (const keys of this.redis.scanStream({ match, count: 1000 })) {
      await this.redis.eval(DELETE_UNLESS_POSTED, 1 + keys.length, specKey, ...keys);
    }
    await this.redis.eval(UNLIST_UNLESS_POSTED, 2, specKey, QUEUED_RUNS, this.id);
  }

  /** Uploads the weights that workers have requested. An interrupted upload is resumed. */
  async uploadWanted(weights: ReadonlyMap<string, Uint8Array>, signal: AbortSignal): Promise<void> {
    for (const hash of await this.redis.smembers(keyOf(this.id, "wanted"))) {
      const bytes = weights.get(hash) ?? new Uint8Array();
      const key = keyOf(this.id, `weights:${hash}`);
      await inPieces(bytes.length, signal, async (start, end) =>
        Number(
          await this.redis.eval(APPEND_AT, 1, key, start, Buffer.from(bytes.subarray(start, end))),
        ),
      );
      await this.redis.srem(keyOf(this.id, "wanted"), hash);
    }
  }

  /**
   * Downloads weights, asking the coordinator to upload any missing part. Returns `null` if they
   * are not offered.
   */
  async download(hash: string, signal: AbortSignal): Promise<Buffer | null> {
    const size = Number(await this.redis.hget(keyOf(this.id, "sizes"), hash));
    if (!(size > 0 && size <= MAX_FILE_BYTES)) return null;
    const bytes = Buffer.alloc(size);
    const [key, wanted] = [keyOf(this.id, `weights:${hash}`), keyOf(this.id, "wanted")];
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

  async sendHeartbeat(worker: string, heartbeat: string): Promise<void> {
    const key = keyOf(this.id, "workers");
    await this.redis.multi().hset(key, worker, heartbeat).pexpire(key, LIFETIME_MS).exec();
  }

  async removeWorker(worker: string): Promise<void> {
    await this.redis.hdel(keyOf(this.id, "workers"), worker);
  }

  heartbeats(): Promise<Record<string, string>> {
    return this.redis.hgetall(keyOf(this.id, "workers"));
  }
}
