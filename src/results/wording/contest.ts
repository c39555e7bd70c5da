// Warnings about a match whose limits were unequal, or whose engines are identical or differ by
// more than a patch.

import type { CommitsApart } from "../../engines/builds/commits-apart.js";
import { commitIn, isBuiltin, shortIdentity } from "../../engines/player.js";
import { isContested } from "../../formats/registry.js";
import { sum } from "../../stats/counts.js";
import { isPlayed } from "../../store/settings.js";
import type { EloGain } from "../doubling.js";
import type { Overrun } from "../overruns.js";
import type { PairingReport, PlayerReport, Report } from "../report.js";
import { counted, fixed, signed } from "./numbers.js";
import { firstRemarks, MAX_REMARKS, type TonedText } from "./tone.js";

/**
 * The minimum number of pairs for the warning that two engines played the same moves. Different
 * engines may play a few identical pairs by chance.
 */
const MIN_IDENTICAL_PAIRS = 10;

export const IDENTICAL_ADVICE =
  "A change of speed shows only on a clock (--tc), and a change in rare positions needs a book that has them (--book).";

/** Returns a description if the engines played the same moves in every pair, and otherwise `undefined`. */
export function sameMovesText({ identicalPairs, pentanomial }: PairingReport): string | undefined {
  const pairs = sum(pentanomial);
  if (identicalPairs !== pairs || pairs < MIN_IDENTICAL_PAIRS) return undefined;
  return `the same moves in all ${counted(pairs, "pair")}`;
}

function overrunText({ engine, limit, factor }: Overrun): string {
  const plies = Math.round(Math.log2(factor));
  const check = "Fix how the engine reads its limit, or test on a clock.";
  return {
    nodes: `${engine} typically searched ${fixed(factor, 1)} times its limit of nodes. ${check}`,
    depth: `${engine} typically searched about ${counted(Math.max(plies, 1), "ply")} beyond its limit of depth. ${check}`,
    time: `${engine} typically took at least ${fixed(factor, 1)} times its time. Fix its timing, or give a longer time or a smaller --time-margin.`,
  }[limit];
}

export function commitsText(
  { first, second }: PairingReport,
  { ahead, behind }: CommitsApart,
): string {
  const has = (engine: string, commits: number, other: string): string[] =>
    commits === 0 ? [] : [`${engine} has ${counted(commits, "commit")} that ${other} lacks`];
  return [...has(first, ahead, second), ...has(second, behind, first)].join(", and ");
}

/**
 * Warns if each engine has commits that the other lacks. The numbers of commits are omitted for a
 * single match, because its verdict already gives them.
 */
function partedText({ players, pairings }: Report, pairing: PairingReport): string[] {
  const { first, second, commitsApart: apart } = pairing;
  if (apart === null || apart.ahead === 0 || apart.behind === 0) return [];
  const sides = [second, first].map((side) => {
    const player = players.find(({ name }) => name === side);
    return shortIdentity((player && commitIn(player.definition)) ?? "");
  });
  const numbers = pairings.length > 1 ? `${commitsText(pairing, apart)}. ` : "";
  return [
    `${numbers}The result includes the commits that only ${second} has. To test only those of ${first}, play it against their common ancestor, commit=${sides.join("...")}.`,
  ];
}

/**
 * Warns if an external engine has more wins than losses, but does not report its nodes or depth. We
 * then cannot check that it kept to its node or depth limit.
 */
function uncheckedText(player: PlayerReport): string[] {
  const { name, definition, limit, wins, losses, nodesPerSecond, meanDepth } = player;
  const isUnchecked =
    /^(nodes|depth)=\d+$/.test(limit) &&
    (limit.startsWith("nodes") ? nodesPerSecond : meanDepth) === null;
  if (isBuiltin(definition) || wins <= losses || !isUnchecked) return [];
  return [
    `${name} does not report its ${limit.replace(/=.*/, "")}, so nothing shows that it kept to its limit. A clock (--tc) holds both engines to the same time.`,
  ];
}

function gainText({ elo, eloLow, eloHigh }: EloGain): string {
  return `${signed(elo)} ± ${fixed((eloHigh - eloLow) / 2, 1)}`;
}

function doublingText({ doubling, settings }: Report): string[] {
  if (!isPlayed(settings) || settings.oddsSeats === undefined) return [];
  if (doubling === null)
    return ["There are too few usable results to give the Elo for each doubling."];
  const steps = doubling.steps.map(
    (step) => `${gainText(step)} from ${step.fromOdds} to ${step.toOdds}`,
  );
  const range = `from odds ${doubling.steps[0]?.fromOdds} to ${doubling.steps.at(-1)?.toOdds}`;
  const overall = `Each doubling of the limit is worth ${gainText(doubling)} Elo, ${range}.`;
  return [steps.length > 1 ? `${overall} Step by step: ${steps.join(", ")}.` : overall];
}

export function contestRemarks(report: Report): TonedText[] {
  const { pairings, settings } = report;
  if (!isContested(settings)) return [];
  const unequal = pairings.flatMap(({ first, second, unequalLimits }) =>
    unequalLimits === null
      ? []
      : `Do not trust the result of ${first} vs ${second}: ${overrunText(unequalLimits)}`,
  );
  const same = pairings.flatMap((pairing) => {
    const moves = sameMovesText(pairing);
    return moves === undefined ? [] : `${pairing.first} and ${pairing.second} played ${moves}.`;
  });
  const sameText = [...same.slice(0, MAX_REMARKS), IDENTICAL_ADVICE].join(" ");
  const parted = pairings.flatMap((pairing) => partedText(report, pairing));
  return [
    ...firstRemarks("plain", doublingText(report)),
    ...firstRemarks("bad", unequal),
    ...firstRemarks("caution", parted),
    ...firstRemarks("caution", report.players.flatMap(uncheckedText)),
    ...firstRemarks("caution", same.length === 0 ? [] : [sameText]),
  ];
}
