// A run as data. The terminal, JSON and the library all show this one object.

import type { CommitsApart } from "../engines/builds/commits-apart.js";
import { makeLimit } from "../engines/limit.js";
import type { Definition, Player } from "../engines/player.js";
import type { Tallies, TieResult } from "../formats/format.js";
import { formatOf, isContested } from "../formats/registry.js";
import { tunedParameters, type TunedParameter } from "../formats/spsa.js";
import { isForfeit, isReason, type Reason } from "../game/ending.js";
import { inSeat } from "../game/scheduled-game.js";
import { cellCounts, sum, sumOver, type Pentanomial } from "../stats/counts.js";
import { eloFields, type EloFields } from "../stats/elo.js";
import { evaluateSprt, type Sprt, type SprtState } from "../stats/sprt.js";
import { seatsOf } from "../store/players.js";
import type { Run, RunFailure, RunStatus } from "../store/runs.js";
import {
  gamesPerPair,
  isInRounds,
  isSingle,
  isPlayed,
  type PlaySettings,
  type RunSettings,
} from "../store/settings.js";
import type { Store } from "../store/store.js";
import { talliesOf, type Effort, type Score, type Tally } from "../store/tallies.js";
import { doublingOf, type Doubling } from "./doubling.js";
import { dependsOnForfeits } from "./forfeits.js";
import { runOutcome, type Outcome } from "./outcome.js";
import { unequalLimits, type Overrun } from "./overruns.js";
import {
  screenReportOf,
  screenSummaryOf,
  type ScreenReport,
  type ScreenSummary,
} from "./screen/report.js";
import { seriesIn, sidesOf, type Series, type Side } from "./series.js";
import { roundsOf, standingsOf, type RoundReport, type Standing } from "./standings.js";
import { countsOf, emptyTally, forfeitScore, gamesIn, totalScore } from "./tally.js";
import { workerReports, type WorkerReport } from "./worker-report.js";

export interface SprtReport extends Sprt, SprtState {
  /** The number of pairs that the LLR is computed from. */
  readonly pairs: number;
}

/** The results of two engines against each other, from the first engine's point of view. */
export interface PairingReport extends Readonly<Score>, EloFields {
  /** The pairing's index in the schedule, from 0. */
  readonly number: number;
  readonly first: string;
  readonly second: string;
  /** The counts of pairs by score. They are all zero if the pairing is a single game. */
  readonly pentanomial: Pentanomial;
  readonly sprt: SprtReport | null;
  /** The quick games that came before the SPRT, or `null` if the run has no screen. */
  readonly screen: ScreenReport | null;
  /** The number of counted pairs with a loss by a crash, a hang, a bad move or on time. */
  readonly forfeitedPairs: number;
  /** True if removing the pairs with a forfeit would change the verdict or the conclusion. */
  readonly dependsOnForfeits: boolean;
  /**
   * Set if the result favours an engine that exceeded its search limit clearly more than its
   * opponent did.
   */
  readonly unequalLimits: Overrun | null;
  /** The number of counted pairs whose two games have the same moves, or `null` if the run did not record it. */
  readonly identicalPairs: number | null;
  /** True if the test ended because both games of every pair had the same moves. */
  readonly identical: boolean;
  /** How far the engines' commits have diverged, or `null` unless they are different commits of one history. */
  readonly commitsApart: CommitsApart | null;
  /** The number of pairs that are not counted, because they repeated an earlier game. */
  readonly replays: number;
  /** True if play stopped because the engines only repeated earlier games. */
  readonly outOfNewGames: boolean;
  /** In a knockout: the round, counted from 1, and once it is known, who advanced and how. */
  readonly tie: {
    readonly round: number;
    readonly winner: string | null;
    readonly decidedBy: TieResult["decidedBy"] | null;
  } | null;
}

export interface PlayerReport extends Readonly<Score> {
  readonly name: string;
  readonly identity: string;
  readonly definition: Definition;
  /** The limit that the engine played under, such as `nodes=1000`. */
  readonly limit: string;
  readonly nodesPerSecond: number | null;
  readonly meanDepth: number | null;
  readonly meanMoveMs: number | null;
  readonly longestMoveMs: number | null;
  /** The number of games that the engine forfeited, by reason. */
  readonly forfeits: Partial<Record<Reason, number>>;
}

