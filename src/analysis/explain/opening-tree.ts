// A pairing's results by opening, and by the first moves that openings share.

import { addDifference, noDifferences, type Differences } from "../../stats/comparisons.js";
import { sumOver } from "../../stats/counts.js";
import type { GamePlay } from "../../store/games.js";
import type { OpeningResults } from "./explanation.js";
import { addSums } from "./sums.js";

/** Openings are also grouped by up to this many first plies. A game without a book has as many for its opening. */
const GROUPING_PLIES = 4;
/** An opening with fewer pairs cannot stand out from chance. */
const FEWEST_TO_TEST = 7;
/** Whole openings are listed if there are this few, or up to `MAX_LISTED` that come round again. */
const FEW = 20;
const MAX_LISTED = 1000;
/** Otherwise the list has the longest first moves that leave this many pairs to a row. */
const PAIRS_PER_ROW = 8;

const SPACE = " ".charCodeAt(0);

/** The first engine's results in the openings that begin with `line`. */
export interface Branch {
  /** A FEN or nothing, and then each move with a space before it. */
  readonly line: string;
  wins: number;
  draws: number;
  losses: number;
  samples: number;
  /**
   * Each pair's wins less its losses. A level pair is left out, because its opening may be too drawish
   * or too one-sided to tell any engines apart, unless its two games show that they play alike.
   */
  readonly pairs: Differences;
}

/** Whether a whole opening could be listed or tested. In a large book that is seldom gone round, none can. */
export function tellsOpeningsApart(bookSize: number, pairs: number): boolean {
  return Math.min(bookSize, pairs) <= MAX_LISTED || pairs > (FEWEST_TO_TEST - 1) * bookSize;
}

/** The opening that the games of a pair share. Self-play's random moves are no part of it. */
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

export function nameOf({ line }: Branch): string {
  return line.trim() || "start";
}

/** Whether either has all the games of the other. */
export function overlap(one: Branch, other: Branch): boolean {
  const [a, b] = [`${one.line} `, `${other.line} `];
  return a.startsWith(b) || b.startsWith(a);
}

function branchIn(level: Map<string, Branch>, line: string): Branch {
  let branch = level.get(line);
  if (branch === undefined) {
    branch = { line, wins: 0, draws: 0, losses: 0, samples: 0, pairs: noDifferences() };
    level.set(line, branch);
  }
  return branch;
}

function addPair(
  branch: Branch,
  games: readonly { readonly net: number }[],
  isMirrored: boolean,
): void {
  let total = 0;
  for (const { net } of games) {
    if (net > 0) branch.wins++;
    else if (net < 0) branch.losses++;
    else branch.draws++;
    total += net;
  }
  branch.samples++;
  if (total !== 0 || isMirrored) addDifference(branch.pairs, total);
}

function grouped(branches: readonly Branch[], plies: number): Branch[] {
  const level = new Map<string, Branch>();
  for (const branch of branches) addSums(branchIn(level, cut(branch.line, plies)), branch);
  return [...level.values()];
}

export class OpeningTree {
  private readonly byLine = new Map<string, Branch>();

  /** `net` is 1, 0 or -1 for a game that the first engine won, drew or lost. Mirrored games have the same moves. */
  add(line: string, games: readonly { readonly net: number }[], isMirrored = false): void {
    addPair(branchIn(this.byLine, line), games, isMirrored);
  }

  get lines(): Branch[] {
    return [...this.byLine.values()];
  }

  absorb(lines: readonly Branch[]): void {
    for (const branch of lines) addSums(branchIn(this.byLine, branch.line), branch);
  }

  /** The rows to show, and every distinct set of pairs that a whole opening or its first moves pick out. */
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
      .map((row) => ({
        opening: nameOf(row),
        wins: row.wins,
        draws: row.draws,
        losses: row.losses,
      }))
      .toSorted((a, b) => a.wins - a.losses - (b.wins - b.losses));

    // First moves that lead to only one longer line say nothing new.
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
