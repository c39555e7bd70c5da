import { hasOnePairing, isContested } from "../formats/registry.js";
import { evaluateSprt, type Verdict } from "../stats/sprt.js";
import { jobIdOfRun } from "../store/jobs.js";
import { seatsOf } from "../store/players.js";
import type { Run, RunStatus } from "../store/runs.js";
import { isPlayed, type PlaySettings, type RunSettings } from "../store/settings.js";
import type { Store } from "../store/store.js";
import { talliesOf, type Score } from "../store/tallies.js";
import { dependsOnForfeits } from "./forfeits.js";
import { runOutcome, type JudgedPairing, type Outcome } from "./outcome.js";
import { unequalLimits } from "./overruns.js";
import { seriesIn, type Series } from "./series.js";
import { totalScore } from "./tally.js";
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

/** Computes only what decides a pairing's outcome, which is much faster than its whole report. */
function judged(series: Series, settings: PlaySettings): JudgedPairing {
  const { tally } = series;
  return {
    sprt: settings.sprt && evaluateSprt(tally, settings.sprt),
    dependsOnForfeits: dependsOnForfeits(tally, settings),
    unequalLimits: unequalLimits(series, settings),
    identical: tally.closed === "identical",
    screen: tally.screen,
  };
}

export function summaryOf(store: Store, run: Run): RunSummary {
  const { id, name, note, status, started, games, plies, seconds, settings } = run;
  const players = seatsOf(store, id);
  const tallies = talliesOf(store, id);
  const pairings =
    isPlayed(settings) && isContested(settings)
      ? seriesIn(settings, players, tallies).map((series) => judged(series, settings))
      : [];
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
    score: tally === undefined ? null : totalScore([tally]),
    verdict: tally === undefined ? null : (pairings[0]?.sprt?.verdict ?? null),
    outcome,
    dependsOnForfeits: outcome === "forfeits",
  };
}