export interface Report {
  /** The run's number in its database. */
  readonly run: number;
  readonly name: string | null;
  readonly note: string | null;
  readonly status: RunStatus;
  readonly error: string | null;
  /** The kind of error, if the run failed. */
  readonly failure: RunFailure | null;
  /**
   * The outcome that `--exit-verdict` uses. It is `null` if the run has no SPRT, unless forfeits or
   * unequal limits decided its result.
   */
  readonly outcome: Outcome | null;
  /** The totals of the pairings' screens, or `null` if the run has no screen. */
  readonly screen: ScreenSummary | null;
  readonly started: string;
  /** The number of games that count in the results. All other figures use only these games. */
  readonly games: number;
  readonly plies: number;
  readonly seconds: number;
  /**
   * Games that are stored but left out of the results. `waiting` games wait for an earlier game or
   * for the other game of their pair. `surplus` games come after the test's verdict. `replays` are
   * in a pair that repeats an earlier game.
   */
  readonly uncounted: {
    readonly waiting: number;
    readonly surplus: number;
    readonly replays: number;
  };
  readonly pairings: readonly PairingReport[];
  readonly players: readonly PlayerReport[];
  /** The results by worker. This is empty unless the run was played through a queue. */
  readonly workers: readonly WorkerReport[];
  readonly endings: Partial<Record<Reason, number>>;
  /** The standings, best first, or `null` if no engine plays a different engine in this run. */
  readonly standings: readonly Standing[] | null;
  /** The rounds that have been paired so far, if the run is played in rounds. */
  readonly rounds: readonly RoundReport[] | null;
  /** The winner of a finished knockout or other event with rounds, unless first place is shared. */
  readonly winner: string | null;
  /** The Elo gained by doubling the nodes or time, in a gauntlet with one engine at several odds. */
  readonly doubling: Doubling | null;
  /** The current values of the parameters, in an SPSA run. */
  readonly parameters: readonly TunedParameter[] | null;
  readonly settings: RunSettings;
}

type Figures = EloFields & Pick<PairingReport, "sprt">;

/**
 * Uses the likelihood interval when the normal approximation is unreliable, which happens when
 * nearly all results are the same.
 */
function reliableOnly(estimate: EloFields): EloFields {
  const { reliable, likelihoodLow: eloLow, likelihoodHigh: eloHigh } = estimate;
  return reliable === true ? estimate : { ...estimate, eloLow, eloHigh, nElo: null, los: null };
}

/**
 * Returns a cached function for a pairing's statistics. In a large event, thousands of short
 * pairings have the same counts.
 */
function figuresUnder(settings: PlaySettings): (tally: Tally) => Figures {
  const { sprt } = settings;
  const known = new Map<string, Figures>();
  // No Elo is given for a single game, or for a pairing with more pairs than the book has openings,
  // because that pairing may count the same games several times.
  const unrated =
    isSingle(settings) || (isInRounds(settings) && settings.pairs > settings.book.size);
  return (tally) => {
    const counts = countsOf(settings, unrated ? emptyTally() : tally);
    const key = cellCounts(counts).join();
    const figures = known.get(key) ?? {
      ...reliableOnly(eloFields(counts, sprt)),
      sprt: sprt && {
        ...sprt,
        ...evaluateSprt(counts, sprt),
        pairs: sum(tally.pentanomial),
      },
    };
    known.set(key, figures);
    return figures;
  };
}

function pairingReport(
  settings: PlaySettings,
  series: Series,
  figuresOf: (tally: Tally) => Figures,
): PairingReport {
  const { tally, players } = series;
  const { wins, draws, losses, pentanomial, replays, closed } = tally;
  const format = formatOf(settings);
  const { winner: side, decidedBy = null } = format.tieResult?.(settings, tally) ?? {};
  const winner = side === undefined ? null : players[side].name;
  return {
    number: series.number,
    first: players.first.name,
    second: players.second.name,
    wins,
    draws,
    losses,
    pentanomial,
    ...figuresOf(tally),
    screen: screenReportOf(series, settings),
    forfeitedPairs: isSingle(settings) ? gamesIn(forfeitScore(tally)) : sum(tally.forfeited),
    dependsOnForfeits: dependsOnForfeits(tally, settings),
    unequalLimits: unequalLimits(series, settings),
    identicalPairs: tally.identicalPairs ?? null,
    identical: closed === "identical",
    commitsApart: (series.first === 0 && settings.commitsApart?.[series.second]) || null,
    replays,
    outOfNewGames: closed === "no-new-games",
    tie: format.tieResult === undefined ? null : { round: series.round + 1, winner, decidedBy },
  };
}

