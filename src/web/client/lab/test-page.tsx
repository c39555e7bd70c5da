import type { VNode } from "preact";
import type { StageView, TestDetails } from "../../../lab/views.js";
import { localTime } from "../../../results/wording/numbers.js";
import { OUTCOME_WORDS } from "../../../results/wording/verdict.js";
import { useAnswer } from "../api.js";
import { linkTo, useTitle, type Route } from "../browser.js";
import { Badge, Card, Progress, Table } from "../parts.js";
import { Byline, Commits, LIVE, Orders, StageFigures, StateBadge } from "./test-row.js";
import { useVisitor } from "./visitor.js";

function Stage({ stage, number }: { stage: StageView; number: number }): VNode {
  const { conditions, run, outcome } = stage;
  return (
    <section class="tile" aria-label={`Stage ${number}`}>
      <h2 class="caption">Stage {number}</h2>
      <p>
        {conditions} {outcome !== null && <Badge {...OUTCOME_WORDS[outcome]} />}
      </p>
      <StageFigures {...stage} />
      {run === null ? (
        <small class="caption">Not played.</small>
      ) : (
        <a href={linkTo(["runs", run])}>Run {run}</a>
      )}
    </section>
  );
}

export function TestPage({ path: [, number = ""] }: Route): VNode {
  const answer = useAnswer<TestDetails>(`lab/tests/${encodeURIComponent(number)}`, LIVE);
  const test = answer.data;
  const isMember = useVisitor().name !== null;
  useTitle(`Test ${number}`);
  if (test === undefined) return <Progress of={[answer]} />;
  const events = test.events.map(({ date, by, event }) => [localTime(date), by, event]);
  return (
    <>
      <h1>
        Test {test.test}: {test.name} <StateBadge {...test} />
      </h1>
      <Byline {...test} />
      {answer.error !== undefined && <Progress of={[answer]} />}
      <Card>
        <p>{test.engines.join(test.kind === "match" ? " vs " : ", ")}</p>
        <Commits {...test} />
        {test.weights !== null && (
          <p>
            The first engine has uploaded weights, whose SHA-256 hash begins with{" "}
            {test.weights.slice(0, 12)}.
          </p>
        )}
        {test.conclusion !== null && <p class="lead">{test.conclusion}</p>}
        {test.runs.length > 0 && (
          <p>
            <a href={linkTo(["jobs", test.job])}>The page of its job</a>
          </p>
        )}
        {test.error !== null && <pre class="remark bad">{test.error}</pre>}
        {isMember && test.commits.length > 0 && (
          <p>
            <a href={`/api/lab/tests/${test.test}/build-log`}>The logs of its builds</a>
          </p>
        )}
        {test.warnings.map((warning) => (
          <p class="remark caution">{warning}</p>
        ))}
        <div class="overview">
          {test.stages.map((stage, index) => (
            <Stage stage={stage} number={index + 1} />
          ))}
        </div>
        <Orders test={test} onChange={answer.reload} />
      </Card>
      {test.results.map(({ run, conclusion, rows }) => (
        <Card title={`Result of stage ${test.stages.findIndex((own) => own.run === run) + 1}`}>
          {conclusion !== "" && <p>{conclusion}</p>}
          <Table rows={rows} align="l" />
        </Card>
      ))}
      <Card title="As submitted">
        {test.file !== "" && <pre>{test.file}</pre>}
        <Table rows={[["When", "Who", "What"], ...events]} align="l" />
      </Card>
    </>
  );
}
