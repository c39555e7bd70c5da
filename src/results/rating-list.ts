import { displayNames } from "../engines/player.js";
import { unknownName } from "../input/suggestions.js";
import { UNKNOWN_PLAYER } from "../notation/pdn-tags.js";
import { groupBy, sumOver } from "../stats/counts.js";
import type { Chance } from "../stats/rating-chances.js";
import { isInformative } from "../stats/rating-evidence.js";
import { ratingGroups, type RatingEstimate, type RatingGroup } from "../stats/ratings.js";
import type { NamedPlayer } from "../store/players.js";
import type { Store } from "../store/store.js";
import { InputError, quoted } from "../system/errors.js";
import {
  MIXES,
  ratedGames,
  type GameChoice,
  type RatedGames,
  type RatingBasis,
} from "./rated-games.js";
import {
  buildsOf,
  firstRow,
  joinedByPooling,
  playerKey,
  pooled,
  type RatingKey,
} from "./rated-players.js";

export interface RatingRequest extends GameChoice {
  readonly anchorElo?: number;
  readonly minGames?: number;
  readonly by?: RatingKey;
}

export interface RatedPlayer extends RatingEstimate {
  readonly name: string;
  readonly identity: string | null;
  /** The player's other names. This applies when players are distinguished by identity hash. */
  readonly aliases: readonly string[];
  /** The rating group, numbered from 1. Ratings in different groups cannot be compared. */
  readonly group: number;
  readonly relativeTo: "anchor" | "mean";
}

export interface RatingList extends RatingBasis {
  readonly ratings: readonly RatedPlayer[];
  /** False while the games are too few for the ratings to mean anything. Tables are then not shown. */
  readonly informative: boolean;
  /** The players who lost games by forfeit, most forfeits first. Players without a rating are included. */
  readonly forfeits: readonly { readonly name: string; readonly games: number }[];
  readonly anchor: string | null;
  /** The fixed rating of the player `anchor`. Without an anchor, the mean rating of each group. */
  readonly anchorElo: number;
  readonly by: RatingKey;
  readonly minGames: number;
  /** The number of players hidden because they have fewer than `minGames` games. Their games still count. */
  readonly unlisted: number;
  /** The sets of rating groups that would merge if each identity counted as one player. */
  readonly joinedByIdentity: readonly (readonly number[])[];
}

/** The input for computing ratings, as plain data that can be sent to another thread. */
export interface RatingInput extends Pick<RatedGames, "results" | "basis" | "forfeits"> {
  readonly request: RatingRequest & { readonly by: RatingKey };
  readonly rows: ReadonlyMap<number, NamedPlayer>;
  readonly anchor: number | undefined;
}

export interface FittedList {
  readonly list: RatingList;
  /**
   * For each rating group, a function that returns a matrix for the group's top `players` players.
   * Each entry is the probability that one player is stronger than another.
   */
  readonly chances: readonly ((players: number) => (Chance | null)[][])[];
}

/** Returns the Elo offset of a rating group. It is 0 if the anchor player is in another group. */
export function baseOf(
  { anchor, anchorElo }: Pick<RatingList, "anchor" | "anchorElo">,
  { relativeTo }: Pick<RatingGroup, "relativeTo">,
): number {
  return anchor === null || relativeTo === "anchor" ? anchorElo : 0;
}

function unratedAnchor(anchor: string, { leftOut }: RatingBasis): InputError {
  const kinds = MIXES.filter((mix) => leftOut[mix].length > 0).join();
  const advice = kinds === "" ? "" : `; to add the games that were left out, choose --mix ${kinds}`;
  return new InputError(`the anchor ${quoted(anchor)} has no rated games${advice}`);
}

/**
 * Finds the anchor's player id. With `by` set to `identity`, it may be the id of another name of
 * the same build.
 */
