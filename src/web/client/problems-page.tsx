import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../../problems/problem.js";
import type { BoardView } from "../board-view.js";
import type { Thought } from "../desk.js";
import { ask, reasonOf, useAnswer } from "./api.js";
import { Board } from "./board.js";
import { linkTo, useRemembered, useTitle, type Route } from "./browser.js";
import { turnOf } from "./diagram.js";
import { MoveList } from "./move-list.js";
import { Card, Trouble } from "./parts.js";
import { afterShowing, hintText, useHint } from "./turns.js";

/** By their positions, which outlast any numbering. */
type Progress = Readonly<Record<string, "solved" | "shown">>;

const KINDS = [
  ["combination", "Combinations", "Give up material so that every reply is forced, and win."],
  ["endgame", "Endgames", "Only one first move wins. Play it out against the best defence."],
] as const;

function Overview({
  problems,
  progress,
}: {
  problems: readonly Problem[];
  progress: Progress;
}): VNode {
  useTitle("Problems");
  return (
    <>
      <h1>Problems</h1>
      {KINDS.map(([kind, title, about]) => {
        const ofKind = problems.filter((problem) => problem.kind === kind);
        return (
          ofKind.length > 0 && (
            <Card title={title}>
              <p class="muted">
                {about} You have solved{" "}
                {ofKind.filter(({ fen }) => progress[fen] === "solved").length} of {ofKind.length}.
              </p>
              {[...new Set(ofKind.map(({ grade }) => grade))].map((grade) => (
                <div class="row tiles">
                  <h3>{grade}</h3>
                  {ofKind
                    .filter((problem) => problem.grade === grade)
                    .map(({ id, fen }) => (
                      <a
                        class={`button ${progress[fen] ?? ""}`}
                        href={linkTo(["problems", id])}
                        aria-label={`${id} ${progress[fen] ?? ""}`.trim()}
                      >
                        {id}
                      </a>
                    ))}
                </div>
              ))}
            </Card>
          )
        );
      })}
    </>
  );
}

function Attempt({
  problem,
  next,
  onEnd,
}: {
  problem: Problem;
  next: Problem | undefined;
  onEnd: (how: "solved" | "shown") => void;
}): VNode {
  const { id, kind, grade, fen } = problem;
  useTitle(`Problem ${id}`);
  const task = `${turnOf(fen) === "white" ? "White" : "Black"} moves and wins.`;
  const [moves, setMoves] = useState<readonly string[]>([]);
  const [state, setState] = useState({ phase: "open", message: task, kind: "" });
  const { data: view, fresh, error } = useAnswer<BoardView>("board", { body: { fen, moves } });
  const consider = (move?: string): Promise<Thought> =>
    ask(`problems/${encodeURIComponent(id)}`, { moves, move });
  const [hint, nextHint] = useHint(view, async () => (await consider()).line[0]);
  const present = useRef(true);
  useEffect(() => () => void (present.current = false), []);

  /** Plays a line on the board, move by move. */
  async function show(line: readonly string[]): Promise<void> {
    const whole = await ask<BoardView>("board", { fen, moves: [...moves, ...line] });
    for (let ply = 1; ply <= line.length && present.current; ply++) {
      setMoves([...moves, ...line.slice(0, ply)]);
      await afterShowing(whole.moves[moves.length + ply - 1]);
    }
  }

  function busyWith(work: () => Promise<typeof state>): void {
    setState({ ...state, phase: "busy", kind: "" });
    work().then(setState, (failure: unknown) =>
      setState({ phase: "open", message: reasonOf(failure), kind: "bad" }),
    );
  }

  async function judge(move: string): Promise<typeof state> {
    const { line, feedback, solved } = await consider(move);
    if (feedback !== undefined) return { phase: "open", message: feedback, kind: "bad" };
    await show(line);
    if (solved !== true) return { phase: "open", message: "Right. Go on.", kind: "good" };
    onEnd("solved");
    return { phase: "over", message: "Solved!", kind: "good" };
  }

  async function reveal(): Promise<typeof state> {
    await show((await consider()).line);
    onEnd("shown");
    return { phase: "over", message: "That was the solution.", kind: "" };
  }

  const restart = (): void => {
    setMoves([]);
    setState({ phase: "open", message: task, kind: "" });
  };
  const open = fresh && state.phase === "open";
  return (
    <>
      <h1>
        Problem {id}{" "}
        <span class="badge">
          {grade} {kind}
        </span>
      </h1>
      <div class="table-top">
        {view !== undefined && (
          <Board
            view={view}
            flipped={turnOf(fen) === "black"}
            hint={hint}
            onMove={open ? (move) => busyWith(() => judge(move)) : undefined}
          />
        )}
        <Card>
          <p class={`lead ${state.kind}`} role="status">
            {state.message} {hintText(hint)}
          </p>
          <Trouble error={error} />
          {view !== undefined && <MoveList view={view} ply={view.moves.length} />}
          <div class="row">
            <button disabled={!open} onClick={() => busyWith(() => nextHint().then(() => state))}>
              Hint
            </button>
            <button disabled={!open} onClick={() => busyWith(reveal)}>
              Solution
            </button>
            <button disabled={state.phase === "busy"} onClick={restart}>
              Start again
            </button>
            {next !== undefined && (
              <a
                class={`button ${state.phase === "over" ? "primary" : ""}`}
                href={linkTo(["problems", next.id])}
              >
                Next problem
              </a>
            )}
          </div>
        </Card>
      </div>
    </>
  );
}

export function ProblemsPage({ path: [, id] }: Route): VNode {
  const { data, error } = useAnswer<{ problems: readonly Problem[] }>("problems");
  const [progress, setProgress] = useRemembered<Progress>("damarena.problems", {});
  if (data === undefined) return <Trouble error={error} />;
  if (id === undefined) return <Overview problems={data.problems} progress={progress} />;

  const index = data.problems.findIndex((problem) => problem.id === id);
  const problem = data.problems[index];
  if (problem === undefined) return <Trouble error={`There is no problem ${id}.`} />;
  const onEnd = (how: "solved" | "shown"): void =>
    setProgress({
      ...progress,
      [problem.fen]: progress[problem.fen] === "solved" ? "solved" : how,
    });
  return <Attempt key={id} problem={problem} next={data.problems[index + 1]} onEnd={onEnd} />;
}
