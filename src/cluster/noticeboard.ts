// What coordinators and workers leave for each other on the server, beside BullMQ's own keys. A
// "posting" is one coordinator's offer of one run. All of it expires unless it is kept up.

import type { Redis } from "ioredis";

export const PREFIX = "damarena";

const POSTINGS = `${PREFIX}:postings`;
const LIFETIME_MS = 20_000;

const UNLESS_POSTED = "if redis.call('exists', KEYS[1]) == 1 then return end";
const DELETE_UNLESS_POSTED = `${UNLESS_POSTED} redis.call('del', unpack(KEYS))`;
const UNLIST_UNLESS_POSTED = `${UNLESS_POSTED} redis.call('srem', KEYS[2], ARGV[1])`;

function keyOf(posting: string, part: "terms" | "weights" | "workers"): string {
  return `${PREFIX}:${posting}:${part}`;
}

export class Noticeboard {
  constructor(private readonly redis: Redis) {}

  /** Puts a posting up or renews it, which also restores it after the server has lost its data. */
  async post(
    posting: string,
    terms: string,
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
      .set(keyOf(posting, "terms"), terms, "PX", LIFETIME_MS)
      .sadd(POSTINGS, posting)
      .exec();
  }

  async withdraw(posting: string): Promise<void> {
    await this.redis.del(keyOf(posting, "terms"));
  }

  /** Removes every key of a withdrawn posting, its queue's too. One that is put up again meanwhile is spared. */
  async sweep(posting: string): Promise<void> {
    const terms = keyOf(posting, "terms");
    const match = `${PREFIX}:${posting}:*`;
    for await (const keys of this.redis.scanStream({ match, count: 1000 })) {
      await this.redis.eval(DELETE_UNLESS_POSTED, 1 + keys.length, terms, ...keys);
    }
    await this.redis.eval(UNLIST_UNLESS_POSTED, 2, terms, POSTINGS, posting);
  }

  /** The terms of each posting, or `null` for one that has been withdrawn or has expired. */
  async postings(): Promise<Map<string, string | null>> {
    const postings = (await this.redis.smembers(POSTINGS)).filter((posting) =>
      /^[\w-]+$/.test(posting),
    );
    const terms =
      postings.length === 0
        ? []
        : await this.redis.mget(postings.map((posting) => keyOf(posting, "terms")));
    return new Map(postings.map((posting, index) => [posting, terms[index] ?? null]));
  }

  weights(posting: string, hash: string): Promise<Buffer | null> {
    return this.redis.hgetBuffer(keyOf(posting, "weights"), hash);
  }

  async signIn(posting: string, worker: string, presence: string): Promise<void> {
    const key = keyOf(posting, "workers");
    await this.redis.multi().hset(key, worker, presence).pexpire(key, LIFETIME_MS).exec();
  }

  async signOut(posting: string, worker: string): Promise<void> {
    await this.redis.hdel(keyOf(posting, "workers"), worker);
  }

  presences(posting: string): Promise<Record<string, string>> {
    return this.redis.hgetall(keyOf(posting, "workers"));
  }
}
