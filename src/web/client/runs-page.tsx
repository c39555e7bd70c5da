import type { VNode } from "preact";
import type { RunSummary } from "../../results/summary.js";
import { localTime, percent, whole } from "../../results/wording/numbers.js";
import { STATUS_WORDS, verdictWords, type JudgedRun } from "../../results/wording/verdict.js";
import type { JobSummary } from "../job-view.js";
import { useAnswer } from "./api.js";
import { linkTo, queryOf, useTitle, type Route } from "./browser.js";
import { Badge, Card, Progress, Table } from "./parts.js";

export interface RunList {
  readonly database: string;
  /** An example command that plays games and stores them in `database`. */
  readonly firstCommand: string;
  readonly runs: readonly RunSummary[];
  readonly more: boolean;
  /** The latest jobs that can have several runs, on the first page only. */
  readonly jobs: readonly JobSummary[];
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

export const RUN_COLUMNS = ["Run", "Who", "Standing", "Games", "Score", "Started"];

export function runRow({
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
    games === 0 ? "0" : <a href={linkTo(["games"], { run })}>{whole(games)}</a>,
    score === null ? "" : percent(score.wins + score.draws / 2, games),
    localTime(started),
  ];
}

export function jobTitle({ kind, name }: JobSummary): string {
  return name === null ? kind : `${name}: ${kind}`;
}

export function JobState({ state }: JobSummary): VNode {
  const isOfLab = state === "waiting" || state === "paused" || state === "cancelled";
  return isOfLab ? <Badge kind="plain">{state}</Badge> : <Standing status={state} outcome={null} />;
}

function Jobs({ jobs }: RunList): VNode {
  const rows = jobs.map((job) => [
    String(job.id),
    <a href={linkTo(["jobs", job.id])}>{jobTitle(job)}</a>,
    <JobState {...job} />,
    localTime(job.started),
  ]);
  return (
    <Card>
      <Table rows={[["Job", "Kind", "Standing", "Started"], ...rows]} align="rllR" />
    </Card>
  );
}

export function RunsPage({ query }: Route): VNode {
  useTitle("Runs");
  const before = query.get("before");
  const answer = useAnswer<RunList>(`runs${queryOf({ before })}`, {
    repeatMs: () => 2000,
  });
  const data = answer.fresh ? answer.data : undefined;
  return (
    <>
      <h1>Runs</h1>
      <Progress of={[answer]} />
      {data !== undefined && data.jobs.length > 0 && <Jobs {...data} />}
      {data?.runs.length === 0 &&
        (before === null ? <NoRuns {...data} /> : <p>There is no run before {before}.</p>)}
      {data !== undefined && data.runs.length > 0 && (
        <Card>
          <Table rows={[RUN_COLUMNS, ...data.runs.map(runRow)]} align="rllRrR" />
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
