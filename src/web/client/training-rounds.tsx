// The part of a job's page that shows the rounds of a training.

import type { ComponentChildren, VNode } from "preact";
import { NONE, whole } from "../../results/wording/numbers.js";
import { OUTCOME_WORDS } from "../../results/wording/verdict.js";
import type { RoundView, TrainingView } from "../training-view.js";
import { linkTo } from "./browser.js";
import { Chart, eloLines } from "./chart.js";
import { useChoice } from "./fields.js";
import { Badge, Card, TableCard } from "./parts.js";

const VERDICT_WORDS = {
  ...OUTCOME_WORDS,
  "no-gain": { text: "nothing learned", tone: "caution" },
} as const;

function Verdict({ round, running }: { round: RoundView; running: boolean }): VNode {
  if (round.verdict !== null) return <Badge {...VERDICT_WORDS[round.verdict]} />;
  return running ? <Badge tone="accent" text={round.stage} /> : <Badge text="unfinished" />;
}

/** Links to a run, or shows plain text if the run has not started or was deleted. */
function RunLink({ run, children }: { run: number | null; children: ComponentChildren }): VNode {
  return run === null ? <>{children}</> : <a href={linkTo(["runs", run])}>{children}</a>;
}

function Rounds({ rounds, status, engine }: TrainingView): VNode {
  const rows = rounds.map((round) => [
    String(round.round),
    <RunLink run={round.runs.games}>
      {round.runs.games === null ? NONE : whole(round.games)}
    </RunLink>,
    <RunLink run={round.runs.fit}>{round.loss}</RunLink>,
    <RunLink run={round.runs.test}>
      <Verdict round={round} running={status === "running"} />
    </RunLink>,
    round.eloInTest,
    <RunLink run={round.runs.elo}>{round.eloAgainstFirst}</RunLink>,
  ]);
  const heading = ["Round", "Games", "Loss", "Test", "Elo in the test", `Elo against ${engine}`];
  return (
    <TableCard title="Rounds" rows={[heading, ...rows]} align="rrrlLl">
      <p class="muted">
        Each test is against the best engine before it. The Elo against {engine} is from a match of
        its own. Intervals are 95%.
      </p>
    </TableCard>
  );
}

function Strength({ strength: points, engine }: TrainingView): VNode | null {
  if (points.length < 2) return null;
  return (
    <Card>
      <Chart
        title={`Elo against ${engine}, with its 95% interval`}
        xLabel="round"
        x={points.map(({ round }) => round)}
        lines={eloLines(points, { dots: true })}
        band
      />
    </Card>
  );
}

/** Shows the losses and the trainer's output of one round. The default is the latest trained round. */
function Training({ rounds, trainer }: TrainingView): VNode | null {
  const trained = rounds.filter(({ losses, output }) => losses.length > 0 || Boolean(output));
  const options = trained.map(({ round }) => String(round));
  const [index, choice] = useChoice("Round", "round", options, trained.length - 1);
  const chosen = trained[index];
  if (chosen === undefined) return null;
  const { round, losses, output } = chosen;
  const kinds = (["training", "validation"] as const).filter((kind) =>
    losses.some((loss) => loss[kind] !== null),
  );
  return (
    <Card>
      {choice}
      <div class="charts">
        {losses.length > 0 && (
          <Chart
            title={`Loss in round ${round}`}
            xLabel={trainer === "fit" ? "epoch" : "step"}
            x={losses.map(({ step }) => step)}
            lines={kinds.map((kind) => ({
              label: kind,
              colour: kind === kinds.at(-1) ? "accent" : "muted",
              dots: true,
              // A trainer may report one kind of loss less often than the other.
              values: losses.map((loss) => loss[kind] ?? undefined),
            }))}
          />
        )}
        {Boolean(output) && (
          <figure class="chart">
            <figcaption>The trainer's last lines in round {round}</figcaption>
            <pre>{output}</pre>
          </figure>
        )}
      </div>
    </Card>
  );
}

export function TrainingRounds(job: TrainingView): VNode {
  return (
    <>
      <Rounds {...job} />
      <Strength {...job} />
      <Training {...job} />
    </>
  );
}
