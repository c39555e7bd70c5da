import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { AnnotatedMove } from "../../replay/lines.js";
import { Unbroken } from "../unbroken.js";
import {
  clockAt,
  moveLabel,
  moveNumber,
  moverOf,
  searchAt,
  type Cursor,
  type ShownGame,
} from "./cursor.js";
import { clockText, judgementIn, whiteScoreText } from "./wording.js";

interface SheetProps {
  readonly game: ShownGame;
  readonly cursor: Cursor;
  readonly onPick: (cursor: Cursor) => void;
}

interface MoveProps extends SheetProps {
  readonly at: Cursor;
  readonly annotated: AnnotatedMove;
  /** `label` is shown before the move, and `children` after it. */
  readonly label?: string;
  readonly children?: ComponentChildren;
}

function Move({ game, cursor, onPick, at, annotated, label, children }: MoveProps): VNode {
  const { move, marks } = annotated;
  const book = at.line === 0 && at.ply <= game.openingPlies;
  return (
    <button
      tabIndex={-1}
      class={book ? "book" : judgementIn(marks)?.tone}
      aria-current={at.line === cursor.line && at.ply === cursor.ply ? "step" : undefined}
      onClick={() => onPick(at)}
    >
      {label !== undefined && <span class="number">{label}</span>}
      <span class="played">
        {move.text}
        {marks.map(({ symbol, meaning }) => (
          <abbr title={meaning}>{symbol}</abbr>
        ))}
      </span>
      {children}
    </button>
  );
}

function isAnnotated({ comment, variations }: AnnotatedMove): boolean {
  return comment !== "" || variations.length > 0;
}

function Comment({ text }: { text: string }): VNode | null {
  return text === "" ? null : (
    <span class="comment">
      <Unbroken text={text} />{" "}
    </span>
  );
}

function Annotations({ of, ...sheet }: SheetProps & { of: AnnotatedMove }): VNode {
  return (
    <>
      <Comment text={of.comment} />
      {of.variations.map((line) => (
        <Variation {...sheet} line={line} />
      ))}
    </>
  );
}

function Variation({ line, ...sheet }: SheetProps & { line: number }): VNode {
  const { game } = sheet;
  const { fork = 0, comment = "", moves = [] } = game.lines[line] ?? {};
  return (
    <div class="variation">
      <Comment text={comment} />
      {moves.map((annotated, index) => {
        const [ply, previous] = [fork + index + 1, moves[index - 1]];
        const numbered =
          previous === undefined || isAnnotated(previous) || moverOf(game, ply) === "white";
        const label = numbered ? moveLabel(game, ply) : undefined;
        return (
          <>
            <Move {...sheet} at={{ line, ply }} annotated={annotated} label={label} />{" "}
            <Annotations {...sheet} of={annotated} />
          </>
        );
      })}
    </div>
  );
}

/** Returns the text next to a move: its score, or its clock in a game without scores. */
function asideOf(game: ShownGame, ply: number): string {
  if (ply <= game.openingPlies) return "book";
  const [score, clock] = [searchAt(game, ply)?.score, clockAt(game, ply)];
  if (score !== undefined) return whiteScoreText(score);
  return clock === null || game.searches.length > 0 ? "" : clockText(clock);
}

/** Each row has one move by each player, unless an annotation comes between them. */
function* mainLine(sheet: SheetProps): Generator<VNode> {
  const { game } = sheet;
  const { comment = "", moves = [] } = game.lines[0] ?? {};
  if (comment !== "") yield <div class="annotation">{comment}</div>;
  let row: VNode[] = [];
  for (const [index, annotated] of moves.entries()) {
    const ply = index + 1;
    const black = moverOf(game, ply) === "black";
    if (black && row.length === 0) row.push(<span class="gap">…</span>);
    row.push(
      <Move {...sheet} at={{ line: 0, ply }} annotated={annotated}>
        <small class="clipped">{asideOf(game, ply)}</small>
      </Move>,
    );
    if (black || isAnnotated(annotated) || ply === moves.length) {
      yield (
        <div class="turn">
          <span class="number">{moveNumber(game, ply)}</span>
          {row}
        </div>
      );
      row = [];
    }
    if (isAnnotated(annotated))
      yield (
        <div class="annotation">
          <Annotations {...sheet} of={annotated} />
        </div>
      );
  }
}

/** `children` follow the last move. */
export function ScoreSheet({
  children,
  ...sheet
}: SheetProps & { children?: ComponentChildren }): VNode {
  const { game, cursor } = sheet;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const current = box.current?.querySelector<HTMLElement>("[aria-current]");
    // Scroll the move above the centre, to leave room for its comments below it.
    const above = Math.max(0, (box.current?.clientHeight ?? 0) / 2 - 50);
    box.current?.scrollTo({ top: (current?.offsetTop ?? 0) - above });
  }, [game, cursor.line, cursor.ply]);
  return (
    <div class="sheet" ref={box} role="group" aria-label="Moves">
      {[...mainLine(sheet)]}
      {children}
    </div>
  );
}
