// The runs on offer and their workers' heartbeats, kept on the server beside BullMQ's own keys. A
// posting is one coordinator's offer of one run, and names its queue. Keys expire unless renewed.

import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { LIMITS } from "../input/limits.js";

export const PREFIX = "damarena";

const POSTINGS = `${PREFIX}:postings`;
const LIFETIME_MS = 20_000;

const UNLESS_POSTED = "if redis.call('exists', KEYS[1]) == 1 then return end";
const DELETE_UNLESS_POSTED = `${UNLESS_POSTED} redis.call('del', unpack(KEYS))`;
const UNLIST_UNLESS_POSTED = `${UNLESS_POSTED} redis.call('srem', KEYS[2], ARGV[1])`;

/** Returns the length of the key. A piece that is sent twice, or after the server has lost the key, is ignored. */
const APPEND_AT = `
  if redis.call('strlen', KEYS[1]) == tonumber(ARGV[1]) then redis.call('append', KEYS[1], ARGV[2]) end
  redis.call('pexpire', KEYS[1], ${LIFETIME_MS})
  return redis.call('strlen', KEYS[1])`;

const MIN_PIECE_BYTES = 16 * 1024;
const MAX_PIECE_BYTES = 1024 * 1024;
const PIECE_MS = 500;
const UPLOAD_POLL_MS = 100;

/**
 * `terms` holds the run's spec, `sizes` the sizes of the weights on offer, and `wanted` the hashes that
 * workers are waiting for. Other versions of damarena read `terms` and `workers`, so those names stay.
 */
function keyOf(
  posting: string,
  part: "terms" | "workers" | "sizes" | "wanted" | `weights:${string}`,
): string {
  return `${PREFIX}:${posting}:${part}`;
}

/**
 * Calls `transfer` until it returns the offset `size`. Pieces are fitted to the speed of the link, so
 * that each ends well within a command's timeout, and heartbeats get through between them.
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

  /** Puts a posting up or renews it, which also restores it after the server has lost its data. */
  async post(
    posting: string,
    spec: string,
    weights: ReadonlyMap<string, Uint8Array>,
  ): Promise<void> {
    const commands = this.redis.multi();
    for (const [hash, bytes] of weights) {
      commands.hset(keyOf(posting, "sizes"), hash, bytes.length);
      commands.pexpire(keyOf(posting, `weights:${hash}`), LIFETIME_MS);
    }
    await commands
      .pexpire(keyOf(posting, "sizes"), LIFETIME_MS)
      .set(keyOf(posting, "terms"), spec, "PX", LIFETIME_MS)
      .sadd(POSTINGS, posting)
      .exec();
  }

  async withdraw(posting: string): Promise<void> {
    await this.redis.del(keyOf(posting, "terms"));
  }

  /** Removes every key of a withdrawn posting, its queue's too. One that is put up again meanwhile is spared. */
  async sweep(posting: string): Promise<void> {
    const specKey = keyOf(posting, "terms");
    const match = `${PREFIX}:${posting}:*`;
    for await (const keys of this.redis.scanStream({ match, count: 1000 })) {
      await this.redis.eval(DELETE_UNLESS_POSTED, 1 + keys.length, specKey, ...keys);
    }
    await this.redis.eval(UNLIST_UNLESS_POSTED, 2, specKey, POSTINGS, posting);
  }

  /** The spec of each posting, or `null` for one that has been withdrawn or has expired. */
  async postings(): Promise<Map<string, string | null>> {
    const postings = (await this.redis.smembers(POSTINGS)).filter((posting) =>
      /^[\w-]+$/.test(posting),
    );
    const spec =
      postings.length === 0
        ? []
        : await this.redis.mget(postings.map((posting) => keyOf(posting, "terms")));
    return new Map(postings.map((posting, index) => [posting, spec[index] ?? null]));
  }

  /** Sends the weights that workers have asked for, from where an earlier upload stopped. */
  async uploadWanted(
    posting: string,
    weights: ReadonlyMap<string, Uint8Array>,
    signal: AbortSignal,
  ): Promise<void> {
    for (const hash of await this.redis.smembers(keyOf(posting, "wanted"))) {
      const bytes = weights.get(hash) ?? new Uint8Array();
      const key = keyOf(posting, `weights:${hash}`);
      await inPieces(bytes.length, signal, async (start, end) =>
        Number(
          await this.redis.eval(APPEND_AT, 1, key, start, Buffer.from(bytes.subarray(start, end))),
        ),
      );
      await this.redis.srem(keyOf(posting, "wanted"), hash);
    }
  }

  /** Asks the coordinator for what the server lacks, and reads it as it arrives. `null` if it is not on offer. */
  async download(posting: string, hash: string, signal: AbortSignal): Promise<Buffer | null> {
    const size = Number(await this.redis.hget(keyOf(posting, "sizes"), hash));
    if (!(size > 0 && size <= LIMITS.queuedWeightsBytes)) return null;
    const bytes = Buffer.alloc(size);
    const [key, wanted] = [keyOf(posting, `weights:${hash}`), keyOf(posting, "wanted")];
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

  async sendHeartbeat(posting: string, worker: string, heartbeat: string): Promise<void> {
    const key = keyOf(posting, "workers");
    await this.redis.multi().hset(key, worker, heartbeat).pexpire(key, LIFETIME_MS).exec();
  }

  async removeWorker(posting: string, worker: string): Promise<void> {
    await this.redis.hdel(keyOf(posting, "workers"), worker);
  }

  heartbeats(posting: string): Promise<Record<string, string>> {
    return this.redis.hgetall(keyOf(posting, "workers"));
  }
}
