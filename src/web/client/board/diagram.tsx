// Draws a position as SVG. Each square is one unit wide and one unit high.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Colour } from "../../../rules/colour.js";
import { columnOf, rowOf, type Square } from "../../../rules/squares.js";
import type { MoveView } from "../../board-view.js";

export const SQUARES = Array.from({ length: 50 }, (_, index) => index + 1);

const JUMP_MS = 260;

interface Piece {
  readonly colour: Colour;
  readonly king: boolean;
}

/** Reads the pieces from a FEN that lists every square, as the server writes it, with no ranges. */
export function piecesOf(fen: string): Map<Square, Piece> {
  const [, white = "", black = ""] = fen.split(":");
  const side = (list: string, colour: Colour): [Square, Piece][] =>
    [...list.matchAll(/(K?)(\d+)/g)].map(([, king, square]) => [
      Number(square),
      { colour, king: king === "K" },
    ]);
  return new Map([...side(white, "white"), ...side(black, "black")]);
}

export function turnOf(fen: string): Colour {
  return /^\W*B/i.test(fen) ? "black" : "white";
}

export function describeSquare(fen: string, square: Square): string {
  const piece = piecesOf(fen).get(square);
  return piece === undefined
    ? `${square}`
    : `${square}, ${piece.colour} ${piece.king ? "king" : "man"}`;
}

export type Point = readonly [x: number, y: number];

export function cornerOf(square: Square, flipped: boolean): Point {
  const seen = flipped ? 51 - square : square;
  return [columnOf(seen), rowOf(seen)];
}

function centreOf(square: Square, flipped: boolean): Point {
  const [x, y] = cornerOf(square, flipped);
  return [x + 0.5, y + 0.5];
}

export function Disc({ piece, at, state }: { piece: Piece; at: Point; state: string }): VNode {
  const [x, y] = at;
  return (
    <g
      class={`piece ${piece.colour} ${state}`}
      style={{ transform: `translate(${x + 0.5}px, ${y + 0.5}px)` }}
    >
      <circle class="side" r="0.37" cy="0.05" />
      <circle class="face" r="0.37" cy="-0.01" />
      {piece.king ? (
        <path class="crown" d="M-.19 .12l-.04-.25 .13.1 .1-.18 .1.18 .13-.1-.04.25z" />
      ) : (
        <circle class="ring" r="0.23" cy="-0.01" />
      )}
    </g>
  );
}

function Trail({ move, flipped, kind }: { move: MoveView; flipped: boolean; kind: string }): VNode {
  const centre = (square: Square): Point => centreOf(square, flipped);
  return (
    <g class={`trail ${kind}`}>
      <polyline
        points={[move.from, ...move.route].map((square) => centre(square).join()).join(" ")}
      />
      {move.route.map((square) => (
        <circle cx={centre(square)[0]} cy={centre(square)[1]} r="0.1" />
      ))}
      {move.captures.map((square) => (
        <path class="taken" d={`M${centre(square).join()}m-.15-.15l.3.3m0-.3l-.3.3`} />
      ))}
    </g>
  );
}

export interface Arrow {
  readonly move: MoveView;
  /** From 0 to 1. An arrow with more weight is thicker and more opaque. */
  readonly weight: number;
}

/** Draws an arrow through every square on which the piece lands. */
function ArrowShape({ move, weight, flipped }: Arrow & { flipped: boolean }): VNode {
  const points = [move.from, ...move.route].map((square) => centreOf(square, flipped));
  const [[fromX, fromY] = [0, 0], [x, y] = [0, 0]] = points.slice(-2);
  const angle = Math.atan2(y - fromY, x - fromX);
  const width = 0.07 + 0.11 * weight;
  const head = 0.16 + 1.6 * width;
  const neck = [x - head * Math.cos(angle), y - head * Math.sin(angle)];
  return (
    <g class="arrow" data-move={move.text} opacity={0.4 + 0.45 * weight}>
      <polyline points={[...points.slice(0, -1), neck].join(" ")} stroke-width={width} />
      <polygon
        points={`0,0 ${-head},${0.6 * head} ${-head},${-0.6 * head}`}
        transform={`translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`}
      />
    </g>
  );
}

