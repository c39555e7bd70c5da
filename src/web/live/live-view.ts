import { legalPrefix } from "../../analysis/analyst.js";
import type { LiveGame, LastSearch } from "../../game/live-game.js";
import { parseFen } from "../../notation/fen.js";
import { makeLineText } from "../../notation/move-text.js";
import { byColour, type ByColour } from "../../rules/colour.js";
import type { Variant } from "../../rules/variant.js";
import { watch } from "../../run/live/channel.js";
import { seatsOf } from "../../store/players.js";
import type { Run } from "../../store/runs.js";
import { isPlayed } from "../../store/settings.js";
import type { Store } from "../../store/store.js";
import { InputError } from "../../system/errors.js";
import { moveView, type MoveView } from "../board-view.js";

export interface OutlookView {
  /** The score from White's point of view. */
  readonly score: number;
  readonly depth: number | null;
  /** The expected line, starting with the move that the engine played. */
  readonly line: readonly string[];
}

export interface LiveSideView {
  readonly name: string;
  /** The time left now, or `null` without a clock. */
  readonly clockMs: number | null;
  readonly outlook: OutlookView | null;
}

export interface LiveBoard extends Pick<
  LiveGame,
  "pairing" | "number" | "fen" | "plies" | "record"
> {
  readonly variant: Variant;
  readonly last: { readonly before: string; readonly move: MoveView } | null;
  readonly sides: ByColour<LiveSideView>;
}

export interface LiveView {
  readonly boards: readonly LiveBoard[];
  /** The total number of games in progress. */
  readonly count: number;
  /** How long the page should wait before it polls again. */
  readonly repeatMs: number;
}

/**
 * The polling intervals. `glimpsing` is used when the run is not playing, or its games end too
 * quickly to watch. Each interval stays under a second, even after adding the delay with which the
 * run writes its current positions.
 */
const REPEAT_MS = { following: 250, glimpsing: 800 };

function outlookView({ fen, score, depth, line }: LastSearch, variant: Variant): OutlookView {
  const position = parseFen(fen, variant);
  return {
    score: position.turn === "white" ? score : -score,
    depth: depth ?? null,
    line: makeLineText(position, legalPrefix(position, line)),
  };
}

function boardOf(game: LiveGame, names: readonly string[], variant: Variant): LiveBoard {
  const { pairing, number, fen, plies, record, last, sides, thinkingMs } = game;
  const { turn } = parseFen(fen, variant);
  const before = last && parseFen(last.fen, variant);
  const move = last && before?.find(last.move);
  return {
    pairing,
    number,
    fen,
    plies,
    record,
    variant,
    last: before && move ? { before: last.fen, move: moveView(before, move) } : null,
    sides: byColour((colour) => {
      const { seat, clockMs, outlook } = sides[colour];
      return {
        name: names[seat] ?? "?",
        clockMs:
          clockMs === null ? null : Math.max(0, clockMs - (colour === turn ? thinkingMs : 0)),
        outlook: outlook && outlookView(outlook, variant),
      };
    }),
  };
}

export function liveView(store: Store, { id, status, settings }: Run): LiveView {
  if (status !== "running" || !isPlayed(settings))
    return { boards: [], count: 0, repeatMs: REPEAT_MS.glimpsing };
  const { games, count, fleeting } = watch(store, id);
  const names = seatsOf(store, id).map(({ name }) => name);
  const boards = games.flatMap((game) => {
    try {
      return boardOf(game, names, settings.variant);
    } catch (error) {
      // A worker's game in progress has not been validated, so skip it if it is invalid.
      if (error instanceof InputError) return [];
      throw error;
    }
  });
  return { boards, count, repeatMs: fleeting ? REPEAT_MS.glimpsing : REPEAT_MS.following };
}
