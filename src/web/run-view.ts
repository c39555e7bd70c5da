import { fitList, ratingInput, type RatingInput, type RatingList } from "../results/rating-list.js";
import { storedReport, type Report } from "../results/report.js";
import { bracketOf, type BracketRound } from "../results/wording/bracket.js";
import { describeRun, type Description } from "../results/wording/description.js";
import { RATING_HEADING, ratingNotes, ratingTables } from "../results/wording/ratings.js";
import {
  roundCells,
  roundLines,
  type RoundCell,
  type RoundLines,
} from "../results/wording/rounds.js";
import { isContest, remarks, type Remark } from "../results/wording/run.js";
import { isClamped } from "../stats/elo-scale.js";
import { sweepIn, trustedElo } from "../stats/elo.js";
import { MIN_UNUSUAL_RESULTS } from "../stats/counts.js";
import { jobOfRun } from "../store/jobs.js";
import { playersIn } from "../store/players.js";
import type { Run } from "../store/runs.js";
import { isPlayed } from "../store/settings.js";
import type { Step } from "../store/steps.js";
import type { Store } from "../store/store.js";
import { checkpointsOf } from "../store/tallies.js";
import type { RunLocation } from "../system/hints.js";
import type { ExplanationView } from "./explanation-view.js";
import {
  overviewOf,
  verdictOf,
  withoutFlags,
  type PairingOverview,
  type Verdict,
} from "./overview.js";
import {
  tuningCurves,
  tuningFigures,
  verificationOf,
  type VerificationLinks,
} from "./tuning-view.js";

export interface HistoryPoint {
  readonly pairs: number;
  /**
   * `elo` is `null` while one engine has won every game. `low` or `high` is `null` if the
   * confidence interval has no bound on that side.
   */
  readonly elo: number | null;
  readonly low: number | null;
  readonly high: number | null;
  readonly llr: number | null;
}

export interface RunView extends VerificationLinks {
  readonly report: Report;
  readonly description: Description;
  readonly verdict: Verdict;
  readonly remarks: readonly Remark[];
  /** Each pairing's current figures, and its history. Both are empty for a run with very many pairings. */
  readonly overviews: readonly PairingOverview[];
  readonly histories: readonly (readonly HistoryPoint[])[];
  readonly steps: readonly Step[];
  /**
   * For a run with rounds, the pairings of each round. `roundCells` links each cell of the
   * standings to its pairing.
   */
  readonly rounds: readonly RoundLines[];
  readonly roundCells: readonly (readonly RoundCell[])[];
  readonly bracket: readonly BracketRound[];
  readonly ratings: { readonly groups: readonly string[][][]; readonly remarks: string } | null;
  /** Notes that say what is left out because the run is too large. */
  readonly omissions: readonly string[];
  /**
   * Set only in a standalone file. The explanation is slow to compute, so a page that has a server
   * requests it separately.
   */
  readonly explanation?: ExplanationView;
  /** The id of the job that this run belongs to, or `null` for a single-run job. */
  readonly job: number | null;
}

const MAX_PLOTTED_PAIRINGS = 10;
const POINTS = 80;
const MAX_RATED = 300;

function isPlotted(report: Report): boolean {
  return (
    isContest(report) && report.rounds === null && report.pairings.length <= MAX_PLOTTED_PAIRINGS
  );
}

function histories(store: Store, report: Report): HistoryPoint[][] {
  if (!isPlotted(report)) return [];
  const all = checkpointsOf(store, report.run);
  return report.pairings.map(({ number, pentanomial, wins, draws, losses, sprt }) => {
    const now = { pairs: (wins + draws + losses) / 2, pentanomial, llr: sprt?.llr ?? null };
    const slotOf = (pairs: number): number => Math.ceil((POINTS * pairs) / now.pairs);
    const points = [...all.filter(({ pairing }) => pairing === number), now];
    return [...new Map(points.map((point) => [slotOf(point.pairs), point])).values()].flatMap(
      (point) => {
        const estimate = trustedElo(point, point === now ? sprt : null);
        if (estimate === undefined) return [];
        const measured = (elo: number): number | null => (isClamped(elo) ? null : elo);
        return {
          pairs: point.pairs,
          llr: point.llr,
          elo: sweepIn(point) === undefined ? measured(estimate.elo) : null,
          low: measured(estimate.low),
          high: measured(estimate.high),
        };
      },
    );
  });
}

function gamesToRate(store: Store, report: Report): RatingInput | null {
  const { run, settings, pairings, rounds } = report;
  // Error margins for a large import take seconds to compute, so only the Ratings page has them.
  const small = settings.kind === "import" && playersIn(store, [run]).size <= MAX_RATED;
  if (pairings.length < 2 && !small) return null;
  // With so few games per engine, error margins are unreliable, so show no ratings.
  if (
    rounds !== null &&
    isPlayed(settings) &&
    rounds.length * settings.pairs <= MIN_UNUSUAL_RESULTS
  )
    return null;
  return ratingInput(store, { runs: [String(run)], mix: [] });
}

export function withRatings(view: RunView, list: RatingList | null): RunView {
  if (list === null) return view;
  const groups = ratingTables(list).map((rows) => [RATING_HEADING, ...rows]);
  const notes = [...ratingNotes(list)].map((note) =>
    typeof note === "string" ? note : `${note.fact}.`,
  );
  return { ...view, ratings: { groups, remarks: notes.join(" ") } };
}

function* omissions(
  { settings, pairings, games, rounds }: Report,
  rated: boolean,
): Generator<string> {
  if (rounds === null && pairings.length > MAX_PLOTTED_PAIRINGS)
    yield `A run of more than ${MAX_PLOTTED_PAIRINGS} pairings has no plots.`;
  if (settings.kind === "import" && games > 0 && !rated)
    yield `More than ${MAX_RATED} players are not rated here.`;
}

/**
 * Returns a run's view without its ratings, which are slow to compute. `toRate` is the input from
 * which the caller can compute them.
 */
export function unratedRunView(
  store: Store,
  run: Run,
  location: RunLocation | null,
): { view: RunView; toRate: RatingInput | null } {
  const report = storedReport(store, run);
  const description = describeRun(report);
  const toRate = gamesToRate(store, report);
  const job = jobOfRun(store, run.id);
  const view = {
    report,
    description: {
      ...description,
      figures: [...description.figures, ...tuningFigures(store, report)],
    },
    verdict: verdictOf(report),
    remarks: [
      ...remarks({ ...report, error: report.error && withoutFlags(report.error) }, location),
    ].filter(({ terminalOnly }) => !terminalOnly),
    overviews: isPlotted(report) ? report.pairings.map(overviewOf) : [],
    histories: histories(store, report),
    steps: tuningCurves(store, report),
    rounds: roundLines(report),
    roundCells: roundCells(report),
    bracket: bracketOf(report),
    ratings: null,
    omissions: [...omissions(report, toRate !== null)],
    job: job === undefined || job.kind === "play" ? null : job.id,
    ...verificationOf(store, job, run.id),
  };
  return { view, toRate };
}

export function runView(store: Store, run: Run, location: RunLocation | null): RunView {
  const { view, toRate } = unratedRunView(store, run, location);
  return withRatings(view, toRate && fitList(toRate).list);
}
