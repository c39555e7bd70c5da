// A pairing's results by opening, and by the first moves that openings share.

import { addDifference, noDifferences, type Differences } from "../../stats/comparisons.js";
import { sumOver } from "../../stats/counts.js";
import type { GamePlay } from "../../store/games.js";
import type { OpeningResults } from "./explanation.js";
import { MAX_EXAMPLES } from "./pair-facts.js";
import { addSums } from "./sums.js";

/**
 * Openings are also grouped by prefixes of up to this many plies. In a game without a book, this
 * many plies count as the opening.
 */
const GROUPING_PLIES = 4;
/** An opening with fewer pairs than this cannot give a significant result. */
const MIN_PAIRS_TO_TEST = 7;
/**
 * Each opening gets its own table row if there are at most `FEW` openings. The limit is
 * `MAX_LISTED` instead if the openings have at least two game pairs each on average.
 */
const FEW = 20;
const MAX_LISTED = 1000;
/**
 * Otherwise, openings are grouped by their first moves. The number of those moves is the largest
 * that still gives this many game pairs per table row on average.
 */
const PAIRS_PER_ROW = 8;

const SPACE = " ".charCodeAt(0);

/** The first engine's results in the openings that begin with `line`. */
export interface Branch {
  /** An optional FEN, and then each move with a space before it. */
  readonly line: string;
  wins: number;
  draws: number;
  losses: number;
  samples: number;
  /**
   * Wins minus losses in each game pair. Tied pairs are omitted, because their opening may be too
   * drawish or one-sided to separate any engines. A tied pair does count if both games have the
   * same moves.
   */
  readonly pairs: Differences;
  /** The numbers of the first few games of each opening in this branch. */
  readonly examples: number[];
}

/** Whether the book is small enough, or its openings repeat enough, to report them one by one. */
export function tellsOpeningsApart(bookSize: number, pairs: number): boolean {
  return Math.min(bookSize, pairs) <= MAX_LISTED || pairs > (MIN_PAIRS_TO_TEST - 1) * bookSize;
}

/**
 * Returns the opening that the two games of a pair share, without the random moves of self-play.
 * Unless `whole` is true, only the first few plies are returned.
 */
export function sharedLine(one: GamePlay, other: GamePlay, whole: boolean): string {
  const { moves, fen, searches, openingPlies } = one;
  let left = searches === null ? GROUPING_PLIES : openingPlies;
  if (!whole) left = Math.min(left, GROUPING_PLIES);
  let end = 0;
  for (let at = 0; left > 0 && at <= moves.length; at++) {
    const code = at < moves.length ? moves.charCodeAt(at) : SPACE;
    if (code !== (at < other.moves.length ? other.moves.charCodeAt(at) : SPACE)) break;
    if (code !== SPACE) continue;
    end = at;
    left--;
  }
  return (fen ?? "") + (end === 0 ? "" : ` ${moves.slice(0, end)}`);
}

function cut(line: string, plies: number): string {
  let end = line.indexOf(" ");
  for (let left = plies; left > 0 && end >= 0; left--) end = line.indexOf(" ", end + 1);
  return end < 0 ? line : line.slice(0, end);
}

export function nameOf(line: string): string {
  return line.trim() || "start";
}

/** Whether one branch contains all the games of the other. */
export function overlap(one: Branch, other: Branch): boolean {
  const [a, b] = [`${one.line} `, `${other.line} `];
  return a.startsWith(b) || b.startsWith(a);
}

function branchIn(level: Map<string, Branch>, line: string): Branch {
  let branch = level.get(line);
  if (branch === undefined) {
    branch = {
      line,
      wins: 0,
      draws: 0,
      losses: 0,
      samples: 0,
      pairs: noDifferences(),
      examples: [],
    };
    level.set(line, branch);
  }
  return branch;
}

/** `examples` are not sums, so they are joined. */
function merge(into: Branch, { examples, ...sums }: Branch): void {
  addSums<Omit<Branch, "examples">>(into, sums);
  into.examples.push(...examples);
}

function grouped(branches: readonly Branch[], plies: number): Branch[] {
  const level = new Map<string, Branch>();
  for (const branch of branches) merge(branchIn(level, cut(branch.line, plies)), branch);
  return [...level.values()];
}

export class OpeningTree {
  private readonly byLine = new Map<string, Branch>();

  /**
   * `net` is 1, 0 or -1 if the first engine won, drew or lost. `isMirrored` means that both games
   * have the same moves.
   */
  add(
    line: string,
    games: readonly { readonly net: number }[],
    isMirrored = false,
    numbers: readonly number[] = [],
  ): void {
    const branch = branchIn(this.byLine, line);
    let total = 0;
    for (const { net } of games) {
      if (net > 0) branch.wins++;
      else if (net < 0) branch.losses++;
      else branch.draws++;
      total += net;
    }
    branch.samples++;
    if (branch.examples.length < MAX_EXAMPLES) branch.examples.push(...numbers);
    if (total !== 0 || isMirrored) addDifference(branch.pairs, total);
  }

  get lines(): Branch[] {
    return [...this.byLine.values()];
  }

  absorb(lines: readonly Branch[]): void {
    for (const branch of lines) merge(branchIn(this.byLine, branch.line), branch);
  }

  /** Returns the table rows (`listed`), and the openings and prefixes to test (`branches`). */
  summary(): { listed: OpeningResults[]; branches: Branch[]; all: Differences } {
    const whole = this.lines;
    const pairs = sumOver(whole, ({ samples }) => samples);
    const levels: Branch[][] = [];
    for (let plies = GROUPING_PLIES; plies > 0; plies--)
      levels.push(grouped(levels.at(-1) ?? whole, plies));

    const repeated = whole.length <= MAX_LISTED && 2 * whole.length <= pairs;
    const rows =
      whole.length <= FEW || repeated
        ? whole
        : (levels.find(({ length }) => length <= Math.min(MAX_LISTED, pairs / PAIRS_PER_ROW)) ??
          levels.at(-1) ??
          []);
    const listed = rows
      .map(({ line, wins, draws, losses }) => ({ opening: nameOf(line), wins, draws, losses }))
      .toSorted((a, b) => a.wins - a.losses - (b.wins - b.losses));

    // Skip a prefix that has the same games as one longer opening, as its test would be the same.
    let longer = whole.filter(({ samples }) => samples > 1);
    const branches = [longer];
    for (const [index, level] of levels.entries()) {
      const known = new Set(
        longer.map(({ line, samples }) => `${samples} ${cut(line, GROUPING_PLIES - index)}`),
      );
      longer = level.filter(({ samples }) => samples > 1);
      branches.push(longer.filter(({ line, samples }) => !known.has(`${samples} ${line}`)));
    }
    const all = noDifferences();
    for (const branch of whole) addSums(all, branch.pairs);
    return { listed, branches: branches.flat(), all };
  }
}
