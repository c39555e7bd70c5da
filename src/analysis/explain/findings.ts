// Finds statistically significant weaknesses of one engine compared with its opponent. Most
// weaknesses are reported only if the engine also does worse there than in its other games, because
// an engine that is weaker everywhere has no weak phase or opening. Colour is not tested: weakness
// with one colour gives the same results as a book that favours the other colour.

import { MAX_PIECES, PHASES, type Phase } from "../../game/phase.js";
import { gamesIn } from "../../results/tally.js";
import { scorePercent, shortScore } from "../../results/wording/figures.js";
import { counted, percent, whole } from "../../results/wording/numbers.js";
import {
  addDifference,
  contrastTest,
  noDifferences,
  partTest,
  pooled,
  signFlipTest,
  testsThatCount,
  type Cluster,
  type Differences,
  type Observations,
  type Significance,
} from "../../stats/comparisons.js";
import { sumOver, totalOf } from "../../stats/counts.js";
import type { Score } from "../../store/tallies.js";
import type { Explanation, Finding } from "./explanation.js";
import { nameOf, overlap, type Branch } from "./opening-tree.js";
import {
  examplesWhere,
  fellBehind,
  firstExamples,
  gamesWhere,
  lossesOf,
  netOf,
  otherSide,
  scoreIn,
  type AlikePairs,
  type GameFacts,
  type Side,
} from "./pair-facts.js";

/**
 * The accepted probability of a false finding between equal engines. Half is for the tests of
 * openings and half for all other tests, so that the many openings do not hide other findings.
 */
const RISK = 0.05;
const FAMILIES = 2;

/** The smallest difference to report. In a long run, even a tiny difference is significant. */
const MIN_GAP = 0.05;
/**
 * If at least 90% of the games that an engine began to lose did so in one phase of the game, the
 * other phases have too few games to be compared with it.
 */
const NEARLY_ALL = 0.9;

const PHASE_WORDS: Record<Phase, string> = {
  opening: `the opening (over ${MAX_PIECES.middlegame} pieces)`,
  middlegame: `the middlegame (${MAX_PIECES.ending + 1} to ${MAX_PIECES.middlegame} pieces)`,
  ending: `the ending (${MAX_PIECES.ending} pieces or fewer)`,
};

export interface Evidence extends Readonly<Record<Side, string>> {
  readonly number: number;
  readonly pairs: readonly AlikePairs[];
  readonly branches: readonly Branch[];
  /** Wins minus losses in each game pair, over all openings. */
  readonly all: Differences;
  /** Whether both engines' score scales were measured, so that their winning positions can be compared. */
  readonly scalesKnown: boolean;
}

/** A statistical test, and the finding to report about the weaker engine if it is significant. */
interface Comparison extends Significance {
  readonly kind: Finding["kind"];
  readonly weak: Side;
  readonly subject?: string;
  readonly branch?: Branch;
  /** Selects the games that show the weakness. An opening's games come from `branch` instead. */
  readonly shows?: (game: GameFacts) => boolean;
  readonly words: (engine: string, opponent: string) => string;
}

/** Returns the sum and the count that one game adds to a mean. */
type Measure = (game: GameFacts, pair: readonly GameFacts[]) => Observations;

/**
 * `valueOf` gives a game 1, 0 or -1 from the first engine's point of view. This function adds the
 * values within each game pair, and counts how many pairs have each sum.
 */
function differences(
  pairs: readonly AlikePairs[],
  valueOf: (game: GameFacts) => number,
): Differences {
  const counts = noDifferences();
  for (const { games, samples } of pairs) addDifference(counts, sumOver(games, valueOf), samples);
  return counts;
}

/** Tests whether the differences favour one engine, and names the other engine as `weak`. */
function balance(counts: Differences): Significance & { weak: Side } {
  return { ...signFlipTest(counts), weak: totalOf(counts) < 0 ? "first" : "second" };
}

/** Tests whether the mean of `one` is clearly higher than the mean of `other`. */
function excess(
  pairs: readonly AlikePairs[],
  one: Measure,
  other: Measure,
): { p: number; one: Observations; other: Observations } {
  const observed = (games: readonly GameFacts[], measure: Measure): Observations => ({
    sum: sumOver(games, (game) => measure(game, games).sum),
    count: sumOver(games, (game) => measure(game, games).count),
  });
  const clusters = pairs.map(({ games, samples }): Cluster => ({
    one: observed(games, one),
    other: observed(games, other),
    samples,
  }));
  const [high, low] = [pooled(clusters, "one"), pooled(clusters, "other")];
  const gap = high.sum / high.count - low.sum / low.count;
  return { p: gap >= MIN_GAP ? contrastTest(clusters) : 1, one: high, other: low };
}

