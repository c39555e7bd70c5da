// Runs the engine on the position that is shown, and looks up its exact result.

import { useEffect, useMemo, useState } from "preact/hooks";
import { backedUp } from "../../../analysis/review/judge-game.js";
import { WIN } from "../../../engines/engine.js";
import type { Game } from "../../../rules/game.js";
import type { ScoredLine } from "../../../rules/kernel.js";
import { sameMove, type Move } from "../../../rules/move.js";
import { useLoaded, useStateOf, type Request } from "../api.js";
import { analyse, solveEndgame } from "../engine/engine.js";

/** Scores are for the side to move. An exact score is a forced win or loss, or 0 for a draw. */
export interface RatedLine extends ScoredLine {
  readonly exact?: boolean;
}

/** The result by the rules or the endgame tables, if they know it. */
export async function exactLine(game: Game, signal: AbortSignal): Promise<RatedLine | undefined> {
  const winner = game.outcome()?.winner;
  if (winner === null) return { score: 0, line: [], exact: true };
  if (winner !== undefined)
    return { score: winner === game.position.turn ? WIN : -WIN, line: [], exact: true };
  const solution = await solveEndgame(game, signal);
  if (solution === undefined || solution.result === "unknown") return undefined;
  const { result, line } = solution;
  return { score: { win: 1, draw: 0, loss: -1 }[result] * (WIN - line.length), line, exact: true };
}

async function exactMove(game: Game, move: Move, signal: AbortSignal): Promise<RatedLine[]> {
  const reply = await exactLine(game.after(move), signal);
  if (reply === undefined) return [];
  const { score, line } = reply;
  return [{ score: backedUp(score), line: [move, ...line], exact: true }];
}

interface Endgame extends RatedLine {
  /** The moves whose result is known, the best first. */
  readonly moves: readonly RatedLine[];
}

async function endgameOf(game: Game, signal: AbortSignal): Promise<Endgame | undefined> {
  const known = await exactLine(game, signal);
  if (known === undefined || game.outcome() !== null) return known && { ...known, moves: [] };
  const legal = game.position.legalMoves();
  const moves = await Promise.all(legal.map((move) => exactMove(game, move, signal)));
  return { ...known, moves: moves.flat().toSorted((a, b) => b.score - a.score) };
}

function useVisible(): boolean {
  const [visible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const follow = (): void => setVisible(!document.hidden);
    document.addEventListener("visibilitychange", follow);
    return () => document.removeEventListener("visibilitychange", follow);
  }, []);
  return visible;
}

interface Searched {
  readonly depth: number;
  readonly lines: readonly ScoredLine[];
}

export interface Thinking {
  readonly state: "off" | "resting" | "starting" | "thinking" | "finished" | "failed";
  /** The position's score for the side to move. */
  readonly best: RatedLine | undefined;
  readonly depth: number | undefined;
  readonly lines: readonly RatedLine[];
  /** Every move of a solved endgame. */
  readonly exactMoves: readonly RatedLine[];
  readonly requests: readonly Request[];
}

/** The tables outrank the search: they choose the lines, and the search only orders equal moves. */
function withExact(found: readonly ScoredLine[], exact: readonly RatedLine[]): RatedLine[] {
  const rankOf = ({ line: [move] }: ScoredLine): number => {
    const index = found.findIndex(({ line: [first] }) => move && first && sameMove(first, move));
    return index < 0 ? found.length : index;
  };
  return exact.toSorted((a, b) => b.score - a.score || rankOf(a) - rankOf(b));
}

interface Wanted {
  readonly on: boolean;
  readonly lines: number;
  /** Leaves the engine free for other work. */
  readonly paused: boolean;
}

/** `key` identifies the game. */
export function useThinking(game: Game, key: string, { on, lines, paused }: Wanted): Thinking {
  const resting = !useVisible() || paused;
  const isOver = useMemo(() => game.outcome() !== null, [game]);
  const [searched, setSearched] = useStateOf<Searched>([key, lines, on]);
  const lookUp = useLoaded(key, on ? (left) => endgameOf(game, left) : undefined);
  const endgame = lookUp.fresh ? lookUp.data : undefined;
  // Once the tables have answered, a deeper search would only drain the battery.
  const isSettled = isOver || (endgame !== undefined && searched !== undefined);
  const searching = on && !resting && !isSettled;
  const search = useLoaded(
    [key, lines],
    searching
      ? async (left) => {
          // After a rest the search starts again, and the deeper result stays until it is passed.
          const show = (found: Searched): void => {
            if (!left.aborted && found.depth >= (searched?.depth ?? 0)) setSearched(found);
          };
          show(await analyse(game, { lines, onDepth: show }, left));
        }
      : undefined,
  );

  const found = searched?.lines ?? [];
  const exactMoves = withExact(found, endgame?.moves ?? []);
  const stateOf = (): Thinking["state"] => {
    if (!on) return "off";
    if (search.error !== undefined) return "failed";
    if (isSettled || search.fresh) return "finished";
    if (resting) return "resting";
    return searched === undefined ? "starting" : "thinking";
  };
  return {
    state: stateOf(),
    best: endgame ?? found[0],
    depth: searched?.depth,
    lines: exactMoves.length > 0 ? exactMoves.slice(0, lines) : found,
    exactMoves,
    requests: [search, lookUp].map(({ error, retry }) => ({ error, retry })),
  };
}
