import type { VNode } from "preact";
import type { StageView, TestView } from "../../../lab/views.js";
import { byWhom, currentStage, stateWords, timeLeft } from "../../../lab/wording.js";
import { isUnfair } from "../../../results/outcome.js";
import { counted, fixed, localTime } from "../../../results/wording/numbers.js";
import { ask, useAction } from "../api.js";
import { linkTo } from "../browser.js";
import { Badge, Progress } from "../parts.js";
import { LlrGauge } from "../run/overview.js";
import { useVisitor } from "./visitor.js";

/** How often the lab's pages ask for the state of their tests. */
export const LIVE = { repeatMs: 1000 };

export function StateBadge(test: TestView): VNode {
  const { text, tone } = stateWords(test);
  return (
    <>
      <Badge tone={test.state === "running" ? "accent" : tone} text={text} />
      <span class="caption">{byWhom(test)}</span>
    </>
  );
}

export function Commits({ commits }: TestView): VNode {
  return (
    <ul class="commits">
      {commits.map(({ revision, commit, subject }) => (
        <li>
          {!commit.startsWith(revision) && <strong>{revision} </strong>}
          <code title={commit}>{commit.slice(0, 8)}</code> {subject}
        </li>
      ))}
    </ul>
  );
}

export function StageFigures({ games, score, elo, sprt, summary, outcome }: StageView): VNode {
  const figures = [
    games === null ? null : counted(games, "game"),
    score,
    elo && `Elo ${elo}`,
    summary,
  ];
  return (
    <>
      {sprt !== null && (
        <div class="llr">
          <span>LLR {fixed(sprt.llr, 2)}</span>
          <LlrGauge test={sprt} trusted={!isUnfair(outcome)} />
        </div>
      )}
      <div class="muted">{figures.filter(Boolean).join(", ")}</div>
    </>
  );
}

const ORDER_WORDS = { pause: "Pause", resume: "Resume", cancel: "Cancel" };

interface TestProps {
  readonly test: TestView;
  readonly onChange: () => void;
}

export function Orders({
  test: { test, name, state, orders, ended, priority },
  onChange,
}: TestProps): VNode | null {
  // An error is out of date once the test has changed.
  const action = useAction([test, state, priority]);
  if (useVisitor().name === null) return null;
  const send = (path: string, body = {}): void =>
    action.run("Asking the lab…", () => ask(`lab/tests/${test}/${path}`, body).then(onChange));
  const give = (order: keyof typeof ORDER_WORDS): void => {
    if (order !== "cancel" || confirm(`Cancel test ${test} (${name})? That cannot be undone.`))
      send(order);
  };
  const shift = (label: string, arrow: string, step: number): VNode => (
    <button
      aria-label={label}
      title={label}
      onClick={() => send("priority", { priority: priority + step })}
    >
      {arrow}
    </button>
  );
  return (
    <div class="row orders">
      {orders.map((order) => (
        <button key={order} onClick={() => give(order)}>
          {ORDER_WORDS[order]}
        </button>
      ))}
      {ended === null && [shift("Raise priority", "↑", 1), shift("Lower priority", "↓", -1)]}
      <a class="button" href={linkTo(["lab", "new"], { copy: test })}>
        Copy
      </a>
      <Progress of={[action]} />
    </div>
  );
}

export function Byline(test: TestView): VNode {
  const { author, priority, submitted, ended } = test;
  const left = timeLeft(test);
  const parts = [
    `submitted by ${author} on ${localTime(submitted)}`,
    ended === null ? "" : `ended on ${localTime(ended)}`,
    priority === 0 || ended !== null ? "" : `priority ${priority}`,
  ];
  return (
    <div class="muted">
      {parts.filter(Boolean).join(" · ")}
      {left !== "" && <span class="live"> · {left}</span>}
    </div>
  );
}

export function TestRow({ test, onChange }: TestProps): VNode {
  const stage = currentStage(test);
  const { stages, runs, error, warnings } = test;
  const place = stages.length > 1 ? `Stage ${Math.max(runs.length, 1)} of ${stages.length}: ` : "";
  const notice = error?.split("\n")[0] ?? warnings.at(-1);
  return (
    <article class="test" aria-label={`Test ${test.test}`}>
      <div>
        <h3>
          <a href={linkTo(["lab", test.test])}>
            {test.test}. {test.name}
          </a>{" "}
          <StateBadge {...test} />
        </h3>
        <Byline {...test} />
        <div>{test.engines.slice(0, 4).join(", ")}</div>
        {test.commits.length > 0 && <Commits {...test} />}
      </div>
      <div>
        <div>
          {place}
          {stage?.conditions}
        </div>
        {stage !== undefined && <StageFigures {...stage} />}
        {notice !== undefined && <div class={error === null ? "caution" : "bad"}>{notice}</div>}
      </div>
      <Orders test={test} onChange={onChange} />
    </article>
  );
}
