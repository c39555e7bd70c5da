import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { FEEDBACK } from "../../../analysis/problems/attempt.js";
import { startOf, type Problem } from "../../../analysis/problems/problem.js";
import { parseMoveText } from "../../../notation/move-text.js";
import type { Move } from "../../../rules/move.js";
import { boardView, moveView } from "../../board-view.js";
import { useAction } from "../api.js";
import { Board } from "../board/board.js";
import { turnOf } from "../board/diagram.js";
import { MoveList } from "../board/move-list.js";
import { afterShowing, hintText, useHint } from "../board/turns.js";
import { linkTo, useTitle } from "../browser.js";
import { findWin, judgeAttempt } from "../engine/engine.js";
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

export function Attempt({ problem, next, onEnd }: AttemptProps): VNode {
  const { id, kind, grade, fen } = problem;
  useTitle(`Problem ${id}`);
  const task: Remark = { text: `${turnOf(fen) === "white" ? "White" : "Black"} moves and wins.` };
  const [game, setGame] = useState(() => startOf(problem));
  const [remark, setRemark] = useState<Remark | undefined>(undefined);
  const [restarts, setRestarts] = useState(0);
  const view = useMemo(() => boardView(game), [game]);
  const action = useAction(restarts);
  const [hint, nextHint] = useHint(
    [restarts, game.moves],
    view,
    async (left) => (await findWin(problem, game, left))[0],
  );

  /** Plays a line on the board, move by move, while showing the remark `meanwhile`. */
  async function show(line: readonly Move[], meanwhile: Remark, left: AbortSignal): Promise<void> {
    let shown = game;
    for (const move of line) {
      left.throwIfAborted();
      const played = moveView(shown.position, move);
      shown = shown.after(move);
      setRemark(meanwhile);
      setGame(shown);
      await afterShowing(played);
    }
    left.throwIfAborted();
  }

  async function judge(text: string, left: AbortSignal): Promise<void> {
    const move = parseMoveText(game.position, text);
    const judgement = await judgeAttempt(problem, game, move, left);
    left.throwIfAborted();
    if (judgement.kind === "wrong")
      return setRemark({ text: FEEDBACK[judgement.why], tone: "bad" });
    const { reply, solved } = judgement;
    if (solved) onEnd("solved");
    await show(
      reply === undefined ? [move] : [move, reply],
      { text: "Right.", tone: "good" },
      left,
    );
    setRemark({ text: solved ? "Solved!" : "Right. Go on.", tone: "good", over: solved });
  }

  async function reveal(left: AbortSignal): Promise<void> {
    const line = await findWin(problem, game, left);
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
    setGame(startOf(problem));
    setRemark(undefined);
    setRestarts(restarts + 1);
  };
  const { text, tone = "", over = false } = remark ?? task;
  const open = action.waiting === undefined && !over;
  const waiting = remark === undefined ? action.waiting : undefined;
  return (
    <>
      <h1>
        Problem {id} <Badge text={`${grade} ${kind}`} />
      </h1>
      <div class="table-top">
        <Board
          view={view}
          flipped={turnOf(fen) === "black"}
          hint={hint}
          onMove={
            open ? (move) => run(`Checking ${move}…`, (left) => judge(move, left)) : undefined
          }
        />
        <Card>
          <p class={`lead ${tone}`} role="status">
            {waiting ?? text} {hintText(hint)}
          </p>
          <Progress of={[{ ...action, waiting: undefined }]} />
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
