// Lets the user set up a position by hand.

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { makeFen, parseFen } from "../../../notation/fen.js";
import { COLOUR_NAMES, COLOURS, type Colour } from "../../../rules/colour.js";
import { Position, type Piece } from "../../../rules/position.js";
import type { Square } from "../../../rules/squares.js";
import { VARIANTS, type Variant } from "../../../rules/variant.js";
import { InputError } from "../../../system/errors.js";
import { Disc, piecesOf, turnOf } from "../board/diagram.js";
import { SetupBoard } from "../board/setup-board.js";
import { isRecord, keep, recall } from "../browser/storage.js";
import { Choice } from "../fields.js";
import { Button, Card, ErrorMessage } from "../parts.js";

type Pieces = ReadonlyMap<Square, Piece>;

const KINDS: readonly Piece[] = COLOURS.flatMap((colour) =>
  [false, true].map((king) => ({ colour, king })),
);

function fenOf(pieces: Pieces, turn: Colour): string {
  const letter = (colour: Colour): string => COLOUR_NAMES[colour].charAt(0);
  const sorted = [...pieces].toSorted(([a], [b]) => a - b);
  const lists = COLOURS.map((side) => {
    const own = sorted.filter(([, { colour }]) => colour === side);
    return letter(side) + own.map(([square, { king }]) => `${king ? "K" : ""}${square}`).join();
  });
  return [letter(turn), ...lists].join(":");
}

/** Returns the position, or else the reason why it cannot be analysed. */
function checked(fen: string, variant: Variant): Position | string {
  try {
    const position = parseFen(fen, variant);
    const absent = COLOURS.find((colour) => position[colour] === 0);
    return absent === undefined ? position : `${absent} has no pieces`;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The user typed no FEN, so the message need not quote one, nor say how to write it.
    return error.message
      .replace(/^bad FEN ".*": /, "")
      .replace(/; a king is .*/, ", where it would be a king");
  }
}

interface VariantProps {
  readonly label: string;
  readonly value: Variant;
  readonly onChange: (variant: Variant) => void;
}

export function VariantChoice({ label, value, onChange }: VariantProps): VNode {
  const choose = (name: string): void => onChange(VARIANTS.find((each) => each === name) ?? value);
  return <Choice label={label} value={value} options={VARIANTS} onChange={choose} />;
}

const DRAFT_KEY = "damarena.analysis.draft";

/** A position that is being set up. It need not be legal. */
export interface Draft {
  readonly fen: string;
  readonly variant: Variant;
}

function isDraft(value: unknown): value is Draft {
  return (
    isRecord(value) &&
    typeof value.fen === "string" &&
    VARIANTS.some((name) => name === value.variant)
  );
}

/** The set-up that a reload has interrupted, if any. */
export function storedDraft(): Draft | undefined {
  return recall("sessionStorage", DRAFT_KEY, isDraft);
}

interface SetUpProps {
  readonly from: Draft;
  readonly flipped: boolean;
  readonly onDone: (position: Position) => void;
  readonly onCancel: () => void;
}

export function SetUp({ from, flipped, onDone, onCancel }: SetUpProps): VNode {
  const [pieces, setPieces] = useState<Pieces>(() => piecesOf(from.fen));
  const [turn, setTurn] = useState(turnOf(from.fen));
  const [variant, setVariant] = useState(from.variant);
  const [tool, setTool] = useState(KINDS[0]);
  const fen = fenOf(pieces, turn);
  const position = checked(fen, variant);
  useLayoutEffect(() => {
    keep("sessionStorage", DRAFT_KEY, { fen, variant });
    return () => void keep("sessionStorage", DRAFT_KEY, null);
  }, [fen, variant]);

  const put = (...changes: (readonly [Square | undefined, Piece | undefined])[]): void =>
    setPieces((before) => {
      const after = new Map(before);
      for (const [square, piece] of changes) {
        if (square === undefined) continue;
        if (piece === undefined) after.delete(square);
        else after.set(square, piece);
      }
      return after;
    });
  function press(square: Square): void {
    const there = pieces.get(square);
    put([square, there?.colour === tool?.colour && there?.king === tool?.king ? undefined : tool]);
  }
  function restart(rules: Variant): void {
    setPieces(piecesOf(makeFen(Position.start(rules))));
    setTurn("white");
  }
  function changeVariant(rules: Variant): void {
    if (fen === makeFen(Position.start(variant))) restart(rules);
    setVariant(rules);
  }

  return (
    <div class="table-top">
      <SetupBoard
        fen={fen}
        flipped={flipped}
        onPress={press}
        onDrag={(start, end) => put([start, undefined], [end, pieces.get(start)])}
      />
      <Card>
        <div class="palette" role="group" aria-label="Piece to place">
          {KINDS.map((kind) => (
            <button
              aria-label={`${COLOUR_NAMES[kind.colour]} ${kind.king ? "king" : "man"}`}
              aria-pressed={kind === tool}
              onClick={() => setTool(kind)}
            >
              <svg viewBox="0 0 1 1">
                <Disc piece={kind} at={[0, 0]} state="" />
              </svg>
            </button>
          ))}
          <button aria-pressed={tool === undefined} onClick={() => setTool(undefined)}>
            Remove
          </button>
        </div>
        <p class="caption">
          Press a square to place the piece, and again to remove it. Pieces can also be dragged.
        </p>
        <div class="fields">
          <Choice
            label="Side to move"
            value={turn}
            options={COLOURS}
            onChange={(name) => setTurn(name === "white" ? "white" : "black")}
          />
          <VariantChoice label="Variant" value={variant} onChange={changeVariant} />
        </div>
        <div class="row">
          <button onClick={() => setPieces(new Map())}>Empty the board</button>
          <button onClick={() => restart(variant)}>Start position</button>
        </div>
        <div class="row">
          <Button
            enabled={typeof position !== "string"}
            onClick={() => typeof position !== "string" && onDone(position)}
          >
            Analyse this position
          </Button>
          <button onClick={onCancel}>Cancel</button>
        </div>
        {typeof position === "string" && (
          <ErrorMessage error={`This position cannot be analysed: ${position}.`} />
        )}
      </Card>
    </div>
  );
}
