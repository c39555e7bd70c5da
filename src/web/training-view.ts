import type { PairingReport } from "../results/report.js";
import {
  trainingReport,
  type TrainingRoundReport,
  type TrainingReport,
} from "../results/training-report.js";
import { eloText } from "../results/wording/figures.js";
import { counted, NONE, whole } from "../results/wording/numbers.js";
import { sweepIn, trustedInterval } from "../stats/elo.js";
import type { Store } from "../store/store.js";

export interface RoundView extends Omit<TrainingRoundReport, "verification" | "againstFirst"> {
  /** This and the next two fields are formatted text, or a dash if there is no value. */
  readonly loss: string;
  readonly eloInTest: string;
  readonly eloAgainstFirst: string;
}

/** A point of the Elo chart. If one engine won every game, only `low` or `high` is set. A round without an Elo has none of the three. */
export interface StrengthPoint {
  readonly round: number;
  readonly elo: number | null;
  readonly low: number | null;
  readonly high: number | null;
}

export interface TrainingView extends Omit<TrainingReport, "rounds"> {
  readonly figures: readonly string[][];
  readonly rounds: readonly RoundView[];
  /** The Elo of each round's engine against the starting engine, which is round 0. */
  readonly strength: readonly StrengthPoint[];
}

/**
 * Formats a round's loss. For the built-in fit this is the lowest loss, because that fit keeps its
 * best epoch. For an external trainer it is the last loss.
 */
function lossText({ losses }: TrainingRoundReport, { trainer }: TrainingReport): string {
  const values = losses.flatMap(({ training, validation }) => validation ?? training ?? []);
  const kept = trainer === "fit" ? values.toSorted((a, b) => a - b)[0] : values.at(-1);
  return kept?.toPrecision(4) ?? NONE;
}

function eloOf(pairing: PairingReport | null): string {
  return pairing === null ? NONE : eloText(pairing);
}

function roundView(round: TrainingRoundReport, job: TrainingReport): RoundView {
  const { verification, againstFirst, ...record } = round;
  return {
    ...record,
    loss: lossText(round, job),
    eloInTest: eloOf(verification?.match.pairings[0] ?? null),
    eloAgainstFirst: eloOf(againstFirst),
  };
}

function strengthOf({ round, againstFirst: match }: TrainingRoundReport): StrengthPoint {
  const interval = match === null ? undefined : trustedInterval(match);
  if (match === null || interval === undefined) return { round, elo: null, low: null, high: null };
  const bound = sweepIn(match)?.bound;
  return {
    round,
    elo: match.elo,
    low: bound === "atMost" ? null : interval.low,
    high: bound === "atLeast" ? null : interval.high,
  };
}

export function trainingView(store: Store, job: number): TrainingView {
  const report = trainingReport(store, job);
  const { rounds, plannedRounds, best } = report;
  const done = rounds.filter(({ stage }) => stage === "done").length;
  const promoted = rounds.filter((round) => round.promoted).length;
  const strength = [{ round: 0, elo: 0, low: 0, high: 0 }, ...rounds.map(strengthOf)];
  const lastMeasured = strength.findLastIndex(({ low, high }) => (low ?? high) !== null);
  const planned = counted(plannedRounds, "round");
  return {
    ...report,
    figures: [
      ["Done", `${whole(done)} of ${planned}, ${whole(promoted)} promoted`],
      ["Trainer", report.trainer === "fit" ? "the built-in fit" : "the engine's own"],
      ["First engine", report.engine],
      ["Best engine", best],
    ],
    rounds: rounds.map((round) => roundView(round, report)),
    strength: strength.slice(0, lastMeasured + 1),
  };
}