function findAnchor(
  anchor: string,
  { players, anchors, basis }: RatedGames,
  rated: ReadonlySet<number>,
  by: RatingKey,
): number {
  const keyOf = (row: number): string | number => playerKey(players, row, by);
  const ratedKeys = new Set([...rated].map(keyOf));
  const direct = anchors.filter((row) => rated.has(row));
  const found = direct.length > 0 ? direct : anchors.filter((row) => ratedKeys.has(keyOf(row)));
  const names = displayNames(
    new Map([...players].filter(([id]) => rated.has(id) || found.includes(id))),
  );
  const [first] = found;
  if (anchors.length === 0)
    throw new InputError(unknownName("anchor", anchor, [...names.values()]));
  if (first === undefined) throw unratedAnchor(anchor, basis);
  const versions = new Set(found.map(keyOf)).size;
  const row = versions === 1 ? first : found.find((id) => names.get(id) === anchor);
  if (row !== undefined) return row;
  throw new InputError(
    `${versions} versions are called ${anchor}; name one, such as ${names.get(Math.max(...found))}`,
  );
}

/** Reads the games to rate, and rejects an invalid request. */
export function ratingInput(store: Store, request: RatingRequest): RatingInput {
  const { by = "identity" } = request;
  const games = ratedGames(store, request, by);
  const { results, basis, forfeits, players } = games;
  const rated = new Set(results.flatMap(({ first, second }) => [first, second]));
  const anchor =
    request.anchor === undefined ? undefined : findAnchor(request.anchor, games, rated, by);
  const named = new Set([...rated, ...forfeits.map(({ player }) => player), anchor]);
  const rows = new Map([...players].filter(([id]) => named.has(id)));
  return { request: { ...request, by }, results, basis, forfeits, rows, anchor };
}

export function fitList(input: RatingInput): FittedList {
  const { request, results, basis, rows, anchor } = input;
  const { by, anchorElo = 0, minGames = 0 } = request;
  const names = displayNames(rows);
  const nameOf = (row: number): string => names.get(row) ?? UNKNOWN_PLAYER;
  const builds = buildsOf(rows, names, anchor);

  const all = ratingGroups(by === "identity" ? pooled(results, builds) : results, anchor).map(
    (group, index) => ({
      ...group,
      index,
      listed: group.ratings.filter(({ player, games }) => games >= minGames || player === anchor),
    }),
  );
  const groups = all.filter(({ listed }) => listed.length > 0);
  const scale = { anchor: request.anchor ?? null, anchorElo };
  const ratings = groups.flatMap((group, place) =>
    group.listed.map(({ player, elo, ...rating }) => ({
      name: nameOf(player),
      identity: rows.get(player)?.identity ?? null,
      aliases: by === "identity" ? (builds.get(player) ?? []).slice(1).map(nameOf) : [],
      elo: elo === null ? null : elo + baseOf(scale, group),
      ...rating,
      group: place + 1,
      relativeTo: group.relativeTo,
    })),
  );

  const numbers = new Map(groups.map(({ index }, place) => [index, place + 1]));
  const joinable =
    by === "name" && groups.length > 1 ? joinedByPooling(results, builds, anchor) : [];
  const joinedByIdentity = joinable
    .map((indexes) => indexes.flatMap((index) => numbers.get(index) ?? []))
    .filter((joined) => joined.length > 1);
  const unlisted = all.flatMap((group) => group.ratings).length - ratings.length;
  const lost = groupBy(input.forfeits, ({ player }) =>
    nameOf(by === "identity" ? firstRow(builds, player) : player),
  );
  const forfeits = [...lost]
    .map(([name, own]) => ({ name, games: sumOver(own, ({ games }) => games) }))
    .toSorted((a, b) => b.games - a.games);
  const informative = isInformative(all);
  return {
    list: {
      ratings,
      informative,
      forfeits,
      ...scale,
      by,
      minGames,
      unlisted,
      joinedByIdentity,
      ...basis,
    },
    chances: groups.map(
      ({ chances, listed }) =>
        (players) =>
          chances(listed.slice(0, players).map(({ player }) => player)),
    ),
  };
}

export function ratingList(store: Store, request: RatingRequest): RatingList {
  return fitList(ratingInput(store, request)).list;
}
