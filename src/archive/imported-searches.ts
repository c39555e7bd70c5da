// Reads scores and times from the comments of an imported game that damarena had exported.

import { packSearches, type Search } from "../game/searches.js";
import type { Note } from "../notation/pdn-writer.js";
import type { StoredGame } from "../store/games.js";
import { END_OF_OPENING, isClosingComment } from "./own-comments.js";

const COMMAND = /\[%(eval|depth|nodes|ms)\s+(-?\d+(?:\.\d+)?)\]/g;

/**
 * Collects the values of the `[%name value]` commands in comments. The key is the number of the ply
 * before the comment, counted from 1.
 */
function commandsByPly(notes: readonly Note[]): Map<number, Record<string, number>> {
  const commands = new Map<number, Record<string, number>>();
  for (const [ply, text] of notes) {
    if (ply === 0 || !text.startsWith("{")) continue;
    for (const [, name = "", value] of text.matchAll(COMMAND))
      commands.set(ply, { ...commands.get(ply), [name]: Number(value) });
  }
  return commands;
}

/**
 * Sets an imported game's `searches` and `openingPlies` from its comments, if its last comment
 * shows that damarena exported it. Other games are returned unchanged: PDN does not define which
 * side `%eval` is for, so another program's scores could have the wrong sign.
 */
export function withSearches(game: StoredGame): StoredGame {
  if (game.searches !== null || game.notes === null) return game;
  const notes: Note[] = JSON.parse(game.notes);
  if (!notes.some(([ply, text]) => ply === game.plies && isClosingComment(text))) return game;

  const commands = commandsByPly(notes);
  const [firstSearched] = commands.keys();
  const marked = notes.find(([, text]) => text === END_OF_OPENING)?.[0];
  const openingPlies = marked ?? (firstSearched === undefined ? undefined : firstSearched - 1);
  if (openingPlies === undefined) return game;

  const searches = Array.from({ length: game.plies - openingPlies }, (_, index): Search => {
    const { eval: men, depth, nodes, ms = 0 } = commands.get(openingPlies + index + 1) ?? {};
    const score = men === undefined ? undefined : Math.round(100 * men);
    return { score, depth, nodes, timeMs: Math.max(0, ms) };
  });
  return { ...game, openingPlies, searches: packSearches(searches) };
}
