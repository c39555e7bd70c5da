// Shows the games in progress.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { counted } from "../../../results/wording/numbers.js";
import type { LiveBoard, LiveSideView, LiveView } from "../../live/live-view.js";
import { AnalysisLink } from "../analysis/link.js";
import { useAnswer, type Answer } from "../api.js";
import { Diagram, turnOf } from "../board/diagram.js";
import { amendQuery, useRoute } from "../browser.js";
import { Card } from "../parts.js";
import { clockText, whiteScoreText } from "../replay/wording.js";

/** A finished game's board is kept for at most this many polls of the server. */
const GAP_ANSWERS = 6;

function keyOf({ pairing, number }: LiveBoard): string {
  return `${pairing}.${number}`;
}

function Side({ name, clockMs, outlook, thinking }: LiveSideView & { thinking: boolean }): VNode {
  const depth = (outlook?.depth ?? null) === null ? "" : `depth ${outlook?.depth}: `;
  return (
    <div class={`live-side ${thinking ? "thinking" : ""}`}>
      <strong class="clipped">{name}</strong>
      <span class="score" title="for White">
        {outlook !== null && whiteScoreText(outlook.score)}
      </span>
      {clockMs !== null && <time>{clockText(clockMs)}</time>}
      <small class="clipped">{outlook !== null && `${depth}${outlook.line.join(" ")}`}</small>
    </div>
  );
}

function Board({ fen, plies, record, variant, last, sides: { white, black } }: LiveBoard): VNode {
  const turn = turnOf(fen);
  const label = turn === "black" ? `${Math.floor(plies / 2) + 1}.` : `${Math.ceil(plies / 2)}...`;
  return (
    <section aria-label={`${white.name} – ${black.name}`} data-plies={plies}>
      <Side {...black} thinking={turn === "black"} />
      <Diagram fen={fen} last={last === null ? undefined : { ...last, animated: false }} />
      <Side {...white} thinking={turn === "white"} />
      <footer data-steady>
        <p class="muted clipped">
          {last === null ? "The game begins." : `Last move: ${label} ${last.move.text}`}
        </p>
        <AnalysisLink
          variant={variant}
          fen={record === undefined ? fen : record.fen}
          moves={record?.moves.split(" ")}
        />
      </footer>
    </section>
  );
}

/** Keeps a finished board until the next game replaces it, so that the page layout does not jump. */
function useSteady(view: LiveView = { boards: [], count: 0, repeatMs: 0 }): LiveView {
  const kept = useRef({ view, atMs: 0 });
  const { view: before, atMs } = kept.current;
  if (
    view.boards.length >= before.boards.length ||
    Date.now() - atMs > GAP_ANSWERS * view.repeatMs
  ) {
    kept.current = { view, atMs: Date.now() };
    return view;
  }
  const shown = new Set(view.boards.map(keyOf));
  const left = before.boards.filter((board) => !shown.has(keyOf(board)));
  const boards = [...view.boards, ...left.slice(0, before.boards.length - view.boards.length)];
  return {
    ...view,
    boards: boards.toSorted((a, b) => a.pairing - b.pairing || a.number - b.number),
  };
}

function Boards({ data, fresh, error }: Answer<LiveView>): VNode {
  const { boards, count } = useSteady(fresh ? data : undefined);
  const isLive = error === undefined;
  return (
    <>
      {boards.length === 0 && <p class="muted">{error ?? "Waiting for a move…"}</p>}
      <div class={`live-boards ${isLive ? "" : "frozen"}`}>
        {boards.map((board) => (
          <Board {...board} />
        ))}
      </div>
      {isLive && count > boards.length && (
        <p class="muted">Also being played: {counted(count - boards.length, "more game")}.</p>
      )}
    </>
  );
}

export function LiveBoards({ run }: { run: number }): VNode {
  const hidden = useRoute().query.has("unwatched");
  const answer = useAnswer<LiveView>(hidden ? undefined : `runs/${run}/live`, {
    repeatMs: (view) => view.repeatMs,
  });
  return (
    <Card title={answer.error === undefined ? "Being played" : "Last seen being played"}>
      {!hidden && <Boards {...answer} />}
      <div class="row">
        <button onClick={() => amendQuery({ unwatched: hidden ? null : 1 })}>
          {hidden ? "Show the boards" : "Hide the boards"}
        </button>
        {!hidden && <span class="muted">Scores are for White.</span>}
      </div>
    </Card>
  );
}
