// Reviews the main line, as the `review` command does, and shows the graph of its scores.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { judgeGame } from "../../../analysis/review/judge-game.js";
import type { NamedReview } from "../../../analysis/review/notes.js";
import { scaledSearch } from "../../../analysis/score-scale.js";
import { whole } from "../../../results/wording/numbers.js";
import type { Game } from "../../../rules/game.js";
import { search, STRONGEST_ENGINE } from "../engine/engine.js";
import { Button, Card, ErrorMessage } from "../parts.js";
import { Graph } from "../replay/graph.js";
import { withReview } from "./annotations.js";
import { exactLine } from "./thinking.js";
import { viewOf } from "./tree-view.js";
import { gameAlong, mainLineOf } from "./tree.js";
import type { Workbench } from "./work.js";

const NODES = 100_000;

interface Searches {
  readonly done: number;
  readonly asked: number;
}

async function review(
  game: Game,
  onProgress: (searches: Searches) => void,
  signal: AbortSignal,
): Promise<NamedReview> {
  const searches = { done: 0, asked: 0 };
  const moves = await judgeGame(
    game,
    0,
    scaledSearch(async (position) => {
      searches.asked++;
      const found = await search(position, { nodes: NODES }, signal);
      const exact = await exactLine(position, signal);
      searches.done++;
      onProgress({ ...searches });
      return { ...found, ...exact };
    }),
  );
  return { name: STRONGEST_ENGINE, limit: `${whole(NODES)} nodes`, moves };
}

interface ReviewProps {
  readonly bench: Workbench;
  readonly running: boolean;
  readonly setRunning: (running: boolean) => void;
}

export function ReviewCard({ bench, running, setRunning }: ReviewProps): VNode {
  const { tree, path } = bench.now();
  const view = viewOf(tree);
  const [searches, setSearches] = useState<Searches | undefined>(undefined);
  const [error, setError] = useState<string | undefined>(undefined);
  useEffect(() => {
    if (!running) return undefined;
    const stop = new AbortController();
    const { signal } = stop;
    const game = gameAlong(tree, mainLineOf(tree));
    setSearches(undefined);
    setError(undefined);
    review(game, setSearches, signal)
      .then((result) => {
        signal.throwIfAborted();
        // The user may have stepped and edited meanwhile, so the review goes into the latest tree.
        const latest = bench.now();
        return bench.show({ ...latest, tree: withReview(latest.tree, game.moves, result) });
      })
      .catch((cause: Error) => signal.aborted || setError(`The review failed: ${cause.message}`))
      .finally(() => signal.aborted || setRunning(false));
    return () => stop.abort();
  }, [running]);

  const fork = path.findIndex(Boolean);
  const showPly = (ply: number): void => {
    const plies = Math.max(0, Math.min(ply, view.plies));
    bench.show({ tree: bench.now().tree, path: Array.from({ length: plies }, () => 0) });
  };
  return (
    <Card>
      <div class="review-row">
        <Button enabled={running || view.plies > 0} onClick={() => setRunning(!running)}>
          {running ? "Stop the review" : "Review the game"}
        </Button>
        {running ? (
          <progress aria-label="Review" value={searches?.done ?? 0} max={searches?.asked ?? 1} />
        ) : (
          <span class="muted">Marks the mistakes of the main line.</span>
        )}
      </div>
      <ErrorMessage error={error} />
      <Graph game={view} ply={fork < 0 ? path.length : fork} onPick={showPly} />
    </Card>
  );
}
