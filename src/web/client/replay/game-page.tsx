import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { opposite } from "../../../rules/colour.js";
import type { ListPlace } from "../../game-views.js";
import type { FoundGameView } from "../../replay/found-game.js";
import type { GameView } from "../../replay/game-view.js";
import type { AnnotatedMove } from "../../replay/lines.js";
import type { SearchReply } from "../../search-service.js";
import { ask, useAction, useAnswer, useStateOf } from "../api.js";
import { cornerOf, Diagram, turnOf } from "../board/diagram.js";
import { plyAfter, Steps, type Step } from "../board/steps.js";
import {
  amendQuery,
  currentRoute,
  linkTo,
  queryOf,
  useKeys,
  useTitle,
  type Route,
} from "../browser.js";
import { filterIn } from "../games/filter.js";
import { Card, Facts, Loaded, Progress } from "../parts.js";
import { HAS_SERVER } from "../site.js";
import {
  cursorIn,
  moveAt,
  moveLabel,
  movesTo,
  nextAlternative,
  outOf,
  settled,
  type Cursor,
} from "./cursor.js";
import { Graph } from "./graph.js";
import { Heading } from "./heading.js";
import { Player } from "./players.js";
import { ScoreSheet } from "./score-sheet.js";
import { judgementIn, whiteScoreText } from "./wording.js";

const ANALYSED_PLIES = 10;

/** Draws a move's mark, such as ?!, on the corner of its destination square. */
function Judgement({ of, flipped }: { of: AnnotatedMove; flipped: boolean }): VNode | null {
  const mark = judgementIn(of.marks);
  if (mark === undefined) return null;
  const [x, y] = cornerOf(of.move.to, flipped);
  const at = `translate(${Math.min(x + 0.88, 9.74)} ${Math.max(y + 0.12, 0.26)})`;
  return (
    <g class={`judgement ${mark.tone}`} transform={at}>
      <circle r="0.25" />
      <text y="0.1">{mark.symbol}</text>
    </g>
  );
}

/** Returns the last ply at which the cursor's line is still the same as the main line. */
function mainPlyOf(game: GameView, cursor: Cursor): number {
  const replaced = outOf(game, cursor);
  return replaced === undefined
    ? cursor.ply
    : mainPlyOf(game, settled(game, { ...replaced, ply: replaced.ply - 1 }));
}

/** The ply to show first: the position in the filter, or else the end of a forfeited game. */
function firstPlyShown({ foundPly, forfeit, plies }: FoundGameView): number {
  if (foundPly !== undefined) return foundPly;
  return forfeit === null ? 0 : plies;
}

interface ReplayProps {
  readonly game: FoundGameView;
  readonly query: URLSearchParams;
  readonly place: ListPlace | undefined;
}

