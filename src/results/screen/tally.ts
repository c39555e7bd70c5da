// Counts the quick pairs of a screen, and decides when it ends. A screen drops a change only on
// sound evidence. In any doubt it ends undecided, and the full-limit games decide.

import { maxScreenPairs, PROBE_PAIRS, startingPhase } from "../../formats/screen.js";
import { isForfeit } from "../../game/ending.js";
import { byPhase, PHASES } from "../../game/phase.js";
import { screenLimit } from "../../game/screen-limit.js";
import { sum } from "../../stats/counts.js";
import { screenTestOf } from "../../stats/screen.js";
import { evaluateSprt, type Sprt } from "../../stats/sprt.js";
import type { StoredGame } from "../../store/games.js";
import type { PlaySettings } from "../../store/settings.js";
import type { ScreenTally, ScreenVerdict, WhyUndecided } from "../../store/tallies.js";
import { greaterOverrun } from "../overruns.js";
import type { Series } from "../series.js";
import { addPair, emptyTally, type Limits } from "../tally.js";
import { phasesOfPair } from "./phases.js";

/**
 * A change that hardly shows in quick games may need a longer search. So the engines must play
 * differently in this many pairs, and do so within `PAIRS_TO_DIFFER` pairs.
 */
const MIN_DIFFERENT_PAIRS = 20;
const PAIRS_TO_DIFFER = 100;

/** Pairs with a forfeit are not counted. So many of them end the screen. */
const MAX_FORFEITED_PAIRS = 3;

export interface ScreenDecision {
  readonly verdict: ScreenVerdict;
  readonly why?: WhyUndecided;
}

export function emptyScreen(): ScreenTally {
  return {
    pairs: 0,
    forfeitedPairs: 0,
    counted: emptyTally(),
    firstDifferences: byPhase(() => 0),
    scoredPairs: 0,
    gains: byPhase(() => ({ sum: 0, squares: 0 })),
    seconds: 0,
    verdict: null,
  };
}

export function screenLimitsOf(players: Series["players"], settings: PlaySettings): Limits {
  const first = players.first.definition.limit ?? settings.limit;
  const second = players.second.definition.limit ?? settings.limit;
  return { first: screenLimit(first, second), second: screenLimit(second, first) };
}

/** The decision after the latest pair, as far as the results alone give one. */
export function decisionByResults(
  {
    pentanomial,
    identicalPairs = 0,
  }: Pick<ScreenTally["counted"], "pentanomial" | "identicalPairs">,
  sprt: Sprt,
): ScreenDecision | undefined {
  const pairs = sum(pentanomial);
  if (pairs - identicalPairs < MIN_DIFFERENT_PAIRS)
    return pairs < PAIRS_TO_DIFFER ? undefined : { verdict: "undecided", why: "same-moves" };
  const { verdict } = evaluateSprt({ pentanomial }, screenTestOf(sprt));
  if (verdict === "inconclusive") return undefined;
  return { verdict: verdict === "H1" ? "promising" : "screened-out" };
}

function decisionOn(
  { pairs, forfeitedPairs, counted }: ScreenTally,
  players: Series["players"],
  settings: PlaySettings,
): ScreenDecision | undefined {
  if (forfeitedPairs >= MAX_FORFEITED_PAIRS) return { verdict: "undecided", why: "forfeits" };
  const decision = settings.sprt === null ? undefined : decisionByResults(counted, settings.sprt);
  if (decision === undefined)
    return pairs < maxScreenPairs(settings) ? undefined : { verdict: "undecided", why: "length" };
  if (decision.verdict !== "screened-out") return decision;
  const overrun = greaterOverrun({ tally: counted, players }, settings);
  return overrun?.engine === players.second.name
    ? { verdict: "undecided", why: "unequal-limits" }
    : decision;
}

function count(screen: ScreenTally, pair: readonly [StoredGame, StoredGame], limits: Limits): void {
  addPair(screen.counted, pair, limits);
  const { firstDifference, gains } = phasesOfPair(...pair);
  if (firstDifference !== undefined) screen.firstDifferences[firstDifference]++;
  if (gains === undefined) return;
  screen.scoredPairs++;
  for (const phase of PHASES) {
    screen.gains[phase].sum += gains[phase];
    screen.gains[phase].squares += gains[phase] ** 2;
  }
}

/** Adds the next pair in the order of the schedule, and sets the verdict if the screen has ended. */
export function addScreenPair(
  screen: ScreenTally,
  pair: readonly [StoredGame, StoredGame],
  players: Series["players"],
  settings: PlaySettings,
): void {
  if (pair.some(({ reason }) => reason !== null && isForfeit(reason))) screen.forfeitedPairs++;
  else count(screen, pair, screenLimitsOf(players, settings));
  if (++screen.pairs === PROBE_PAIRS)
    screen.start = startingPhase(settings, screen.firstDifferences);
  Object.assign(screen, decisionOn(screen, players, settings));
}
