// One pass over a run's games, or over one thread's share of them.

import { withSearches } from "../../archive/imported-searches.js";
import type { Place } from "../../store/finding/found-games.js";
import { gamePlaysOf, gamesOf, type GamePlay } from "../../store/games.js";
import type { Run } from "../../store/runs.js";
import { isPlayed } from "../../store/settings.js";
import type { Store } from "../../store/store.js";
import { checkpoint } from "../../system/event-loop.js";
import type { Explanation } from "./explanation.js";
import { GameTrace } from "./game-trace.js";
import { ManScoreSample, SAMPLE_GAMES, type ManScores } from "./man-scores.js";
import { PairingStudy } from "./pairing-study.js";
import type { RunPairings } from "./pairings.js";

/** After this many games, yield to the event loop, because SQLite reads block the web server. */
const GAMES_PER_TURN = 2000;

export interface Share {
  readonly run: Run;
  readonly rules: Explanation["rules"];
  /** The maximum number of turning points, and of unconverted wins, to keep for each pairing. */
  readonly limit: number;
  /** The pairings to study, by their numbers, each with its engines' score scales. */
  readonly chosen: ReadonlyMap<number, ManScores>;
  /** The games from `from` up to, but not including, `to`. Imported runs are never split. */
  readonly from: Place;
  readonly to: Place;
}

function* importedPlays(store: Store, run: number): Generator<GamePlay> {
  for (const game of gamesOf(store, run)) yield withSearches(game);
}

/** Measures the engines' score scales in each of these pairings, and returns them by the pairing's number. */
export async function measureScales(
  store: Store,
  { pairings, numberOf }: RunPairings,
  { id, settings }: Run,
  signal?: AbortSignal,
): Promise<Share["chosen"]> {
  const trace = new GameTrace();
  const samples = new Map(
    pairings.map((pairing) => [pairing.number, { pairing, sample: new ManScoreSample() }]),
  );
  const sources = isPlayed(settings)
    ? pairings.map(({ number }) =>
        gamePlaysOf(store, id, settings.variant, [number, 0], [number, SAMPLE_GAMES]),
      )
    : [importedPlays(store, id)];
  let seen = 0;
  for (const games of sources) {
    for (const game of games) {
      const { pairing, sample } = samples.get(numberOf(game)) ?? {};
      if (pairing !== undefined && sample?.isFull === false && game.searches !== null)
        sample.add(trace, game, pairing.firstIsWhite(game));
      if (++seen % GAMES_PER_TURN === 0) await checkpoint(signal);
    }
  }
  return new Map([...samples].map(([number, { sample }]) => [number, sample.manScores]));
}

/** Reads one thread's share of the games, and returns the totals of each chosen pairing. */
export async function studyShare(
  store: Store,
  { pairings, numberOf }: RunPairings,
  { run: { id, settings }, rules, limit, chosen, from, to }: Share,
  signal?: AbortSignal,
): Promise<PairingStudy[]> {
  const trace = new GameTrace();
  const studies = new Map<number, PairingStudy>();
  for (const pairing of pairings) {
    const scales = chosen.get(pairing.number);
    if (scales) studies.set(pairing.number, new PairingStudy(pairing, trace, scales, rules, limit));
  }
  const games = isPlayed(settings)
    ? gamePlaysOf(store, id, settings.variant, from, to)
    : importedPlays(store, id);
  let seen = 0;
  for (const game of games) {
    if (game.result !== "*") studies.get(numberOf(game))?.add(game);
    if (++seen % GAMES_PER_TURN === 0) await checkpoint(signal);
  }
  return [...studies.values()];
}
