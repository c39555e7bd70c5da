// Shows what the engine thinks: the score, its bar, the arrows and the lines.

import type { VNode } from "preact";
import { pliesToEnd } from "../../../engines/engine.js";
import { LIMITS } from "../../../input/limits.js";
import { makeLineText, makeMoveText } from "../../../notation/move-text.js";
import { firstPlyOf } from "../../../notation/pdn-writer.js";
import { distanceText } from "../../../results/wording/score.js";
import { COLOUR_NAMES } from "../../../rules/colour.js";
import type { Game } from "../../../rules/game.js";
import type { Move } from "../../../rules/move.js";
import type { Position } from "../../../rules/position.js";
import { moveView, type BoardView } from "../../board-view.js";
import type { Arrow } from "../board/diagram.js";
import { isRecord } from "../browser/storage.js";
import { Card, Progress } from "../parts.js";
import { scoreHeight } from "../replay/graph.js";
import { whiteScoreText } from "../replay/wording.js";
import type { RatedLine, Thinking } from "./thinking.js";

export interface EngineSettings {
  readonly on: boolean;
  readonly lines: number;
}

const LINE_COUNTS = [1, 2, 3, 4, 5, 8, 16, 32, LIMITS.analysisLines];
const SHOWN_PLIES = 16;
const MAX_ARROWS = 5;
/** A move gets no arrow if it lowers the score bar by more than this share of its height. */
const ARROW_RANGE = 0.15;

export function isEngineSettings(value: unknown): value is EngineSettings {
  return (
    isRecord(value) && typeof value.on === "boolean" && LINE_COUNTS.some((n) => n === value.lines)
  );
}

function forWhite({ turn }: Position, score: number): number {
  return turn === "white" ? score : -score;
}

function scoreText(position: Position, { score, exact }: RatedLine): string {
  return exact === true && score === 0 ? "Draw" : whiteScoreText(forWhite(position, score));
}

export function arrowsOf(position: Position, { lines }: Thinking): Arrow[] {
  const top = scoreHeight(lines[0]?.score ?? 0);
  return lines.slice(0, MAX_ARROWS).flatMap(({ score, line: [move] }, index) => {
    const closeness = 1 - (top - scoreHeight(score)) / ARROW_RANGE;
    if (move === undefined || closeness <= 0) return [];
    return { move: moveView(position, move), weight: index === 0 ? 1 : 0.5 * closeness };
  });
}

interface ScoreBarProps {
  readonly position: Position;
  readonly best: RatedLine | undefined;
  readonly flipped: boolean;
}

/** It is drawn beside the board, in the board's own units. White's share starts at White's edge. */
export function ScoreBar({ position, best, flipped }: ScoreBarProps): VNode {
  const score = forWhite(position, best?.score ?? 0);
  const share = pliesToEnd(score) === undefined ? scoreHeight(score) : Number(score > 0);
  return (
    <g
      class={`score-bar ${best === undefined ? "unknown" : ""}`}
      role="meter"
      aria-label="Score for White"
      aria-valuenow={Math.round(100 * share)}
      aria-valuetext={best === undefined ? "unknown" : scoreText(position, best)}
      transform={flipped ? "translate(10.1 0)" : "translate(10.1 10) scale(1 -1)"}
    >
      <rect class="black" width="0.28" height="10" />
      <rect class="white" width="0.28" height="10" style={{ transform: `scaleY(${share})` }} />
      <path d="M0 5h.28" />
      <rect class="frame" width="0.28" height="10" />
    </g>
  );
}

interface PanelProps {
  readonly game: Game;
  readonly thinking: Thinking;
  readonly onPlay: (moves: readonly Move[]) => void;
}

