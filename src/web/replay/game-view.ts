import { withReview } from "../../analysis/review/notes.js";
import { playersNamed } from "../../archive/game-filter.js";
import { withSearches } from "../../archive/imported-searches.js";
import { END_OF_OPENING } from "../../archive/own-comments.js";
import type { Limit } from "../../engines/limit.js";
import { describerFor, withEventTags, type ExportOptions } from "../../export/export-games.js";
import { Clock } from "../../game/clock.js";
import { unpackSearches, type Search } from "../../game/searches.js";
import { splitMoves } from "../../notation/move-text.js";
import type { Tag } from "../../notation/pdn-tags.js";
import type { Note } from "../../notation/pdn-writer.js";
import { whitePlays } from "../../results/tally.js";
import { byColour, type ByColour } from "../../rules/colour.js";
import type { Variant } from "../../rules/variant.js";
import { findGame, type GameKey, type StoredGame } from "../../store/games.js";
import { shownReview } from "../../store/reviews.js";
import type { Run } from "../../store/runs.js";
import { isPlayed } from "../../store/settings.js";
import type { Store } from "../../store/store.js";
import { boardView, gameOf, type BoardView } from "../board-view.js";
import { isOnePairing, lineOf, roundFinder, type GameLine } from "../game-views.js";
import { forfeitOf, type Forfeit } from "./forfeit.js";
import { linesOf, type Line } from "./lines.js";

export interface GameView extends GameLine, BoardView {
  readonly onePairing: boolean;
  readonly variant: Variant;
  readonly openingPlies: number;
  /** One search for each move after the opening. */
  readonly searches: readonly Search[];
  /** The mover's time left after each move since the opening. Empty for imported or untimed games. */
  readonly clocksMs: readonly (number | null)[];
  readonly tags: readonly Tag[];
  /** The annotations as in the PDN. The page shows `lines`, which has the same information. */
  readonly notes: readonly Note[];
  readonly lines: readonly Line[];
  /**
   * The review's score for White after each move, if there is a review. Its marks and comments are
   * in `lines`.
   */
  readonly reviewScores: readonly (number | null)[];
  readonly forfeit: Forfeit | null;
  /** The details of an adjudication or a forfeit. */
  readonly detail: string | null;
  readonly partner: GameKey | null;
}

function clocksOf(
  game: StoredGame,
  limits: ByColour<Limit>,
  searches: readonly Search[],
): (number | null)[] {
  const clocks = byColour((colour) => new Clock(limits[colour]));
  const left = searches.map(({ timeMs }, index) => {
    const clock = whitePlays(game, game.openingPlies + index) ? clocks.white : clocks.black;
    clock.press(timeMs);
    return clock.moveLimit.clock?.remainingMs ?? null;
  });
  return left.some((ms) => ms !== null) ? left : [];
}

function partnerOf(store: Store, { settings }: Run, game: StoredGame): GameKey | null {
  const { run, pairing, number } = game;
  const key = { run, pairing, number: number % 2 === 0 ? number + 1 : number - 1 };
  return isPlayed(settings) && findGame(store, key) !== undefined ? key : null;
}

export function gameView(
  store: Store,
  run: Run,
  game: StoredGame,
  event: Pick<ExportOptions, "event" | "site"> = {},
): GameView {
  const { names } = playersNamed(store, [run], undefined);
  const { variant, fen, detail, openingPlies, searches: packed } = withSearches(game);
  const moves = splitMoves(game.moves);
  const played = gameOf({ variant, fen, moves });
  const searches = packed === null ? [] : unpackSearches(packed);
  const { tags, notes, limits } = describerFor(store, run, names, {})(game);
  // In a game played by damarena, the only annotation says how the game ended. The page shows that
  // elsewhere.
  const annotations = isPlayed(run.settings)
    ? []
    : notes.filter(([, text]) => text !== END_OF_OPENING);
  const review = shownReview(store, game);
  return {
    ...lineOf(game, names, roundFinder(store, run)),
    ...boardView(played),
    onePairing: isOnePairing(run),
    variant,
    openingPlies,
    searches,
    clocksMs: limits === undefined ? [] : clocksOf(game, limits, searches),
    tags: withEventTags(tags, event),
    notes,
    lines: linesOf(
      played.start,
      moves,
      review === undefined ? annotations : withReview(game, annotations, review),
    ),
    reviewScores: (review?.moves ?? []).map(
      (judged, ply) => judged && (whitePlays(game, ply) ? judged.score : -judged.score),
    ),
    forfeit: forfeitOf(game, notes),
    detail,
    partner: partnerOf(store, run, game),
  };
}
