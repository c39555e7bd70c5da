// A player's panel next to the board: the name, and the score, depth and time of the last move.

import type { VNode } from "preact";
import { pliesToEnd } from "../../../engines/engine.js";
import { counted, duration } from "../../../results/wording/numbers.js";
import { COLOUR_NAMES, type Colour } from "../../../rules/colour.js";
import type { GameView } from "../../replay/game-view.js";
import { clockAt, moveAt, moverOf, searchAt } from "./cursor.js";
import { clockText, whiteScoreText } from "./wording.js";

/**
 * PDN comment commands, such as `[%depth 12]`, that are hidden if the move has search data, because
 * that data holds the same values.
 */
const SEARCH_COMMANDS = new Set(["eval", "depth", "nodes", "ms"]);

/**
 * Returns the depth, time and nodes of a move, and the `[%name value]` commands in its PDN comment.
 * A score in such a command is shown unchanged, because PDN does not define which side it is for.
 */
function figuresOf(game: GameView, ply: number): string[] {
  if (ply > 0 && ply <= game.openingPlies) return ["book move"];
  const search = searchAt(game, ply);
  const { spentMs = null, commands = [] } = moveAt(game, { line: 0, ply }) ?? {};
  const { depth, nodes, timeMs } = search ?? {};
  const ms = timeMs || spentMs;
  return [
    depth === undefined ? "" : `depth ${depth}`,
    ms === null || ms === 0 ? "" : duration(ms / 1000),
    nodes === undefined ? "" : counted(nodes, "node"),
    ...commands
      .filter(([name]) => search === undefined || !SEARCH_COMMANDS.has(name))
      .map((command) => command.join(" ").trim()),
  ].filter(Boolean);
}

/** A forced move often has no score, so fall back to the same player's previous score. */
function latestScore(game: GameView, ply: number): number | undefined {
  const search = searchAt(game, ply);
  return search && (search.score ?? latestScore(game, ply - 2));
}

interface PlayerProps {
  readonly game: GameView;
  readonly colour: Colour;
  /** The current ply in the main line. */
  readonly ply: number;
}

export function Player({ game, colour, ply }: PlayerProps): VNode {
  const last = moverOf(game, ply) === colour ? ply : ply - 1;
  const [score, clock] = [latestScore(game, last), clockAt(game, last)];
  const rating = game.tags.find(
    ([name]) => /^(White|Black)(Elo|Rating)$/.exec(name)?.[1] === COLOUR_NAMES[colour],
  )?.[1];
  const figures = figuresOf(game, last).join(" · ");
  return (
    <div class={`player ${colour} ${last === ply ? "" : "to-move"}`}>
      <span class="disc" role="img" aria-label={COLOUR_NAMES[colour]} />
      <strong class="clipped">
        {game[colour]} {/^[1-9]/.test(rating ?? "") && <small>{rating}</small>}
      </strong>
      <small class="figures clipped" title={figures}>
        {figures}
      </small>
      {score !== undefined && (
        <span class="score">
          {whiteScoreText(score)} {pliesToEnd(score) === undefined && <small>for White</small>}
        </span>
      )}
      {clock !== null && <span class="clock">{clockText(clock)}</span>}
    </div>
  );
}