function ratio(amount: number, per: number): number | null {
  return per > 0 ? amount / per : null;
}

function countEndings<Item extends { tally: Tally }>(
  items: readonly Item[],
  count: (score: Score, reason: Reason, item: Item) => number,
): Partial<Record<Reason, number>> {
  const counts: Partial<Record<Reason, number>> = {};
  for (const item of items) {
    for (const [reason, score] of Object.entries(item.tally.endings)) {
      if (!isReason(reason)) continue;
      const games = count(score, reason, item);
      if (games > 0) counts[reason] = (counts[reason] ?? 0) + games;
    }
  }
  return counts;
}

function playerReport(
  settings: PlaySettings,
  player: Player,
  sides: readonly Side[],
): PlayerReport {
  const efforts = sides.map(({ tally, side }) => tally.effort[side]);
  const total = (field: Exclude<keyof Effort, "overruns">): number =>
    sumOver(efforts, (effort) => effort[field]);
  const { name, identity, definition } = player;
  return {
    name,
    identity,
    definition,
    limit: makeLimit(definition.limit ?? settings.limit),
    ...totalScore(sides.map(({ score }) => score)),
    nodesPerSecond: ratio(total("nodes"), total("nodesMs") / 1000),
    meanDepth: ratio(total("depths"), total("searches")),
    meanMoveMs: ratio(total("timeMs"), total("moves")),
    longestMoveMs:
      total("moves") > 0 ? Math.max(...efforts.map(({ longestMs }) => longestMs)) : null,
    forfeits: countEndings(sides, ({ wins, losses }, reason, { side }) =>
      !isForfeit(reason) ? 0 : side === "first" ? losses : wins,
    ),
  };
}

function uncountedIn(all: readonly Series[], pair: number): Report["uncounted"] {
  const beyond = (closed: boolean): number =>
    sumOver(all, ({ tally }) =>
      (tally.closed !== null) === closed ? tally.stored - pair * tally.pairs : 0,
    );
  return {
    waiting: beyond(false),
    surplus: beyond(true),
    replays: sumOver(all, ({ tally }) => 2 * tally.replays),
  };
}

export function buildReport(run: Run, players: readonly Player[], tallies: Tallies): Report {
  const { id, name, note, status, error, failure, started, games, plies, seconds, settings } = run;
  const head = { run: id, name, note, status, error, failure, started, games, plies, seconds };
  if (!isPlayed(settings)) {
    return {
      ...head,
      outcome: null,
      screen: null,
      uncounted: uncountedIn([], 2),
      pairings: [],
      players: [],
      workers: [],
      endings: {},
      standings: null,
      rounds: null,
      winner: null,
      doubling: null,
      parameters: null,
      settings,
    };
  }

  const all = seriesIn(settings, players, tallies);
  const figuresOf = figuresUnder(settings);
  const pairings = all.map((series) => pairingReport(settings, series, figuresOf));
  const sides = sidesOf(players.length, all);
  const names = players.map((player) => player.name);
  const rounds = isInRounds(settings) ? roundsOf(names, all) : null;
  const standings = isContested(settings)
    ? standingsOf(settings, names, sides, rounds ?? [])
    : null;
  const [leader, runnerUp] = rounds !== null && status === "finished" ? (standings ?? []) : [];
  const champion = runnerUp?.rank === 1 ? undefined : leader?.name;
  // A knockout has one pairing fewer than it has engines, and its last pairing is the final.
  const final = pairings[players.length - 2]?.tie;
  return {
    ...head,
    outcome: isContested(settings) ? runOutcome(status, pairings) : null,
    screen: screenSummaryOf(pairings.flatMap(({ screen }) => screen ?? [])),
    uncounted: uncountedIn(all, gamesPerPair(settings)),
    pairings,
    players: players.map((player, seat) => playerReport(settings, player, inSeat(sides, seat))),
    workers: workerReports([...tallies.values()]),
    endings: countEndings(all, gamesIn),
    standings,
    rounds,
    winner: final?.winner ?? champion ?? null,
    doubling: doublingOf(settings.oddsSeats ?? [], players, pairings),
    parameters: settings.spsa ? tunedParameters(settings.spsa, tallies.get(0)) : null,
    settings,
  };
}

export function storedReport(store: Store, run: Run): Report {
  return buildReport(run, seatsOf(store, run.id), talliesOf(store, run.id));
}
