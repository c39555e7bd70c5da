// The pass over a run's games, or over one thread's share of them.

import { setImmediate } from "node:timers/promises";
import { withSearches } from "../../archive/imported-searches.js";
import type { Place } from "../../store/finding/found-games.js";
import { gamePlaysOf, gamesOf, type GamePlay } from "../../store/games.js";
import type { Run } from "../../store/runs.js";
import { isPlayed } from "../../store/settings.js";
import type { Store } from "../../store/store.js";
import type { Explanation } from "./explanation.js";
import { GameTrace } from "./game-trace.js";
import { PairingStudy } from "./pairing-study.js";
import type { RunPairings } from "./pairings.js";

/** SQLite reads synchronously, so after this many games a server's other requests get a turn. */
const GAMES_PER_TURN = 2000;

export interface Share {
  readonly run: Run;
  readonly rules: Explanation["rules"];
  /** The most turning points, and the most unconverted wins, to keep for each pairing. */
  readonly limit: number;
  /** The numbers of the pairings to study. */
  readonly chosen: ReadonlySet<number>;
  /** The games from one place up to, but not including, another. An import is not shared out. */
  readonly from: Place;
  readonly to: Place;
}

function* importedPlays(store: Store, run: number): Generator<GamePlay> {
  for (const game of gamesOf(store, run)) yield withSearches(game);
}

/** A study of each chosen pairing, in their order. */
export async function studyShare(
  store: Store,
  { pairings, keyOf }: RunPairings,
  { run: { id, settings }, rules, limit, chosen, from, to }: Share,
  check: () => void,
): Promise<PairingStudy[]> {
  const trace = new GameTrace();
  const studies = new Map(
    pairings
      .filter(({ number }) => chosen.has(number))
      .map((pairing) => [pairing.key, new PairingStudy(pairing, trace, rules, limit)]),
  );
  const games = isPlayed(settings)
    ? gamePlaysOf(store, id, settings.variant, from, to)
    : importedPlays(store, id);
  let seen = 0;
  for (const game of games) {
    if (game.result !== "*") studies.get(keyOf(game))?.add(game);
    if (++seen % GAMES_PER_TURN > 0) continue;
    await setImmediate();
    check();
  }
  return [...studies.values()];
}