function inPhase({ pairs }: Evidence, phase: Phase): Comparison {
  const test = balance(differences(pairs, ({ setbacks }) => setbacks[phase]));
  const otherPhases = PHASES.filter((rest) => rest !== phase);
  // A phase of a game pair is ignored if each engine fell behind in it once, because the likely
  // cause is then the opening that both games share.
  const setbacksIn =
    (phases: readonly Phase[]): Measure =>
    (game, pair) => {
      const telling = phases.filter(
        (each) => sumOver(pair, ({ setbacks }) => setbacks[each]) !== 0,
      );
      return {
        sum: sumOver(telling, (each) => Number(fellBehind(test.weak, each, game))),
        count: sumOver(telling, (each) => Math.abs(game.setbacks[each])),
      };
    };
  const { p, one, other } = excess(pairs, setbacksIn([phase]), setbacksIn(otherPhases));
  const total = (side: Side, phases: readonly Phase[]): number =>
    sumOver(phases, (each) => gamesWhere(pairs, (game) => fellBehind(side, each, game)));
  const [weak, strong] = [test.weak, otherSide(test.weak)];
  const alone =
    one.count >= NEARLY_ALL * (one.count + other.count) && one.sum / one.count >= 0.5 + MIN_GAP;
  return {
    ...test,
    p: Math.max(test.p, alone ? 0 : p),
    kind: "phase",
    subject: phase,
    shows: (game) => fellBehind(weak, phase, game),
    words: (engine, opponent) =>
      `${engine} is weak in ${PHASE_WORDS[phase]}: it fell behind there in ${counted(total(weak, [phase]), "game")}, ` +
      `and ${opponent} in ${whole(total(strong, [phase]))}. In the other phases it did so ` +
      `${counted(total(weak, otherPhases), "time")}, and ${opponent} ${whole(total(strong, otherPhases))}.`,
  };
}

function byForfeits({ pairs }: Evidence, onTime: boolean): Comparison {
  const fits = (game: GameFacts): boolean => game.stage === "forfeit" && game.onTime === onTime;
  const test = balance(differences(pairs, (game) => (fits(game) ? game.net : 0)));
  const lost = lossesOf(test.weak, pairs, fits);
  const how = onTime ? "on time" : "by a crash, a hang or a bad move";
  return {
    ...test,
    kind: onTime ? "time" : "forfeits",
    shows: (game) => fits(game) && netOf(test.weak, game) < 0,
    words: (engine, opponent) =>
      `${engine} ${onTime ? "runs out of time" : "forfeits games"}: it lost ${counted(lost, "game")} ` +
      `${how}, and ${opponent} ${whole(gamesWhere(pairs, fits) - lost)}.`,
  };
}

function byTimeShortage({ pairs }: Evidence): Comparison {
  const loserHurried = (game: GameFacts): boolean =>
    game.hurried !== undefined && netOf(game.hurried, game) < 0;
  const test = balance(differences(pairs, (game) => (loserHurried(game) ? game.net : 0)));
  const lost = lossesOf(test.weak, pairs, loserHurried);
  // Being short of time is a weakness only if the engine loses most games in which it is short.
  const won = gamesWhere(pairs, (game) => game.hurried === test.weak) - lost;
  return {
    ...test,
    p: lost > won ? test.p : 1,
    kind: "time",
    shows: (game) => loserHurried(game) && game.hurried === test.weak,
    words: (engine, opponent) =>
      `${engine} is short of time: in ${whole(lost)} of its ${whole(lossesOf(test.weak, pairs))} ` +
      `losses it took less than half as long as ${opponent} over the moves before the game turned. ` +
      `The reverse happened in ${counted(gamesWhere(pairs, loserHurried) - lost, "game")}.`,
  };
}

