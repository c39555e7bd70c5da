import type { VNode } from "preact";
import type { Exploration, ResultCounts } from "../../../analysis/explorer.js";
import { percent, whole } from "../../../results/wording/numbers.js";
import { Table } from "../parts.js";

/** The minimum fraction of a bar that has room for a label. */
const MIN_LABELLED = 0.14;

function ResultBar({ whiteWins, draws, blackWins }: ResultCounts): VNode {
  const finished = whiteWins + draws + blackWins;
  const words = `White won ${whole(whiteWins)}, ${whole(draws)} drawn, Black won ${whole(blackWins)}`;
  if (finished === 0) return <span class="muted">no result</span>;
  return (
    <div class="result-bar" role="img" aria-label={words} title={words}>
      {Object.entries({ white: whiteWins, drawn: draws, black: blackWins }).map(([kind, games]) => (
        <span class={`by-${kind}`} style={{ width: `${(100 * games) / finished}%` }}>
          {games / finished >= MIN_LABELLED && `${Math.round((100 * games) / finished)}%`}
        </span>
      ))}
    </div>
  );
}

interface MoveTableProps {
  readonly exploration: Exploration;
  readonly onPlay: (move: string) => void;
  /** Called with the move under the mouse, or with `undefined` when the mouse leaves it. */
  readonly onPoint: (move: string | undefined) => void;
}

export function MoveTable({ exploration, onPlay, onPoint }: MoveTableProps): VNode {
  const rows = exploration.moves.map(({ move, ...counts }) => [
    <button
      onClick={() => onPlay(move)}
      onPointerEnter={({ pointerType }) => pointerType === "mouse" && onPoint(move)}
      onPointerLeave={() => onPoint(undefined)}
    >
      {move}
    </button>,
    whole(counts.games),
    percent(counts.games, exploration.games),
    <ResultBar {...counts} />,
  ]);
  const all = ["All", whole(exploration.games), "", <ResultBar {...exploration} />];
  return (
    <div class="explored">
      <Table
        rows={[["Move", "Games", "Share", "White / draw / Black"], ...rows, all]}
        align="lrRl"
      />
    </div>
  );
}
