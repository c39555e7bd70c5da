import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Problem } from "../../../analysis/problems/problem.js";
import type { BoardView } from "../../board-view.js";
import type { TableBuild, SearchReply } from "../../search-service.js";
import { ask, useAction, useAnswer } from "../api.js";
import { Board } from "../board/board.js";
import { turnOf } from "../board/diagram.js";
import { MoveList } from "../board/move-list.js";
import { afterShowing, hintText, useHint } from "../board/turns.js";
import { linkTo, useTitle } from "../browser.js";
import { Badge, Button, Card, Progress } from "../parts.js";

export type Ending = "solved" | "shown";

interface AttemptProps {
  readonly problem: Problem;
  readonly next: Problem | undefined;
  readonly onEnd: (how: Ending) => void;
}

interface Remark {
  readonly text: string;
  readonly tone?: "good" | "bad";
  readonly over?: boolean;
}

const BUILD_POLL_MS = 300;

/** Shows the progress of building the endgame tables, which are needed to judge a move outside the stored solution. */
function TableProgress(): VNode | null {
  const { data } = useAnswer<TableBuild>("tables", { repeatMs: BUILD_POLL_MS });
  const share = data?.building ?? null;
  return share === null ? null : (
    <p class="muted" aria-live="polite">
      Building the endgame tables, which is needed only once. <progress value={share} />
    </p>
  );
}

export function Attempt({ problem, next, onEnd }: AttemptProps): VNode {
  const { id, kind, grade, fen } = problem;
  useTitle(`Problem ${id}`);
  const task: Remark = { text: `${turnOf(fen) === "white" ? "White" : "Black"} moves and wins.` };
  const [moves, setMoves] = useState<readonly string[]>([]);
  const [remark, setRemark] = useState<Remark | undefined>(undefined);
  const [restarts, setRestarts] = useState(0);
  const board = useAnswer<BoardView>("board", { body: { fen, moves } });
  const view = board.data;
  const action = useAction(restarts);
  const judgeOrHint = (move?: string): Promise<SearchReply> =>
    ask(`problems/${encodeURIComponent(id)}`, { moves, move });
  const [hint, nextHint] = useHint(
    [restarts, moves],
    view,
    async () => (await judgeOrHint()).line[0],
  );

  /** Plays a line on the board, move by move, while showing the remark `meanwhile`. */
  async function show(
    line: readonly string[],
    meanwhile: Remark,
    left: AbortSignal,
  ): Promise<void> {
    const whole = await ask<BoardView>("board", { fen, moves: [...moves, ...line] });
    for (let ply = 1; ply <= line.length; ply++) {
      left.throwIfAborted();
      setRemark(meanwhile);
      setMoves([...moves, ...line.slice(0, ply)]);
      await afterShowing(whole.moves[moves.length + ply - 1]);
    }
    left.throwIfAborted();
  }

  async function judge(move: string, left: AbortSignal): Promise<void> {
    const { line, feedback, solved = false } = await judgeOrHint(move);
    left.throwIfAborted();
    if (feedback !== undefined) return setRemark({ text: feedback, tone: "bad" });
    if (solved) onEnd("solved");
    await show(line, { text: "Right.", tone: "good" }, left);
    setRemark({ text: solved ? "Solved!" : "Right. Go on.", tone: "good", over: solved });
  }

  async function reveal(left: AbortSignal): Promise<void> {
    const { line } = await judgeOrHint();
    left.throwIfAborted();
    if (line.length === 0) return setRemark({ text: "No win can be proved from here." });
    onEnd("shown");
    await show(line, { text: "The solution:" }, left);
    setRemark({ text: "That was the solution.", over: true });
  }

  /** Starts an action, and clears the feedback on the user's previous move. */
  const run: typeof action.run = (waiting, work) => {
    setRemark(undefined);
    action.run(waiting, work);
  };
  const restart = (): void => {
    setMoves([]);
    setRemark(undefined);
    setRestarts(restarts + 1);
  };
  const { text, tone = "", over = false } = remark ?? task;
  const open = board.fresh && action.waiting === undefined && !over;
  const waiting = remark === undefined ? action.waiting : undefined;
  return (
    <>
      <h1>
        Problem {id} <Badge text={`${grade} ${kind}`} />
      </h1>
      <div class="table-top">
        {view !== undefined && (
          <Board
            view={view}
            flipped={turnOf(fen) === "black"}
            hint={hint}
            onMove={
              open ? (move) => run(`Checking ${move}…`, (left) => judge(move, left)) : undefined
            }
          />
        )}
        <Card>
          <p class={`lead ${tone}`} role="status">
            {waiting ?? text} {hintText(hint)}
          </p>
          <Progress of={[{ ...action, waiting: undefined }, board]} />
          {waiting !== undefined && <TableProgress />}
          <MoveList view={view} />
          <div class="row">
            <Button enabled={open} onClick={() => run("Looking for a hint…", nextHint)}>
              Hint
            </Button>
            <Button enabled={open} onClick={() => run("Looking for the solution…", reveal)}>
              Solution
            </Button>
            <button onClick={restart}>Start again</button>
            {next !== undefined && (
              <a class={`button ${over ? "primary" : ""}`} href={linkTo(["problems", next.id])}>
                Next problem
              </a>
            )}
          </div>
        </Card>
      </div>
    </>
  );
}
