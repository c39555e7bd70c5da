// A worker: it watches the server for runs, and plays those that it has the engines for.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { cannotBePlayed } from "../engines/definitions/broken.js";
import { counted } from "../results/wording/numbers.js";
import { guardingChildren } from "../system/pool/children.js";
import { Engagement, type Workshop } from "./engagement.js";
import { FairShare } from "./fair-share.js";
import { Cupboard } from "./installed.js";
import type { Presence } from "./messages.js";
import { Noticeboard } from "./noticeboard.js";
import { troubleIn } from "./refusals.js";
import { briefly, openConnection, reachServer } from "./server.js";
import { measureTimeFactor } from "./speed.js";

export interface WorkerOptions extends Pick<
  Workshop,
  "name" | "threads" | "pin" | "log" | "leaseMs" | "say" | "warn"
> {
  readonly url: string;
  /** Definitions besides those in the folder `engines`. */
  readonly engines: readonly string[];
  /** Measured if it is not given. */
  readonly timeFactor?: number;
  readonly signal: AbortSignal;
}

const LOOK_MS = 250;

/** A run that was declined is looked at again this often, since its engines may have been installed. */
const RECONSIDER_MS = 30_000;

class Shift {
  games = 0;
  private readonly engagements = new Map<string, Engagement>();
  private readonly said = new Set<string>();
  private beat = 0;

  constructor(private readonly shop: Workshop) {}

  async look(): Promise<void> {
    const { board } = this.shop;
    const postings = await board.postings();
    for (const posting of new Set([...this.engagements.keys(), ...postings.keys()])) {
      const terms = postings.get(posting) ?? null;
      if (terms !== null) await this.attend(posting, terms);
      else await this.drop(posting);
    }
  }

  /** A run may have been declined only because the server was away. */
  reconsider(): void {
    for (const engagement of this.engagements.values()) {
      if (engagement.declined !== undefined) engagement.declinedAtMs = -Infinity;
    }
  }

  async end(): Promise<void> {
    await Promise.all([...this.engagements.keys()].map((posting) => this.leave(posting)));
  }

  private async attend(posting: string, terms: string): Promise<void> {
    const { id, name, threads, board } = this.shop;
    // The id is random, so it stands in the terms only if it has been barred.
    const barred = terms.includes(id);
    const known = this.engagements.get(posting);
    if (!barred && performance.now() > (known?.declinedAtMs ?? Infinity) + RECONSIDER_MS)
      await this.leave(posting);

    const engagement =
      this.engagements.get(posting) ??
      new Engagement(this.shop, posting, terms, (reason) => this.sayOnce(posting, reason));
    this.engagements.set(posting, engagement);
    if (barred) engagement.decline("the coordinator has refused one of its games");
    const { declined, playing } = engagement;
    const presence: Presence = { name, threads, beat: this.beat++, declined };
    if (playing || declined !== undefined)
      await board.signIn(posting, id, JSON.stringify(presence));
  }

  private sayOnce(posting: string, reason: string): void {
    if (!this.said.has(posting + reason)) this.shop.warn(`declined a run: ${reason}`);
    this.said.add(posting + reason);
  }

  private async leave(posting: string): Promise<void> {
    const engagement = this.engagements.get(posting);
    if (engagement === undefined) return;
    this.engagements.delete(posting);
    await engagement.leave();
    this.games += engagement.games;
    await briefly(this.shop.board.signOut(posting, this.shop.id));
  }

  /** Its coordinator has finished or died, unless it is the server that has forgotten it for a moment. */
  private async drop(posting: string): Promise<void> {
    await this.leave(posting);
    const { board } = this.shop;
    if (((await board.postings()).get(posting) ?? null) === null) await board.sweep(posting);
  }
}

/** Works until the signal, and returns the number of games played. */
export async function work(options: WorkerOptions): Promise<number> {
  const { url, engines, threads, signal, say, warn } = options;
  const cupboard = new Cupboard(engines);
  for (const engine of cupboard.definitions().broken) warn(cannotBePlayed(engine));
  const server = await reachServer(url);
  const timeFactor = options.timeFactor ?? (await measureTimeFactor(threads));
  say(
    `${options.name} waits for runs at ${server.name}, with ${counted(threads, "thread")} and a time factor of ${timeFactor}.`,
  );

  const redis = openConnection(server);
  const shift = new Shift({
    ...options,
    id: randomUUID(),
    timeFactor,
    server,
    board: new Noticeboard(redis),
    cupboard,
    share: new FairShare(threads),
  });
  await guardingChildren(async () => {
    for (let before: string | undefined; !signal.aborted;) {
      const trouble = await shift.look().then(() => undefined, troubleIn);
      if (before !== undefined && trouble === undefined) say(`${server.name} answers again.`);
      if (trouble !== undefined && trouble !== before)
        warn(`${server.name} ${trouble}; waiting for it`);
      if (before !== undefined) shift.reconsider();
      before = trouble;
      await sleep(LOOK_MS, undefined, { signal }).catch(() => {});
    }
    await shift.end();
  }).finally(() => redis.disconnect());
  return shift.games;
}
