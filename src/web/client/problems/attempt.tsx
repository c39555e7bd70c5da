import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { startOf, type Problem } from "../../../analysis/problems/problem.js";
import { refute, VERDICTS } from "../../../analysis/problems/refutation.js";
import { parseMoveText } from "../../../notation/move-text.js";
import { COLOUR_NAMES } from "../../../rules/colour.js";
import type { Move } from "../../../rules/move.js";
import { boardView, moveView, type BoardView } from "../../board-view.js";
import { AnalysisLink, gameOn } from "../analysis/link.js";
import { useAction } from "../api.js";
import { Board } from "../board/board.js";
import { SteppedMoves, useStepping } from "../board/stepping.js";
import { afterShowing, hintText, useHint } from "../board/turns.js";
import { linkTo, useTitle } from "../browser.js";
import { findWin, judgeAttempt, search } from "../engine/engine.js";
import { TableNotice } from "../engine/table-notice.js";
import { Badge, Button, Card, Progress } from "../parts.js";
import { Unbroken } from "../unbroken.js";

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
  /** The game with a wrong move and its refutation. */
  readonly refuted?: BoardView;
}

export function Attempt({ problem, next, onEnd }: AttemptProps): VNode {
  const { id, kind, grade } = problem;
  useTitle(`Problem ${id}`);
  const [game, setGame] = useState(() => startOf(problem));
  const { turn } = game.start;
  const task: Remark = { text: `${COLOUR_NAMES[turn]} moves and wins.` };
  const [flipped, setFlipped] = useState(turn === "black");
  const [remark, setRemark] = useState<Remark | undefined>(undefined);
  const [restarts, setRestarts] = useState(0);
  const view = useMemo(() => boardView(game), [game]);
  const stepping = useStepping(view, remark?.refuted);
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
    if (judgement.kind === "wrong") {
      // The verdict does not wait for the refutation, for which the engine may have to load.
      setRemark({ text: VERDICTS[judgement.why], tone: "bad" });
      const after = game.after(move);
      const { feedback, line } = await refute(after, judgement, (from, limit) =>
        search(from, limit, left),
      );
      left.throwIfAborted();
      for (const reply of line) after.play(parseMoveText(after.position, reply));
      return setRemark({ text: feedback, tone: "bad", refuted: boardView(after) });
    }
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
    stepping.goToCurrent();
    action.run(waiting, work);
  };
  const restart = (): void => {
    setGame(startOf(problem));
    setRemark(undefined);
    stepping.goToCurrent();
    setRestarts(restarts + 1);
  };
  const { text, tone = "", over = false, refuted } = remark ?? task;
  const open = action.waiting === undefined && !over;
  const waiting = remark === undefined ? action.waiting : undefined;
  return (
    <>
      <h1>
        Problem {id} <Badge text={`${grade} ${kind}`} />
      </h1>
      <div class="table-top">
        <Board
          view={stepping.view}
          flipped={flipped}
          hint={stepping.isCurrent ? hint : undefined}
          onMove={
            open && stepping.isCurrent
              ? (move) => run(`Checking ${move}…`, (left) => judge(move, left))
              : undefined
          }
        />
        <Card>
          <p class={`lead ${tone}`} role="status">
            <Unbroken text={[waiting ?? text, hintText(hint)].join(" ")} />
          </p>
          <Progress of={[{ ...action, waiting: undefined }]} />
          {waiting !== undefined && <TableNotice />}
          {refuted !== undefined && <button onClick={stepping.playAhead}>Show why</button>}
          <SteppedMoves
            stepping={stepping}
            backText="Back to the problem"
            onFlip={() => setFlipped(!flipped)}
          />
          <div class="row">
            <Button enabled={open} onClick={() => run("Looking for a hint…", nextHint)}>
              Hint
            </Button>
            <Button enabled={open} onClick={() => run("Looking for the solution…", reveal)}>
              Solution
            </Button>
            <button onClick={restart}>Start again</button>
            <AnalysisLink
              {...gameOn(stepping.listed)}
              variant={game.start.variant}
              ply={stepping.ply}
              flipped={flipped}
            />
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
