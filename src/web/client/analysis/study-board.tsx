// The board of the Analysis page, with the engine, the moves and the tools that edit them.

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { parseMoveText } from "../../../notation/move-text.js";
import { tagValue } from "../../../notation/pdn-tags.js";
import { COLOUR_NAMES } from "../../../rules/colour.js";
import type { Move } from "../../../rules/move.js";
import { InputError } from "../../../system/errors.js";
import { boardView } from "../../board-view.js";
import { useStateOf } from "../api.js";
import { Board } from "../board/board.js";
import { plyAfter, Steps, type Step } from "../board/steps.js";
import { amendQuery, isTyping, useKeys } from "../browser.js";
import { useShared } from "../browser/storage.js";
import { ErrorMessage } from "../parts.js";
import { moveAt, moveLabel, nextAlternative, outOf, type Cursor } from "../replay/cursor.js";
import { Judgement } from "../replay/judgement.js";
import { ScoreSheet } from "../replay/score-sheet.js";
import { arrowsOf, EndgameMoves, EnginePanel, isEngineSettings, ScoreBar } from "./engine-panel.js";
import { Comments, TreeButtons } from "./move-tools.js";
import { ReviewCard } from "./review.js";
import { useThinking } from "./thinking.js";
import { cursorOf, pathOf, viewOf, type TreeView } from "./tree-view.js";
import { gameAlong, mainLineOf, nodeAt, nodesAlong, play, remove } from "./tree.js";
import type { Workbench } from "./work.js";

const USUAL_ENGINE = { on: true, lines: 3 };

function useUndoKeys({ undo, redo }: Workbench): void {
  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (isTyping(event) || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y"))
        return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? redo : undo)?.();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

export function StudyBoard({ bench, flipped }: { bench: Workbench; flipped: boolean }): VNode {
  const { now, show } = bench;
  const place = now();
  const { tree, path, analysis } = place;
  const view = viewOf(tree);
  const cursor = cursorOf(view, path);
  const nodes = nodesAlong(place);
  const key = [tree.position.variant, tree.fen, ...nodes.map(({ move }) => move.text)].join(" ");
  const game = useMemo(() => gameAlong(tree, nodes), [key]);
  const board = useMemo(() => boardView(game), [game]);
  const [error, setError] = useStateOf<string>(key);
  const [settings, changeSettings] = useShared("damarena.engine", USUAL_ENGINE, isEngineSettings);
  // Opening another analysis ends the review of this one.
  const [reviewed, setReviewed] = useState<object | undefined>(undefined);
  const reviewing = reviewed === analysis;
  useEffect(() => () => setReviewed(undefined), [analysis]);
  const thinking = useThinking(game, key, { ...settings, paused: reviewing });

  function playMoves(movesOf: () => readonly Move[]): void {
    try {
      show(play(now(), movesOf()));
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      setError(cause.message);
    }
  }
  const playLine = (moves: readonly Move[]): void => playMoves(() => moves);

  function step(kind: Step): void {
    const from = now();
    const line = [...from.path, ...mainLineOf(nodeAt(from)).map(() => 0)];
    show({ ...from, path: line.slice(0, plyAfter(kind, from.path.length, line.length)) });
  }
  function jump(to: (lines: TreeView, from: Cursor) => Cursor | undefined): void {
    const from = now();
    const lines = viewOf(from.tree);
    const target = to(lines, cursorOf(lines, from.path));
    if (target !== undefined) show({ ...from, path: pathOf(lines, target) });
  }
  const branches = { ArrowDown: () => jump(nextAlternative), ArrowUp: () => jump(outOf) };
  useKeys({
    ...(view.lines.length > 1 ? branches : {}),
    L: () => changeSettings((stored) => ({ ...stored, on: !stored.on })),
    Delete: () => now().path.length > 0 && show(remove(now())),
  });
  useUndoKeys(bench);

  const result = tagValue(tree.tags, "Result") ?? "*";
  // The engine causes many renders, which a long game's sheet and graph must not slow down.
  const sheet = useMemo(
    () => (
      <ScoreSheet game={view} cursor={cursor} onPick={(picked) => jump(() => picked)}>
        {view.plies === 0 ? (
          <div class="annotation muted">
            {COLOUR_NAMES[tree.position.turn]} to move. Play the moves of both sides, or open a
            game.
          </div>
        ) : (
          result !== "*" && (
            <div class="finish">
              <strong>{result}</strong>
            </div>
          )
        )}
      </ScoreSheet>
    ),
    [view, key, cursor.line, analysis],
  );
  const last = moveAt(view, cursor);
  const engine = { game, thinking, onPlay: playLine };
  return (
    <div class="table-top study">
      <Board
        view={board}
        flipped={flipped}
        arrows={arrowsOf(game.position, thinking)}
        onMove={(text) => playMoves(() => [parseMoveText(nodeAt(now()).position, text)])}
      >
        {settings.on && (
          <ScoreBar position={game.position} best={thinking.best} flipped={flipped} />
        )}
        {last !== undefined && <Judgement of={last} flipped={flipped} />}
      </Board>
      <div class="card panel">
        <EnginePanel
          {...engine}
          outcome={board.outcome}
          settings={settings}
          onChange={(change) => changeSettings((stored) => ({ ...stored, ...change }))}
        />
        {sheet}
        <ErrorMessage error={error} urgent />
        <TreeButtons bench={bench} />
        <Steps onStep={step} onFlip={() => amendQuery({ flipped: flipped ? null : 1 })} />
      </div>
      <div>
        <EndgameMoves {...engine} />
        <ReviewCard
          bench={bench}
          running={reviewing}
          setRunning={(running) => setReviewed(running ? analysis : undefined)}
        />
      </div>
      <Comments bench={bench} />
      <p class="spoken" aria-live="polite">
        {last !== undefined && `${moveLabel(view, path.length)} ${last.move.text}`}
      </p>
    </div>
  );
}
