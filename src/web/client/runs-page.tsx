import type { VNode } from "preact";
import type { RunSummary } from "../../results/summary.js";
import { localTime, percent, whole } from "../../results/wording/numbers.js";
import { STATUS_WORDS, verdictWords, type JudgedRun } from "../../results/wording/verdict.js";
import type { JobSummary } from "../job-view.js";
import { useAnswer } from "./api.js";
import { linkTo, queryOf, useTitle, type Route } from "./browser.js";
import type { Option } from "./fields.js";
import { Badge, Card, Progress, TableCard } from "./parts.js";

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
      {verdict !== undefined && <Badge {...verdict} />}{" "}
      {(verdict === undefined || status !== "finished") && (
        <Badge tone={status === "running" ? "accent" : tone} text={text} />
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

export function runRow(summary: RunSummary): (string | VNode)[] {
  const { run, name, subject, started, games, score } = summary;
  return [
    String(run),
    <a href={linkTo(["runs", run])}>{name === null ? subject : `${name}: ${subject}`}</a>,
    <Standing {...summary} />,
    games === 0 ? "0" : <a href={linkTo(["games"], { run })}>{whole(games)}</a>,
    score === null ? "" : percent(score.wins + score.draws / 2, games),
    localTime(started),
  ];
}

export function runOption({ run, name, subject }: RunSummary): Option {
  return [String(run), `${run}: ${name ?? subject}`];
}

export function jobTitle({ kind, name, rated }: JobSummary): string {
  const subject = rated === null ? kind : `${kind} ${rated}`;
  return name === null ? subject : `${name}: ${subject}`;
}

export function JobState({ state }: JobSummary): VNode {
  const isOfLab = state === "waiting" || state === "paused" || state === "cancelled";
  return isOfLab ? <Badge text={state} /> : <Standing status={state} outcome={null} />;
}

function Lists({ list, before }: { list: RunList; before: string | null }): VNode {
  const { runs, more } = list;
  const jobs = list.jobs.map((job) => [
    String(job.id),
    <a href={linkTo(["jobs", job.id])}>{jobTitle(job)}</a>,
    <JobState {...job} />,
    localTime(job.started),
  ]);
  return (
    <>
      <TableCard rows={[["Job", "Kind", "Standing", "Started"], ...jobs]} align="rnlR" />
      {runs.length === 0 &&
        (before === null ? <NoRuns {...list} /> : <p>There is no run before {before}.</p>)}
      <TableCard rows={[RUN_COLUMNS, ...runs.map(runRow)]} align="rnlRrR">
        {more && (
          <p>
            <a href={linkTo(["runs"], { before: runs.at(-1)?.run })}>Earlier runs</a>
          </p>
        )}
      </TableCard>
    </>
  );
}

export function RunsPage({ query }: Route): VNode {
  useTitle("Runs");
  const before = query.get("before");
  const answer = useAnswer<RunList>(`runs${queryOf({ before })}`, { repeatMs: 2000 });
  return (
    <>
      <h1>Runs</h1>
      <Progress of={[answer]} />
      {answer.fresh && answer.data !== undefined && <Lists list={answer.data} before={before} />}
    </>
  );
}