function Line({ game, rated, onPlay }: Omit<PanelProps, "thinking"> & { rated: RatedLine }): VNode {
  const { position, start, moves } = game;
  const line = rated.line.slice(0, SHOWN_PLIES);
  const firstPly = firstPlyOf(start.turn) + moves.length;
  return (
    <li>
      <strong>{scoreText(position, rated)}</strong>
      {makeLineText(position, line).map((text, index) => {
        const ply = firstPly + index;
        const label = `${Math.floor(ply / 2) + 1}${ply % 2 === 0 ? "." : "…"}`;
        return (
          <button tabIndex={index === 0 ? 0 : -1} onClick={() => onPlay(line.slice(0, index + 1))}>
            {(ply % 2 === 0 || index === 0) && <span class="number">{label}</span>}
            {text}
          </button>
        );
      })}
    </li>
  );
}

function stateText({ state, depth, best }: Thinking): string {
  if (best?.exact === true) return "exact result";
  const reached = depth === undefined ? "" : `depth ${depth}`;
  return {
    off: "off",
    failed: "stopped",
    starting: "starting…",
    thinking: reached,
    finished: reached,
    resting: reached === "" ? "resting" : `${reached}, resting`,
  }[state];
}

function outcomeText({ winner, words }: NonNullable<BoardView["outcome"]>): string {
  return `${winner === null ? "Draw" : `${COLOUR_NAMES[winner]} wins`}: ${words}.`;
}

interface EnginePanelProps extends PanelProps {
  readonly outcome: BoardView["outcome"];
  readonly settings: EngineSettings;
  readonly onChange: (change: Partial<EngineSettings>) => void;
}

export function EnginePanel(props: EnginePanelProps): VNode {
  const { game, thinking, outcome, settings, onChange, onPlay } = props;
  const { best, lines, state, requests } = thinking;
  return (
    <section class="engine" aria-label="Engine" data-state={state}>
      <header>
        <label title="Turn the engine on or off (L)">
          <input
            type="checkbox"
            role="switch"
            checked={settings.on}
            onChange={({ currentTarget }) => onChange({ on: currentTarget.checked })}
          />{" "}
          Engine
        </label>
        <strong class="score" title="For White, in men. A forced win is counted in moves.">
          {best !== undefined && outcome === null && scoreText(game.position, best)}
        </strong>
        <small class="clipped">{outcome === null && stateText(thinking)}</small>
        <select
          aria-label="Number of lines"
          value={settings.lines}
          onChange={({ currentTarget }) => onChange({ lines: Number(currentTarget.value) })}
        >
          {LINE_COUNTS.map((count) => (
            <option value={count}>{count === 1 ? "1 line" : `${count} lines`}</option>
          ))}
        </select>
      </header>
      <Progress of={requests} />
      {(settings.on || outcome !== null) && (
        // The height is fixed, so that nothing jumps while the lines of a new position arrive.
        <ol class="engine-lines" style={{ "--rows": Math.min(settings.lines, MAX_ARROWS) }}>
          {outcome !== null && <li role="status">{outcomeText(outcome)}</li>}
          {lines.map((rated) => (
            <Line game={game} rated={rated} onPlay={onPlay} />
          ))}
        </ol>
      )}
    </section>
  );
}

/** The exact result of every move in an endgame, for the side that makes it. */
export function EndgameMoves({ game: { position }, thinking, onPlay }: PanelProps): VNode | null {
  return thinking.exactMoves.length === 0 ? null : (
    <Card title={`Exact results of ${COLOUR_NAMES[position.turn]}'s moves`}>
      <div class="exact-moves">
        {thinking.exactMoves.flatMap(({ score, line: [move] }) => {
          const result = `${score > 0 ? "wins" : "loses"}${distanceText(score)}`;
          return (
            move && (
              <button onClick={() => onPlay([move])}>
                {makeMoveText(position, move)}{" "}
                <span class={["bad", "muted", "good"][Math.sign(score) + 1]}>
                  {score === 0 ? "draws" : result}
                </span>
              </button>
            )
          );
        })}
      </div>
    </Card>
  );
}
