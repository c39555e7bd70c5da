import type { VNode } from "preact";
import type { Problem } from "../../../analysis/problems/problem.js";
import { useLoaded } from "../api.js";
import { linkTo, useTitle, type Route } from "../browser.js";
import { isRecord, useShared } from "../browser/storage.js";
import { loadProblems } from "../engine/downloads.js";
import { WithRules } from "../engine/with-rules.js";
import { Card, Progress, ErrorMessage } from "../parts.js";
import { Attempt, type Ending } from "./attempt.js";

/** The solved problems, keyed by FEN because the problems' numbers may change. */
type Solved = Readonly<Record<string, Ending>>;

function isSolved(value: unknown): value is Solved {
  return isRecord(value);
}

const KINDS = [
  ["combination", "Combinations", "Give up material so that every reply is forced, and win."],
  ["endgame", "Endgames", "Only one first move wins. Play it out against the best defence."],
] as const;

function Overview({
  problems,
  progress,
}: {
  problems: readonly Problem[];
  progress: Solved;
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
                  <h3 class="caption">{grade}</h3>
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

export function ProblemsPage({ path: [, id] }: Route): VNode {
  const collection = useLoaded("problems", loadProblems);
  const [progress, update] = useShared("damarena.problems", {}, isSolved);
  if (collection.data === undefined) return <Progress of={[collection]} />;
  const { problems } = collection.data;
  if (id === undefined) return <Overview problems={problems} progress={progress} />;

  const index = problems.findIndex((problem) => problem.id === id);
  const problem = problems[index];
  if (problem === undefined) return <ErrorMessage error={`There is no problem ${id}.`} />;
  const onEnd = (how: Ending): void =>
    update((stored) =>
      stored[problem.fen] === "solved" ? stored : { ...stored, [problem.fen]: how },
    );
  return (
    <WithRules>
      <Attempt key={id} problem={problem} next={problems[index + 1]} onEnd={onEnd} />
    </WithRules>
  );
}
