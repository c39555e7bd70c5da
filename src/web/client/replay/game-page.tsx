import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { lastFenWithCounters } from "../../../notation/fen-counters.js";
import { makePdn } from "../../../notation/pdn-writer.js";
import { opposite } from "../../../rules/colour.js";
import type { ListPlace } from "../../game-views.js";
import type { FoundGameView } from "../../replay/found-game.js";
import type { GameView } from "../../replay/game-view.js";
import { AnalysisLink } from "../analysis/link.js";
import { useAnswer } from "../api.js";
import { Diagram, turnOf } from "../board/diagram.js";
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
import { Card, Facts, Loaded } from "../parts.js";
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
import { Judgement } from "./judgement.js";
import { Player } from "./players.js";
import { ScoreSheet } from "./score-sheet.js";
import { endingOf } from "./wording.js";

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

function pdnOf({ tags, fens: [start = ""], moves, notes }: GameView): string {
  const texts = moves.map(({ text }) => text).join(" ");
  return makePdn({ tags, firstToMove: turnOf(start), moves: texts, notes });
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
  const countedFen = lastFenWithCounters(
    variant,
    [start, ...path.map((each) => each.fen)],
    path.map(({ move }) => move),
  );
  const flipped = query.has("flipped");
  const [animated, setAnimated] = useState(false);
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

  const alternatives = (moveAt(game, { ...cursor, ply: cursor.ply + 1 })?.variations ?? []).flatMap(
    (line) => game.lines[line]?.moves[0]?.move ?? [],
  );
  const mainPly = mainPlyOf(game, cursor);
  const pdn = useMemo(() => pdnOf(game), [game]);
  // A review's variations are not in the PDN, so a variation is named by its moves.
  const shown = cursor.line === 0 ? cursor : { moves: path.map(({ move }) => move.text) };
  const detail = game.forfeit === null && game.detail !== null ? `: ${game.detail}` : "";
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
            <ScoreSheet game={game} cursor={cursor} onPick={(picked) => go(() => picked)}>
              <div class="finish">
                <strong>{game.result}</strong> {endingOf(game)}
                {detail}
              </div>
            </ScoreSheet>
            <Player game={game} colour={near} ply={mainPly} />
            <Graph game={game} ply={mainPly} onPick={(ply) => go(() => ({ line: 0, ply }))} />
            <Steps onStep={step} onFlip={() => amendQuery({ flipped: flipped ? null : 1 })}>
              <AnalysisLink pdn={pdn} flipped={flipped} {...shown} />
            </Steps>
          </div>
        </div>
      </div>
      <p class="spoken" aria-live="polite">
        {last !== undefined &&
          `${moveLabel(game, cursor.ply)} ${last.move.text} ${last.marks.map(({ meaning }) => meaning).join(", ")}`}
      </p>
      <Card title="This position">
        <code>{countedFen}</code>
        {HAS_SERVER && (
          <div class="row">
            <a class="button" href={linkTo(["play"], { fen: countedFen, variant })}>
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
