import type { VNode } from "preact";
import type { RunSummary } from "../../arena/summary.js";
import { localTime, percent, whole } from "../../arena/wording/numbers.js";
import { STATUS_WORDS, verdictWords, type JudgedRun } from "../../arena/wording/verdict.js";
import { useAnswer } from "./api.js";
import { linkTo, queryOf, useTitle, type Route } from "./browser.js";
import { Badge, Card, Table, Trouble } from "./parts.js";

export interface RunList {
  readonly database: string;
  /** A command that plays a run into that database. */
  readonly firstCommand: string;
  readonly runs: readonly RunSummary[];
  readonly more: boolean;
}

export function Standing({ status, outcome }: JudgedRun): VNode {
  const verdict = verdictWords({ status, outcome });
  const { text, tone } = STATUS_WORDS[status];
  return (
    <>
      {verdict !== undefined && <Badge kind={verdict.tone}>{verdict.text}</Badge>}{" "}
      {(verdict === undefined || status !== "finished") && (
        <Badge kind={status === "running" ? status : tone}>{text}</Badge>
      )}
    </>
  );
}

export function NoRuns({ database, firstCommand }: RunList): VNode {
  return (
    <Card title="No runs yet">
      <p>
        Runs appear here as soon as one is played into <code>{database}</code>. Try this in a
        terminal:
      </p>
      <pre>{firstCommand}</pre>
      <p>
        Meanwhile you can <a href={linkTo(["play"])}>play a game</a> or{" "}
        <a href={linkTo(["problems"])}>solve a problem</a>.
      </p>
    </Card>
  );
}

function rowOf({
  run,
  name,
  subject,
  started,
  games,
  score,
  status,
  outcome,
}: RunSummary): (string | VNode)[] {
  return [
    String(run),
    <a href={linkTo(["runs", run])}>{name === null ? subject : `${name}: ${subject}`}</a>,
    <Standing status={status} outcome={outcome} />,
    whole(games),
    score === null ? "" : percent(score.wins + score.draws / 2, games),
    localTime(started),
  ];
}

export function RunsPage({ query }: Route): VNode {
  useTitle("Runs");
  const { data, error } = useAnswer<RunList>(`runs${queryOf({ before: query.get("before") })}`, {
    repeatMs: () => 2000,
  });
  return (
    <>
      <h1>Runs</h1>
      <Trouble error={error} />
      {data?.runs.length === 0 && <NoRuns {...data} />}
      {data !== undefined && data.runs.length > 0 && (
        <Card>
          <Table
            rows={[
              ["Run", "Who", "Standing", "Games", "Score", "Started"],
              ...data.runs.map(rowOf),
            ]}
            align="rllRrR"
          />
          {data.more && (
            <p>
              <a href={linkTo(["runs"], { before: data.runs.at(-1)?.run })}>Earlier runs</a>
            </p>
          )}
        </Card>
      )}
    </>
  );
}
