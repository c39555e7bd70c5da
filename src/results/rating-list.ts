// Rating the players of the stored games.

import { displayNames } from "../engines/player.js";
import { UNKNOWN_PLAYER } from "../notation/pdn-tags.js";
import type { Chance } from "../stats/rating-chances.js";
import { ratingGroups, type RatingEstimate, type RatingGroup } from "../stats/ratings.js";
import { playersIn } from "../store/players.js";
import type { Store } from "../store/store.js";
import { ratedGames, type GameChoice, type RatingBasis } from "./rated-games.js";
import { buildsOf, findAnchor, joinedByPooling, pooled, type RatingKey } from "./rated-players.js";

export interface RatingRequest extends GameChoice {
  readonly anchorElo?: number;
  readonly minGames?: number;
  readonly by?: RatingKey;
}

export interface RatedPlayer extends RatingEstimate {
  readonly name: string;
  readonly identity: string | null;
  /** In a list by identity, the other names under which it played. */
  readonly aliases: readonly string[];
  /** From 1. Ratings in different groups cannot be compared. */
  readonly group: number;
  readonly relativeTo: "anchor" | "mean";
}

export interface RatingList extends RatingBasis {
  readonly ratings: readonly RatedPlayer[];
  readonly anchor: string | null;
  /** The anchor's rating. Without an anchor, the mean of each group. */
  readonly anchorElo: number;
  readonly by: RatingKey;
  readonly minGames: number;
  /** How many players have fewer games than that. Their games count all the same. */
  readonly unlisted: number;
  /** In a list by name, the sets of groups that would each be one group by identity. */
  readonly joinedByIdentity: readonly (readonly number[])[];
}

export interface FittedList {
  readonly list: RatingList;
  /** For each group, the chances among so many of its first players, as `RatingGroup` gives them. */
  readonly chances: readonly ((players: number) => (Chance | null)[][])[];
}

/** The gap between the anchor and another group is unknown, so that group's mean stays 0. */
export function baseOf(
  { anchor, anchorElo }: Pick<RatingList, "anchor" | "anchorElo">,
  { relativeTo }: Pick<RatingGroup, "relativeTo">,
): number {
  return anchor === null || relativeTo === "anchor" ? anchorElo : 0;
}

export function fitList(store: Store, request: RatingRequest): FittedList {
  const { by = "name", anchorElo = 0, minGames = 0 } = request;
  const { results, basis } = ratedGames(store, request, by);
  const rated = new Set(results.flatMap(({ first, second }) => [first, second]));
  const rows = new Map([...playersIn(store, basis.runs)].filter(([id]) => rated.has(id)));
  const names = displayNames(rows);
  const nameOf = (row: number): string => names.get(row) ?? UNKNOWN_PLAYER;
  const anchor = request.anchor === undefined ? undefined : findAnchor(request.anchor, rows, names);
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
  return {
    list: { ratings, ...scale, by, minGames, unlisted, joinedByIdentity, ...basis },
    chances: groups.map(
      ({ chances, listed }) =>
        (players) =>
          chances(listed.slice(0, players).map(({ player }) => player)),
    ),
  };
}

export function ratingList(store: Store, request: RatingRequest): RatingList {
  return fitList(store, request).list;
}
