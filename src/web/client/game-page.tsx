import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Search } from "../../game/searches.js";
import { duration, whole } from "../../results/wording/numbers.js";
import { scoreText } from "../../results/wording/score.js";
import type { Colour } from "../../rules/colour.js";
import type { GameView } from "../game-views.js";
import type { SearchReply } from "../search-service.js";
import { ask, useAction, useAnswer, useStateOf } from "./api.js";
import { lastMoveOf } from "./board/board.js";
import { Diagram, turnOf } from "./board/diagram.js";
import { MoveList } from "./board/move-list.js";
import { amendQuery, linkTo, useKeys, useTitle, type Route } from "./browser.js";
import { Chart, type Line } from "./chart.js";
import { Card, Facts, Progress } from "./parts.js";

/** In men. A forced win would otherwise flatten the whole graph. */
const LARGEST_PLOTTED = 5;

function Graphs({ game, onPick }: { game: GameView; onPick: (ply: number) => void }): VNode | null {
  const { searches, openingPlies, fens } = game;
  if (searches.length === 0) return null;
  const x = searches.map((_, index) => openingPlies + index + 1);
  const lines = (valueOf: (search: Search, colour: Colour) => number | null): Line[] =>
    (["white", "black"] as const).map((colour) => ({
      label: `${game[colour]} (${colour})`,
      colour: colour === "white" ? "accent" : "bad",
      values: searches.map((search, index) =>
        turnOf(fens[openingPlies + index] ?? "") === colour ? valueOf(search, colour) : null,
      ),
    }));
  const forWhite = ({ score }: Search, colour: Colour): number | null =>
    score === undefined
      ? null
      : Math.max(
          -LARGEST_PLOTTED,
          Math.min((colour === "white" ? score : -score) / 100, LARGEST_PLOTTED),
        );
  return (
    <Card>
      <div class="charts">
        <Chart
          title="Score for White, in men"
          xLabel="ply"
          x={x}
          lines={lines(forWhite)}
          onPick={onPick}
          height={160}
        />
        <Chart
          title="Time for each move, in ms"
          xLabel="ply"
          x={x}
          lines={lines(({ timeMs }) => (timeMs > 0 ? timeMs : null))}
          onPick={onPick}
          height={160}
        />
      </div>
    </Card>
  );
}

function searchText({ score, depth, nodes, timeMs }: Search): string {
  const parts = [
    score === undefined ? "no score" : scoreText(score),
    depth && `depth ${depth}`,
    nodes && `${whole(nodes)} nodes`,
    // An imported game may have scores and no times.
    timeMs && duration(timeMs / 1000),
  ];
  return parts.filter(Boolean).join(", ");
}

function Replay({ game, query }: { game: GameView; query: URLSearchParams }): VNode {
  const { run, white, black, result, ending, variant, fens, moves } = game;
  const ply = Math.max(0, Math.min(Math.trunc(Number(query.get("ply"))) || 0, moves.length));
  const fen = fens[ply] ?? "";
  const flipped = query.has("flipped");
  const [animated, setAnimated] = useState(false);
  const [analysis, setAnalysis] = useStateOf<string>(ply);
  const action = useAction(ply);
  useTitle(`${white} – ${black}`);

  /** The ply shown is kept in the URL, so that every position has a link. */
  const goTo = (plyOf: (now: number) => number): void => {
    const now = Number(/ply=(\d+)/.exec(location.hash)?.[1] ?? 0);
    const next = Math.max(0, Math.min(plyOf(now), moves.length));
    setAnimated(next === now + 1);
    amendQuery({ ply: next });
  };
  const steps = {
    Home: () => goTo(() => 0),
    ArrowLeft: () => goTo((now) => now - 1),
    ArrowRight: () => goTo((now) => now + 1),
    End: () => goTo(() => Infinity),
    f: () => amendQuery({ flipped: flipped ? null : 1 }),
  };
  useKeys(steps);

  async function analyse(left: AbortSignal): Promise<void> {
    setAnalysis(undefined);
    const spec = { variant, fen: fens[0], moves: moves.slice(0, ply).map(({ text }) => text) };
    const { line, score = 0, depth } = await ask<SearchReply>("search", { game: spec });
    left.throwIfAborted();
    setAnalysis(
      line.length === 0
        ? "The game is over."
        : `${scoreText(score)} for ${turnOf(fen)} at depth ${depth}: ${line.slice(0, 10).join(" ")}`,
    );
  }

  const search = game.searches[ply - 1 - game.openingPlies];
  const notes = game.notes
    .filter(([plies]) => plies === ply)
    .map(([, text]) => text.replace(/^\{|\}$/g, ""));
  return (
    <>
      <h1>
        {white} – {black} <span class="result">{result}</span>
      </h1>
      <p class="muted">
        <a href={linkTo(["runs", run])}>Run {run}</a>
        {ending === "" ? "" : `, ended by ${ending}`}
      </p>
      <div class="table-top">
        <div class="board-area">
          <Diagram fen={fen} flipped={flipped} last={lastMoveOf(game, ply, animated)} />
          <div class="row steps">
            <button onClick={steps.Home} title="Home">
              Start
            </button>
            <button onClick={steps.ArrowLeft} title="Left arrow" aria-label="Previous move">
              ←
            </button>
            <button onClick={steps.ArrowRight} title="Right arrow" aria-label="Next move">
              →
            </button>
            <button onClick={steps.End} title="End">
              End
            </button>
            <button onClick={steps.f} title="F">
              Flip
            </button>
          </div>
        </div>
        <Card>
          <MoveList view={game} ply={ply} onPick={(picked) => goTo(() => picked)} />
          <div aria-live="polite">
            {search !== undefined && (
              <p class="muted">
                {moves[ply - 1]?.text}: {searchText(search)}
              </p>
            )}
            {notes.map((note) => (
              <p class="note">{note}</p>
            ))}
            {analysis !== undefined && <p class="lead">{analysis}</p>}
          </div>
          <Progress of={[action]} />
          <div class="row">
            <button class="primary" onClick={() => action.run("Thinking…", analyse)}>
              Analyse
            </button>
            <a class="button" href={linkTo(["play"], { fen, variant })}>
              Play from here
            </a>
          </div>
          <p>
            <code>{fen}</code>
          </p>
        </Card>
      </div>
      <Graphs game={game} onPick={(picked) => goTo(() => picked)} />
      <Card title="Tags">
        <Facts rows={game.tags} />
      </Card>
    </>
  );
}

export function GamePage({ path, query }: Route): VNode {
  const [, run, pairing, number] = path.map((part) => encodeURIComponent(part));
  const game = useAnswer<GameView>(`runs/${run}/games/${pairing}/${number}`);
  return (
    <>
      <Progress of={[game]} />
      {game.data !== undefined && <Replay game={game.data} query={query} />}
    </>
  );
}
