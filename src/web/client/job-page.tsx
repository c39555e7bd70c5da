// A job of any kind, with its runs and its result.

import type { VNode } from "preact";
import { localTime } from "../../results/wording/numbers.js";
import type { TonedText } from "../../results/wording/tone.js";
import type { JobSummary, JobView } from "../job-view.js";
import { useAnswer } from "./api.js";
import { useTitle, type Route } from "./browser.js";
import { Card, Facts, Loaded, TableCard } from "./parts.js";
import { jobTitle, JobState, RUN_COLUMNS, runRow } from "./runs-page.js";
import { TrainingRounds } from "./training-rounds.js";

/** A rating is followed by several remarks, which should not stand out as it does. */
function Conclusion({ text, tone, isRating }: TonedText & { isRating: boolean }): VNode {
  const [first, ...others] = isRating ? text.split(/(?<=\.) (?=[A-Z])/) : [text];
  return (
    <>
      <p class={`lead ${tone}`}>{first}</p>
      {others.length > 0 && <p class={tone}>{others.join(" ")}</p>}
    </>
  );
}

function Job(job: JobView): VNode {
  const { failure, conclusion, runs, training, resume } = job;
  const title = `Job ${job.id}, ${jobTitle(job)}`;
  useTitle(title);
  const rows = runs.map((run) => [shortStep(run.step), ...runRow(run)]);
  return (
    <>
      <h1>
        {title} <JobState {...job} />
      </h1>
      <p class="muted">Started {localTime(job.started)}.</p>
      {(conclusion !== null || failure !== null || resume !== null) && (
        <Card>
          {conclusion !== null && <Conclusion {...conclusion} isRating={job.kind === "rate"} />}
          {training !== null && <Facts rows={training.figures} />}
          {failure !== null && <pre class="bad">{failure}</pre>}
          {resume !== null && (
            <p>
              What was finished is kept. <code>{resume}</code> continues the job.
            </p>
          )}
        </Card>
      )}
      {training !== null && <TrainingRounds {...training} />}
      <TableCard title="Against the ladder" rows={job.levels} align="r" />
      <TableCard title="Runs" rows={[["Step", ...RUN_COLUMNS], ...rows]} align="lrnlRrR" />
    </>
  );
}

/** Shortens the commit hash in the name of a bisection step to eight characters. */
function shortStep(key: string): string {
  return key.replace(/^([0-9a-f]{8})[0-9a-f]{32,}/, "$1");
}

export function JobPage({ path: [, job = ""] }: Route): VNode {
  // Keep polling a stopped job, more slowly, because it may be resumed at any time.
  const repeatMs = ({ state }: JobSummary): number => (state === "running" ? 2000 : 5000);
  const answer = useAnswer<JobView>(`jobs/${encodeURIComponent(job)}`, { repeatMs });
  return <Loaded answer={answer}>{(view) => <Job {...view} />}</Loaded>;
}
