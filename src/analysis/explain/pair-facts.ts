// The facts about each game from which findings are computed. The two games of a pair share an
// opening and so are not independent. They are kept together as one sample.

import { PHASES, type Phase } from "../../game/phase.js";
import { sumOver } from "../../stats/counts.js";
import type { Score } from "../../store/tallies.js";
import type { Stage } from "./explanation.js";

const SIDES = ["first", "second"] as const;
export type Side = (typeof SIDES)[number];

export const STAGES: readonly Stage[] = ["book", ...PHASES, "forfeit", "unknown"];

export interface GameFacts {
  /** 1, 0 or -1 if the first engine won, drew or lost. */
  readonly net: number;
  readonly firstIsWhite: boolean;
  /** `undefined` for a draw. */
  readonly stage: Stage | undefined;
  /**
   * For each phase, 1 if the second engine fell behind in it, and -1 if the first did. All are 0 in a
   * forfeited game.
   */
  readonly setbacks: Readonly<Record<Phase, number>>;
  readonly onTime: boolean;
  /** The engine that was short of time when the game was decided. */
  readonly hurried: Side | undefined;
  /** Whether each engine had a winning score. Both are false in a forfeited game. */
  readonly heldWin: Readonly<Record<Side, boolean>>;
}

/** The facts of a game pair (or of an unpaired game), and how many pairs have these facts. */
export interface AlikePairs {
  readonly games: readonly GameFacts[];
  samples: number;
  /** The game numbers of the first few of these pairs, each in the order of `games`. */
  readonly examples: (readonly number[])[];
}

/** A finding names this many of its games. */
export const MAX_EXAMPLES = 20;

export function firstExamples(numbers: readonly number[]): number[] {
  return numbers.toSorted((a, b) => a - b).slice(0, MAX_EXAMPLES);
}

type GameTest = (game: GameFacts) => boolean;

export function otherSide(side: Side): Side {
  return side === "first" ? "second" : "first";
}

/** 1, 0 or -1 if this engine won, drew or lost. */
export function netOf(side: Side, { net }: GameFacts): number {
  return side === "first" ? net : -net;
}

export function gamesWhere(pairs: readonly AlikePairs[], fits: GameTest): number {
  return sumOver(
    pairs,
    ({ games, samples }) => samples * sumOver(games, (game) => Number(fits(game))),
  );
}

/** Returns the numbers of the first games for which `fits` returns true. */
export function examplesWhere(pairs: readonly AlikePairs[], fits: GameTest): number[] {
  return firstExamples(
    pairs.flatMap(({ games, examples }) =>
      games.flatMap((game, index) =>
        fits(game) ? examples.flatMap((numbers) => numbers[index] ?? []) : [],
      ),
    ),
  );
}

/** The first engine's results in the games for which `fits` returns true. */
export function scoreIn(pairs: readonly AlikePairs[], fits: GameTest = () => true): Score {
  const count = (net: number): number =>
    gamesWhere(pairs, (game) => game.net === net && fits(game));
  return { wins: count(1), draws: count(0), losses: count(-1) };
}

export function lossesOf(side: Side, pairs: readonly AlikePairs[], fits?: GameTest): number {
  return scoreIn(pairs, fits)[side === "first" ? "losses" : "wins"];
}

export function fellBehind(side: Side, phase: Phase, { setbacks }: GameFacts): boolean {
  return setbacks[phase] === (side === "first" ? -1 : 1);
}

const CODES = 2 ** 15;

/** Encodes the facts as a number above 0 and below `CODES`. Different facts get different numbers. */
function codeOf(game: GameFacts): number {
  const { net, firstIsWhite, stage, setbacks, onTime, hurried, heldWin } = game;
  let code = net + 1;
  code = 3 * code + setbacks.opening + 1;
  code = 3 * code + setbacks.middlegame + 1;
  code = 3 * code + setbacks.ending + 1;
  code = 3 * code + (hurried === undefined ? 0 : SIDES.indexOf(hurried) + 1);
  code = 7 * code + (onTime ? STAGES.length : STAGES.indexOf(stage ?? "book"));
  code = 8 * code + 4 * Number(firstIsWhite) + 2 * Number(heldWin.first) + Number(heldWin.second);
  return code + 1;
}

/** Counts pairs by their facts. Only a few thousand combinations exist, however many pairs there are. */
export class PairCounts {
  private readonly byCode = new Map<number, AlikePairs>();

  /** Pairs must be added in the order of their games. */
  add(games: readonly GameFacts[], examples: AlikePairs["examples"] = [], samples = 1): void {
    let code = 0;
    for (const game of games) code = code * CODES + codeOf(game);
    const alike = this.byCode.get(code);
    if (alike === undefined) {
      this.byCode.set(code, { games, samples, examples });
      return;
    }
    alike.samples += samples;
    if (alike.examples.length < MAX_EXAMPLES) alike.examples.push(...examples);
  }

  get pairs(): AlikePairs[] {
    return [...this.byCode.values()];
  }
}