export function Replay({ game, query, place }: ReplayProps): VNode {
  const { variant, fens } = game;
  const filter = filterIn(query);
  const usualPly = firstPlyShown(game);
  const cursor = cursorIn(game, query, usualPly);
  const path = movesTo(game, cursor);
  const [start = ""] = fens;
  const [last, fen] = [path.at(-1), path.at(-1)?.fen ?? start];
  const flipped = query.has("flipped");
  const [animated, setAnimated] = useState(false);
  const [analysis, setAnalysis] = useStateOf<string>(cursor);
  const action = useAction(cursor);
  useTitle(`${game.white} – ${game.black}`);

  /**
   * Moves the cursor, which is kept in the URL so that every position has a link. The cursor is read
   * from the URL each time, because a second key press can arrive before the next render.
   */
  const go = (from: (now: Cursor) => Cursor | undefined): void => {
    const now = cursorIn(game, currentRoute().query, usualPly);
    const { line, ply } = settled(game, from(now) ?? now);
    if (line === now.line && ply === now.ply) return;
    setAnimated(ply === now.ply + 1);
    amendQuery({ ply, line: line === 0 ? null : line });
  };
  const step = (to: Step): void =>
    go(({ line, ply }) => ({ line, ply: plyAfter(to, ply, Infinity) }));
  const branches = {
    ArrowDown: () => go((now) => nextAlternative(game, now)),
    ArrowUp: () => go((now) => outOf(game, now)),
  };
  useKeys(game.lines.length > 1 ? branches : {});

  async function analyse(left: AbortSignal): Promise<void> {
    setAnalysis(undefined);
    const spec = { variant, fen: start, moves: path.map(({ move }) => move.text) };
    const { line, score = 0, depth } = await ask<SearchReply>("search", { game: spec });
    left.throwIfAborted();
    const forWhite = whiteScoreText(turnOf(fen) === "white" ? score : -score);
    setAnalysis(
      line.length === 0
        ? "The game is over."
        : `${forWhite} at depth ${depth}: ${moveLabel(game, cursor.ply + 1)} ${line.slice(0, ANALYSED_PLIES).join(" ")}`,
    );
  }

  const alternatives = (moveAt(game, { ...cursor, ply: cursor.ply + 1 })?.variations ?? []).flatMap(
    (line) => game.lines[line]?.moves[0]?.move ?? [],
  );
  const mainPly = mainPlyOf(game, cursor);
  const near = flipped ? "black" : "white";
  return (
    <>
      <div class="replay">
        <Heading game={game} filter={filter} place={place} />
        <div class="stage">
          <Diagram
            fen={fen}
            flipped={flipped}
            last={last && { move: last.move, before: path.at(-2)?.fen ?? start, animated }}
            suggested={alternatives}
          >
            {last !== undefined && <Judgement of={last} flipped={flipped} />}
          </Diagram>
          <div class="card panel">
            <Player game={game} colour={opposite(near)} ply={mainPly} />
            <ScoreSheet game={game} cursor={cursor} onPick={(picked) => go(() => picked)} />
            <div class="analysis">
              <div aria-live="polite">{analysis !== undefined && <p>{analysis}</p>}</div>
              <Progress of={[action]} />
            </div>
            <Player game={game} colour={near} ply={mainPly} />
            <Graph game={game} ply={mainPly} onPick={(ply) => go(() => ({ line: 0, ply }))} />
            <Steps onStep={step} onFlip={() => amendQuery({ flipped: flipped ? null : 1 })}>
              {HAS_SERVER && (
                <button onClick={() => action.run("Thinking…", analyse)}>Analyse</button>
              )}
            </Steps>
          </div>
        </div>
      </div>
      <p class="spoken" aria-live="polite">
        {last !== undefined &&
          `${moveLabel(game, cursor.ply)} ${last.move.text} ${last.marks.map(({ meaning }) => meaning).join(", ")}`}
      </p>
      <Card title="This position">
        <code>{fen}</code>
        {HAS_SERVER && (
          <div class="row">
            <a class="button" href={linkTo(["play"], { fen, variant })}>
              Play from here
            </a>
            <a
              class="button"
              href={linkTo(["explore"], {
                run: game.run,
                fen,
                variant,
                flipped: query.get("flipped"),
              })}
            >
              Explore this position
            </a>
          </div>
        )}
      </Card>
      <Card title="Tags">
        <Facts rows={game.tags} />
      </Card>
    </>
  );
}

export function GamePage({ path, query }: Route): VNode {
  const [, run, pairing, number] = path.map((part) => encodeURIComponent(part));
  const address = `runs/${run}/games/${pairing}/${number}`;
  const answer = useAnswer<FoundGameView>(`${address}${queryOf({ fen: query.get("fen") })}`);
  const place = useAnswer<ListPlace>(`${address}/place${queryOf(filterIn(query))}`);
  return (
    <Loaded answer={answer}>
      {(game) => <Replay game={game} query={query} place={place.data} />}
    </Loaded>
  );
}
