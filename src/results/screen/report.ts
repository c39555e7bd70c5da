// What a report says about the screen of a pairing, and about all the screens of a run.

import { makeLimit } from "../../engines/limit.js";
import { byPhase, PHASES, type Phase } from "../../game/phase.js";
import { sampleOf, sumOver, Z_95, type Counts, type Pentanomial } from "../../stats/counts.js";
import { screenTestOf } from "../../stats/screen.js";
import { evaluateSprt, type Sprt, type SprtState } from "../../stats/sprt.js";
import type { PlaySettings } from "../../store/settings.js";
import type { ScreenTally, ScreenVerdict, WhyUndecided } from "../../store/tallies.js";
import type { Series } from "../series.js";
import { emptyScreen, screenLimitsOf } from "./tally.js";

/**
 * A result is clear if it is this many standard errors from level. It is more than the usual 1.96,
 * because there are three phases, and because a screen tends to stop after a streak.
 */
const CLEAR_RESULT = 2.6;
const MIN_SCORED_PAIRS = 20;

export interface ScreenSummary {
  /** `null` until the screen has ended. Only `screened-out` keeps the full-limit games from being played. */
  readonly verdict: ScreenVerdict | null;
  /** The number of quick games. They are not stored, and no other figure of a report counts them. */
  readonly games: number;
  /** How long the run had played when the screen ended. It is part of the run's own `seconds`. */
  readonly seconds: number;
}

/** What a phase added to the first engine's score, in percent, with the margin of a 95% interval. */
export interface PhaseGain {
  readonly gain: number;
  readonly margin: number;
}

export interface ScreenReport extends ScreenSummary {
  readonly whyUndecided: WhyUndecided | null;
  /** The limits of the first and the second engine in the quick games, such as `nodes=2000`. */
  readonly limits: readonly [string, string];
  readonly pentanomial: Pentanomial;
  /** The number of counted pairs whose two games have the same moves. */
  readonly identicalPairs: number;
  /** The number of pairs that are not counted, because they have a forfeit. */
  readonly forfeitedPairs: number;
  /** The screen's own test, which is looser than the run's. */
  readonly test: Sprt & SprtState;
  /** The phase in which most quick games start, because the engines play alike before it. */
  readonly start: Phase;
  /** `null` if too few games have scores. */
  readonly gains: Readonly<Record<Phase, PhaseGain>> | null;
  /** The phase in which the change mattered most, or `null` if the games do not show that. */
  readonly phase: Phase | null;
}

function gainsIn({ scoredPairs: pairs, gains }: ScreenTally): ScreenReport["gains"] {
  if (pairs < MIN_SCORED_PAIRS) return null;
  return byPhase((phase) => {
    const mean = gains[phase].sum / pairs;
    const variance = Math.max(0, gains[phase].squares / pairs - mean ** 2);
    // One net win in a pair adds a quarter of the pair's points.
    return { gain: 25 * mean, margin: 25 * Z_95 * Math.sqrt(variance / (pairs - 1)) };
  });
}

/** If the total is clear, some phase must have mattered, so less evidence is enough to name one. */
function mainPhaseOf(gains: NonNullable<ScreenReport["gains"]>, total: Counts): Phase | null {
  const { mean = 0.5, variance = 1, size = 0 } = sampleOf(total) ?? {};
  const isTotalClear = Math.abs(mean - 0.5) * Math.sqrt(size / variance) > CLEAR_RESULT;
  const margins = isTotalClear ? 1 : CLEAR_RESULT / Z_95;
  const sizeOf = (phase: Phase): number => Math.abs(gains[phase].gain);
  const clear = PHASES.filter((phase) => sizeOf(phase) > margins * gains[phase].margin);
  return clear.toSorted((a, b) => sizeOf(b) - sizeOf(a))[0] ?? null;
}

export function screenReportOf(
  { tally, players }: Series,
  settings: PlaySettings,
): ScreenReport | null {
  if (settings.screen !== true || settings.sprt === null) return null;
  const { screen = emptyScreen() } = tally;
  const { first, second } = screenLimitsOf(players, settings);
  const test = screenTestOf(settings.sprt);
  const gains = gainsIn(screen);
  return {
    verdict: screen.verdict,
    games: 2 * screen.pairs,
    seconds: screen.seconds,
    whyUndecided: screen.why ?? null,
    limits: [makeLimit(first), makeLimit(second)],
    pentanomial: screen.counted.pentanomial,
    identicalPairs: screen.counted.identicalPairs ?? 0,
    forfeitedPairs: screen.forfeitedPairs,
    test: { ...test, ...evaluateSprt(screen.counted, test) },
    start: screen.start ?? "opening",
    gains,
    phase: gains && mainPhaseOf(gains, screen.counted),
  };
}

const WORST_FIRST = [null, "screened-out", "undecided", "promising"] as const;

/** Sums up the screens of a run's pairings. The verdict is the worst of theirs. */
export function screenSummaryOf(screens: readonly ScreenSummary[]): ScreenSummary | null {
  if (screens.length === 0) return null;
  const verdicts = new Set(screens.map(({ verdict }) => verdict));
  return {
    verdict: WORST_FIRST.find((verdict) => verdicts.has(verdict)) ?? null,
    games: sumOver(screens, ({ games }) => games),
    seconds: screens.reduce((longest, { seconds }) => Math.max(longest, seconds), 0),
  };
}
