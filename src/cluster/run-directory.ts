// The runs on offer and their workers' heartbeats, kept on the server beside BullMQ's own keys. A
// posting is one coordinator's offer of one run, and names its queue. Keys expire unless renewed.

import type { Redis } from "ioredis";

export const PREFIX = "damarena";

const POSTINGS = `${PREFIX}:postings`;
const LIFETIME_MS = 20_000;

const UNLESS_POSTED = "if redis.call('exists', KEYS[1]) == 1 then return end";
const DELETE_UNLESS_POSTED = `${UNLESS_POSTED} redis.call('del', unpack(KEYS))`;
const UNLIST_UNLESS_POSTED = `${UNLESS_POSTED} redis.call('srem', KEYS[2], ARGV[1])`;

/** `terms` holds the run's spec. Other versions of damarena read these keys, so their names stay. */
function keyOf(posting: string, part: "terms" | "weights" | "workers"): string {
  return `${PREFIX}:${posting}:${part}`;
}

export class RunDirectory {
  constructor(private readonly redis: Redis) {}

  /** Puts a posting up or renews it, which also restores it after the server has lost its data. */
  async post(
    posting: string,
    spec: string,
    weights: ReadonlyMap<string, Uint8Array>,
  ): Promise<void> {
    const files = keyOf(posting, "weights");
    if (weights.size > 0 && (await this.redis.pexpire(files, LIFETIME_MS)) === 0) {
      await this.redis
        .multi()
        .hset(files, new Map([...weights].map(([hash, bytes]) => [hash, Buffer.from(bytes)])))
        .pexpire(files, LIFETIME_MS)
        .exec();
    }
    await this.redis
      .multi()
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

  weights(posting: string, hash: string): Promise<Buffer | null> {
    return this.redis.hgetBuffer(keyOf(posting, "weights"), hash);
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