/** A piece that the user is dragging. */
export interface Lifted {
  readonly square: Square;
  readonly at: Point;
}

interface LastMove {
  readonly move: MoveView;
  /** The FEN of the position before the move. */
  readonly before: string;
  readonly animated: boolean;
}

/** How many jumps of the last move have been animated, or `undefined` after the animation. */
function useJumps(last: LastMove | undefined, fen: string): number | undefined {
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const total = last?.animated === true && !calm ? last.move.route.length : -1;
  const [shown, setShown] = useState({ fen, jumps: Infinity });
  const jumps = shown.fen === fen ? shown.jumps : 0;
  useEffect(() => {
    if (jumps > total && shown.fen === fen) return undefined;
    const timer = setTimeout(
      () => setShown({ fen, jumps: total < 0 ? Infinity : jumps + 1 }),
      jumps === 0 ? 20 : JUMP_MS,
    );
    return () => clearTimeout(timer);
  }, [fen, jumps]);
  return jumps <= total ? jumps : undefined;
}

interface DiagramProps {
  readonly fen: string;
  readonly flipped?: boolean;
  readonly last?: LastMove;
  /** Moves to draw over the pieces, with their landing squares and the pieces that they capture. */
  readonly suggested?: readonly MoveView[];
  readonly arrows?: readonly Arrow[];
  readonly lifted?: Lifted;
  /** Marks to draw on the squares, under the pieces. */
  readonly marks?: ComponentChildren;
  readonly children?: ComponentChildren;
}

export function Diagram(props: DiagramProps): VNode {
  const { fen, flipped = false, last, suggested, arrows = [], lifted, marks, children } = props;
  const jumps = useJumps(last, fen);
  const moving = jumps === undefined || lifted !== undefined ? undefined : last;
  const pieces = piecesOf(moving?.before ?? fen);
  const carried = moving?.move.from ?? lifted?.square;
  const carriedPiece = pieces.get(carried ?? 0);
  const stop = moving && [moving.move.from, ...moving.move.route][jumps ?? 0];

  return (
    <svg
      class="board"
      viewBox="0 0 10 10"
      role="group"
      aria-label={`Board, ${turnOf(fen)} to move`}
      data-fen={fen}
    >
      <rect class="light" width="10" height="10" />
      {SQUARES.map((square) => {
        const [x, y] = cornerOf(square, flipped);
        const touched = square === last?.move.from || square === last?.move.to;
        return <rect class={touched ? "dark touched" : "dark"} x={x} y={y} width="1" height="1" />;
      })}
      {marks}
      {last !== undefined && last.move.captures.length > 0 && (
        <Trail move={last.move} flipped={flipped} kind="played" />
      )}
      {[...pieces].map(([square, piece]) =>
        square === carried ? null : (
          <Disc
            key={square}
            piece={piece}
            at={cornerOf(square, flipped)}
            state={moving?.move.captures.includes(square) === true ? "doomed" : ""}
          />
        ),
      )}
      {SQUARES.map((square) => {
        const [x, y] = cornerOf(square, flipped);
        return (
          <text aria-hidden="true" x={x + 0.03} y={y + 0.19}>
            {square}
          </text>
        );
      })}
      {arrows
        .toSorted((a, b) => a.weight - b.weight)
        .map((arrow) => (
          <ArrowShape {...arrow} flipped={flipped} />
        ))}
      {carriedPiece !== undefined && (
        <Disc
          key={`carried ${fen}`}
          piece={carriedPiece}
          at={stop === undefined ? (lifted?.at ?? [0, 0]) : cornerOf(stop, flipped)}
          state={stop === undefined ? "" : "moving"}
        />
      )}
      {suggested?.map((move) => (
        <Trail move={move} flipped={flipped} kind="suggested" />
      ))}
      {children}
    </svg>
  );
}
