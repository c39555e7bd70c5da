import type { VNode } from "preact";
import type { Variant } from "../../rules/variant.js";
import { boardView, gameOf, type MoveView } from "../board-view.js";
import { AnalysisLink } from "./analysis/link.js";
import { useLoaded } from "./api.js";
import { linkTo, useTitle } from "./browser.js";
import { Diagram, SQUARES } from "./board/diagram.js";
import { loadRules } from "./engine/with-rules.js";
import { Card, Progress } from "./parts.js";
import { Unbroken } from "./unbroken.js";

interface Rule {
  readonly title: string;
  readonly text: string;
  /** The diagram's position. Its legal moves are drawn on the diagram. */
  readonly fen: string;
  readonly variant?: Variant;
}

const RULES: readonly Rule[] = [
  {
    title: "Moving",
    fen: `W:W${SQUARES.slice(30).join()}:B${SQUARES.slice(0, 20).join()}`,
    text: "Play is on the dark squares, and White begins. A man steps one square diagonally forward.",
  },
  {
    title: "Capturing",
    fen: "W:W28:B5,22,33",
    text: "A man jumps an enemy piece next to it, forward or backward, onto the empty square behind. If you can capture, you must.",
  },
  {
    title: "The longest capture",
    fen: "W:W38,40:B5,12,22,32,34",
    text: "A piece jumps on for as long as it can, and you must choose a capture that takes the most pieces. They leave the board only afterwards, and none is jumped twice.",
  },
  {
    title: "Kings",
    fen: "W:WK37:B6,19,35",
    text: "A man that ends its move on the far row becomes a king. A king flies along the diagonals, captures at any distance, and lands on any empty square behind its victim.",
  },
];

const VARIANTS: readonly Rule[] = [
  {
    title: "King priority",
    variant: "king-priority",
    fen: "W:W28:B5,22,K23",
    text: "Among the longest captures you must choose one that takes the most kings.",
  },
  {
    title: "Killer",
    variant: "killer",
    fen: "W:WK46:B6,K28",
    text: "A king whose last victim is a king must stop directly behind it. Two kings can then beat one, so the 16- and 5-move rules do not apply.",
  },
  {
    title: "Breakthrough",
    variant: "breakthrough",
    fen: "W:W8:B16,37",
    text: "The first player to make a king wins. There are no draws.",
  },
  {
    title: "Losing",
    variant: "losing",
    fen: "W:W33:B17,22",
    text: "The moves are the same, but you win by having no move left. Only a repetition draws.",
  },
  {
    title: "Frisian",
    variant: "frisian",
    fen: "W:W28:B5,18,27",
    text: "Pieces also capture along rows and columns. You must take the greatest value, a king being worth just under two men, and with a king if you can. While you have men, one king may make only three quiet moves in a row. Two kings against one get 7 moves, and one against one gets 2. A repetition is no draw.",
  },
  {
    title: "Frysk!",
    variant: "frysk",
    fen: "W:W46,47,48,49,50:B1,2,3,4,5",
    text: "Frisian, from five men each.",
  },
];

/** The legal moves of each diagram. The pieces are drawn even if the rules cannot be loaded. */
async function legalMoves(): Promise<Map<Rule, readonly MoveView[]>> {
  await loadRules();
  const entries = [...RULES, ...VARIANTS].map((rule) => {
    const { fen, variant = "international" } = rule;
    return [rule, boardView(gameOf({ variant, fen, moves: [] })).legal] as const;
  });
  return new Map(entries);
}

export function RulesPage(): VNode {
  useTitle("Rules");
  const moves = useLoaded("rules", legalMoves);
  const card = (rule: Rule): VNode => (
    <Card title={rule.title}>
      <Diagram fen={rule.fen} suggested={moves.data?.get(rule)} />
      <p>
        <Unbroken text={rule.text} />
      </p>
      <div class="row">
        <AnalysisLink fen={rule.fen} variant={rule.variant} />
      </div>
    </Card>
  );
  return (
    <>
      <h1>The rules of International draughts</h1>
      <p class="muted">
        Each diagram shows White's legal moves. A move is written by its squares: 32-28, or 28x17
        for a capture.
      </p>
      <Progress of={[moves]} />
      <div class="gallery">{RULES.map(card)}</div>
      <Card title="Winning and drawing">
        <p>
          You win when your opponent cannot move, through having no pieces or through being blocked.
          The game is drawn
        </p>
        <ul>
          <li>when a position occurs for the third time;</li>
          <li>after 25 moves each in which only kings move and nothing is captured;</li>
          <li>after 16 moves each of three pieces, one a king, against a lone king;</li>
          <li>after 5 moves each of one or two pieces, one a king, against a lone king.</li>
        </ul>
        <p>
          <a href={linkTo(["play"])}>Try a game</a>
        </p>
      </Card>
      <h1>Variants</h1>
      <div class="gallery">{VARIANTS.map(card)}</div>
    </>
  );
}