function byConversion({ pairs, scalesKnown }: Evidence, weak: Side): Comparison {
  const missedBy =
    (side: Side): Measure =>
    (game) =>
      scalesKnown && game.heldWin[side]
        ? { sum: Number(netOf(side, game) < 1), count: 1 }
        : { sum: 0, count: 0 };
  const { p, one, other } = excess(pairs, missedBy(weak), missedBy(otherSide(weak)));
  return {
    p,
    least: one.count === 0 || other.count === 0 ? 1 : 2 ** (1 - one.count - other.count),
    weak,
    kind: "conversion",
    shows: (game) => game.heldWin[weak] && netOf(weak, game) < 1,
    words: (engine, opponent) =>
      `${engine} lets wins slip, or overrates its positions: it did not win ${whole(one.sum)} of the ` +
      `${counted(one.count, "game")} that it scored as won (${percent(one.sum, one.count)}, ` +
      `against ${percent(other.sum, other.count)} for ${opponent}).`,
  };
}

function seenBy(side: Side, { wins, draws, losses }: Score): Score {
  return side === "first" ? { wins, draws, losses } : { wins: losses, draws, losses: wins };
}

function byOpening({ pairs, branches, all }: Evidence): Comparison[] {
  const { wins, draws, losses } = scoreIn(pairs);
  const shareIn = (score: Score): number => (score.wins + score.draws / 2) / gamesIn(score);
  return branches.map((branch) => {
    const { p, least, weak } = balance(branch.pairs);
    const here = seenBy(weak, branch);
    const rest = seenBy(weak, {
      wins: wins - branch.wins,
      draws: draws - branch.draws,
      losses: losses - branch.losses,
    });
    const worse = shareIn(rest) - shareIn(here) >= MIN_GAP;
    return {
      p: worse ? Math.max(p, partTest(branch.pairs, all)) : 1,
      least,
      weak,
      kind: "opening",
      subject: nameOf(branch.line),
      branch,
      words: (engine, opponent) =>
        `${engine} fails in the opening ${nameOf(branch.line)}: it scored ${scorePercent(here)} there ` +
        `against ${opponent} (${shortScore(here)}), and ${scorePercent(rest)} in the other openings.`,
    };
  });
}

function otherComparisons(evidence: Evidence): Comparison[] {
  return [
    ...PHASES.map((phase) => inPhase(evidence, phase)),
    byForfeits(evidence, true),
    byForfeits(evidence, false),
    byTimeShortage(evidence),
    byConversion(evidence, "first"),
    byConversion(evidence, "second"),
  ];
}

/** If an opening and a prefix of it are both findings, keeps only the more significant finding. */
function withoutRepeats(significant: readonly Comparison[]): Comparison[] {
  const kept: Comparison[] = [];
  for (const found of significant.toSorted((a, b) => a.p - b.p)) {
    const repeats = ({ branch, weak }: Comparison): boolean =>
      weak === found.weak &&
      branch !== undefined &&
      found.branch !== undefined &&
      overlap(branch, found.branch);
    if (!kept.some(repeats)) kept.push(found);
  }
  return kept;
}

/** Whether a finding is often caused by another weakness. Such findings are listed last. */
function isSymptom({ kind }: Finding): boolean {
  return kind === "conversion";
}

export function findingsIn(
  all: readonly Evidence[],
): Pick<Explanation, "findings" | "comparisons"> {
  const findings: Finding[] = [];
  let comparisons = 0;
  for (const family of [otherComparisons, byOpening]) {
    const made = all.map((evidence) => ({ evidence, tests: family(evidence) }));
    const minPValues = made.flatMap(({ tests }) => tests.map(({ least }) => least));
    const factor = FAMILIES * testsThatCount(minPValues, RISK / FAMILIES);
    comparisons += minPValues.length;
    for (const { evidence, tests } of made) {
      const passed = tests.filter(({ p, least }) => factor * Math.max(p, least) <= RISK);
      for (const { kind, weak, subject = null, p, words, shows, branch } of withoutRepeats(
        passed,
      )) {
        const [pairing, engine, opponent] = [
          evidence.number,
          evidence[weak],
          evidence[otherSide(weak)],
        ];
        const text = words(engine, opponent);
        const games = shows
          ? examplesWhere(evidence.pairs, shows)
          : firstExamples(branch?.examples ?? []);
        findings.push({ kind, pairing, engine, opponent, subject, p: factor * p, text, games });
      }
    }
  }
  return {
    findings: findings.toSorted((a, b) => Number(isSymptom(a)) - Number(isSymptom(b)) || a.p - b.p),
    comparisons,
  };
}
