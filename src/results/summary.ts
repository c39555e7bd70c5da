import type { Player } from "../engines/player.js";
import type { Tallies } from "../formats/format.js";
import { hasOnePairing, isContested } from "../formats/registry.js";
import { pairingsOf } from "../formats/schedule.js";
import { inSeat } from "../game/scheduled-game.js";
import { evaluateSprt, type Verdict } from "../stats/sprt.js";
import { jobIdOfRun } from "../store/jobs.js";
import { seatsOf } from "../store/players.js";
import type { Run, RunStatus } from "../store/runs.js";
import { isPlayed, type RunSettings } from "../store/settings.js";
import type { Store } from "../store/store.js";
import { talliesOf, type Score } from "../store/tallies.js";
import { dependsOnForfeits } from "./forfeits.js";
import { runOutcome, type JudgedPairing, type Outcome } from "./outcome.js";
import { unequalLimits } from "./overruns.js";
import { emptyTally } from "./tally.js";
import { subjectOf } from "./wording/run.js";

export interface RunSummary {
  readonly run: number;
  /** The number of the job that the run belongs to. An import has none. */
  readonly job: number | null;
  readonly name: string | null;
  readonly note: string | null;
  readonly status: RunStatus;
  readonly started: string;
  readonly games: number;
  readonly plies: number;
  readonly seconds: number;
  readonly kind: RunSettings["kind"];
  readonly engines: readonly string[];
  readonly subject: string;
  /** `score` and `verdict` are set only for a match. */
  readonly score: Score | null;
  readonly verdict: Verdict | null;
  /** The outcome of the run's tests, as in its report. */
  readonly outcome: Outcome | null;
  /** True if removing the pairs with a forfeit would change the result of a pairing. */
  readonly dependsOnForfeits: boolean;
}

function judgedPairings(
  settings: RunSettings,
  players: readonly Player[],
  tallies: Tallies,
): JudgedPairing[] {
  if (!isPlayed(settings) || !isContested(settings)) return [];
  const { sprt } = settings;
  return pairingsOf(settings, players.length, tallies).map(({ number, first, second }) => {
    const tally = tallies.get(number) ?? emptyTally();
    return {
      sprt: sprt && evaluateSprt(tally, sprt),
      dependsOnForfeits: dependsOnForfeits(tally, settings),
      unequalLimits: unequalLimits(tally, settings, {
        first: inSeat(players, first),
        second: inSeat(players, second),
      }),
      identical: tally.closed === "identical",
    };
  });
}

export function summaryOf(store: Store, run: Run): RunSummary {
  const { id, name, note, status, started, games, plies, seconds, settings } = run;
  const players = seatsOf(store, id);
  const tallies = talliesOf(store, id);
  const pairings = judgedPairings(settings, players, tallies);
  const outcome = runOutcome(status, pairings);
  const tally = hasOnePairing(settings) && isContested(settings) ? tallies.get(0) : undefined;
  return {
    run: id,
    job: jobIdOfRun(store, id),
    name,
    note,
    kind: settings.kind,
    status,
    started,
    games,
    plies,
    seconds,
    engines: players.map((player) => player.name),
    subject: subjectOf({ settings, players }),
    score:
      tally === undefined ? null : { wins: tally.wins, draws: tally.draws, losses: tally.losses },
    verdict: tally === undefined ? null : (pairings[0]?.sprt?.verdict ?? null),
    outcome,
    dependsOnForfeits: outcome === "forfeits",
  };
}
