import { listed } from "../../input/phrases.js";
import { groupBy } from "../../stats/counts.js";
import { emptyBoundsIn } from "../../stats/rating-evidence.js";
import { MIXES } from "../rated-games.js";
import { baseOf, type RatedPlayer, type RatingList } from "../rating-list.js";
import { BOUNDS } from "./figures.js";
import { counted, fixed, NONE, percent, signed, whole } from "./numbers.js";

export const RATING_HEADING = ["Rank", "Player", "Elo", "Margin", "Games", "Score"];
const MAX_NAMED = 8;

/** Formats a rating. It gets a plus sign only on a scale that is centred on 0. */
function eloCell(elo: number, bound: RatedPlayer["bound"], base: number): string {
  const figure = base === 0 ? signed(elo) : fixed(elo, 1);
  return bound === null ? figure : `${BOUNDS[bound]} ${figure}`;
}

function ratingRow(player: RatedPlayer, index: number, base: number): string[] {
  const { name, elo, bound, margin, reliable, games, points } = player;
  return [
    String(index + 1),
    name,
    elo === null ? NONE : eloCell(elo, bound, base),
    margin === null || margin === 0 ? NONE : `±${fixed(margin, 1)}${reliable ? "" : "?"}`,
    whole(games),
    percent(points, games),
  ];
}

/**
 * Returns a table for each rating group, or no tables if there are too few games to rank the
 * players. A one-sided bound is left blank if it is too weak to rank its player.
 */
export function ratingTables(list: RatingList): string[][][] {
  const groups = groupBy(list.informative ? list.ratings : [], ({ group }) => group);
  return [...groups.values()].map((players) => {
    const isEmpty = emptyBoundsIn(players);
    return players.map((player, index) =>
      ratingRow(isEmpty(player) ? { ...player, elo: null } : player, index, baseOf(list, player)),
    );
  });
}

function runsText(runs: readonly number[]): string {
  if (runs.length > MAX_NAMED) return counted(runs.length, "run");
  return `run${runs.length === 1 ? "" : "s"} ${runs.join(", ")}`;
}

/** A remark that suggests a setting. The terminal shows the setting as a flag, and the web page as a link. */
export interface Offer {
  readonly fact: string;
  readonly setting: "by" | "mix";
  readonly value: string;
  /** The verb in the suggestion, as in "--mix limits adds them". */
  readonly verb: "add" | "join";
}

function* scaleNotes(
  { ratings, anchor, anchorElo }: RatingList,
  several: boolean,
): Generator<string> {
  const at = anchorElo === 0 ? "" : ` at ${anchorElo}`;
  if (ratings.some(({ relativeTo }) => relativeTo === "anchor")) {
    const others = `, or in other groups to their mean${at === "" ? "" : " at 0"}`;
    yield `Margins are 95% margins, relative to ${anchor}${at}${several ? others : ""}.`;
  } else if (ratings.length > 0) {
    yield `Margins are 95% margins, relative to the mean${anchor === null ? at : ""}.`;
    if (anchor !== null) yield `${anchor} has a perfect score, and nobody to be measured by.`;
  }
}

function* playerNotes({ ratings, unlisted, minGames }: RatingList): Generator<string> {
  const renamed = ratings.filter(({ aliases }) => aliases.length > 0);
  const names = renamed.map(({ name, aliases }) => [name, ...aliases].join(" = "));
  if (names.length > MAX_NAMED)
    yield `${counted(names.length, "build")} played under several names.`;
  else if (names.length > 0) yield `One build under several names: ${names.join("; ")}.`;
  if (unlisted > 0)
    yield `Not listed: ${counted(unlisted, "player")} with fewer than ${counted(minGames, "game")}; those games still count.`;
}

function* figureNotes(list: RatingList): Generator<string> {
  const { ratings } = list;
  const several = ratings.some(({ group }) => group > 1);
  yield* scaleNotes(list, several);
  if (ratings.some(({ bound, elo }) => bound !== null && elo !== null))
    yield `A perfect score leaves only a one-sided 95% bound, "at least" or "at most", and a guess at the rank.`;
  if (several)
    yield "The groups have not taken points from each other both ways, so the gap between them is unknown.";
  if (ratings.some(({ margin, reliable }) => margin !== null && margin > 0 && !reliable)) {
    yield "A margin with a question mark rests on too few differing results to be trusted.";
  }
}

function* forfeitNotes({ forfeits, forfeitedGames }: RatingList): Generator<string> {
  if (forfeits.length === 0) return;
  const named = forfeits.slice(0, MAX_NAMED).map(({ name, games }) => `${name} (${whole(games)})`);
  const others = forfeits.length - named.length;
  yield `Games lost by forfeit: ${listed(others > 0 ? [...named, counted(others, "other player")] : named)}.`;
  if (forfeitedGames === 0)
    yield "Forfeits are rated as losses here, so the gaps are not of playing strength alone.";
}

export function* ratingNotes(list: RatingList): Generator<string | Offer> {
  const { runs, variants, limits, games, replays, leftOut } = list;
  if (games === 0) yield "There are no games between two different players to rate.";
  else
    yield `From ${counted(games, "game")} of ${runsText(runs)}: ${[...variants, ...limits].join(", ")}.`;
  if (variants.length > 1 || limits.length > 1)
    yield "These mix games played under different conditions.";

  if (list.informative) yield* figureNotes(list);
  else if (games > 0) yield "These games are too few for a rating list.";
  for (const groups of list.joinedByIdentity) {
    const fact = `Groups ${listed(groups)} are linked by builds that played under several names`;
    yield { fact, setting: "by", value: "identity", verb: "join" };
  }
  yield* playerNotes(list);
  yield* forfeitNotes(list);
  if (replays > 0) {
    yield `Not counted again: ${counted(replays, "game")} that had been played before.`;
  }
  const kinds = {
    "self-play": "self-play",
    variants: "other variants",
    limits: "other limits",
    overruns: "pairings in which one engine overran its limit,",
    forfeits: `${counted(list.forfeitedGames, "game")} that had a forfeit or were paired with one,`,
  };
  for (const mix of MIXES.filter((kind) => leftOut[kind].length > 0)) {
    const fact = `Left out: ${kinds[mix]} in ${runsText(leftOut[mix])}`;
    yield { fact, setting: "mix", value: mix, verb: "add" };
  }
}

export function* ratingRemarks(list: RatingList): Generator<string> {
  for (const note of ratingNotes(list)) {
    yield typeof note === "string"
      ? note
      : `${note.fact}; --${note.setting} ${note.value} ${note.verb}s them.`;
  }
}
