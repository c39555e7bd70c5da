// Bringing the training jobs of one database into another, once their runs are there.

import { InputError, quoted } from "../system/errors.js";
import { freeName } from "./runs.js";
import type { Store } from "./store.js";
import {
  allTrainings,
  insertTraining,
  ROUND_RUNS,
  roundOf,
  roundsOf,
  saveRound,
  saveTraining,
  trainingNamed,
  type RoundRun,
  type StoredRound,
  type Training,
} from "./trainings.js";

function withRuns(round: StoredRound, runOf: (run: RoundRun) => number | null): StoredRound {
  const runs = { games: runOf("games"), fit: runOf("fit"), test: runOf("test"), elo: runOf("elo") };
  return { ...round, runs };
}

function factsOf({ runs, identity, verdict }: StoredRound): (number | string | null)[] {
  return [...ROUND_RUNS.map((run) => runs[run]), identity, verdict];
}

/** How a round of the other copy compares with ours. */
function compare(ours: StoredRound, theirs: StoredRound): "known" | "further" | "different" {
  const known = factsOf(ours);
  const others = factsOf(theirs).flatMap((fact, index) =>
    fact === null || fact === known[index] ? [] : [known[index]],
  );
  if (others.length === 0) return "known";
  return others.every((fact) => fact === null) ? "further" : "different";
}

/** If two copies of a job have gone different ways, both are kept. */
function mergeTraining(target: Store, job: Training, rounds: readonly StoredRound[]): void {
  const status = job.status === "running" ? "interrupted" : job.status;
  const roundsThatAre = (kind: string, twin: Training): StoredRound[] =>
    rounds.filter((round) => compare(roundOf(target, twin, round.round), round) === kind);
  const twin = allTrainings(target).find(
    (other) => other.uid === job.uid && roundsThatAre("different", other).length === 0,
  );
  if (twin === undefined) {
    const name = freeName(job.name, (taken) => trainingNamed(target, taken) !== undefined);
    const copy = insertTraining(target, { ...job, name, status });
    for (const round of rounds) saveRound(target, copy, round);
    return;
  }

  const further = roundsThatAre("further", twin);
  if (further.length === 0) return;
  if (twin.status === "running") {
    throw new InputError(
      `the job ${quoted(twin.name)} is being trained by another process; stop that one first`,
    );
  }
  const isAhead = rounds.length >= roundsOf(target, twin).length;
  if (isAhead) saveTraining(target, { ...job, id: twin.id, status });
  for (const theirs of further) {
    const ours = roundOf(target, twin, theirs.round);
    const record = ours.verdict === null ? theirs : ours;
    saveRound(
      target,
      twin,
      withRuns(record, (run) => theirs.runs[run] ?? ours.runs[run]),
    );
  }
}

/** `runs` gives each run's number in `target` by its number in `source`. */
export function mergeTrainings(
  target: Store,
  source: Store,
  runs: ReadonlyMap<number | null, number | null>,
): void {
  for (const job of allTrainings(source).toReversed()) {
    const rounds = roundsOf(source, job).map((round) =>
      withRuns(round, (run) => runs.get(round.runs[run]) ?? null),
    );
    mergeTraining(target, job, rounds);
  }
}
