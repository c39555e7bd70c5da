// The rounds of a training job: self-play, training, a match against the untrained engine, and a
// test against the best engine so far.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { ENGINE_FOLDER } from "../../engines/definitions/engine-file.js";
import type { ResolvedEngine } from "../../engines/definitions/resolve.js";
import { placeFor } from "../../engines/definitions/save.js";
import { identityBeforeRun } from "../../engines/odds.js";
import { isBuiltin } from "../../engines/player.js";
import type { ValuesOf } from "../../input/setting.js";
import type { FoundBook } from "../../openings/find-book.js";
import { deriveSeed } from "../../openings/seeds.js";
import type { Report } from "../../results/report.js";
import {
  roundKey,
  storedRound,
  type StoredRound,
  type TrainingStart,
} from "../../results/training-report.js";
import { keptSettings } from "../../run/ignored-settings.js";
import { playedRun } from "../../run/resume-run.js";
import { settingsFrom, type GivenSettings } from "../../run/run-options.js";
import { saveJobStep } from "../../store/jobs.js";
import { writeAtOnce } from "../../store/lock-wait.js";
import { seatsOf } from "../../store/players.js";
import { findRun } from "../../store/runs.js";
import type { SubmittedInputs } from "../../store/settings.js";
import { InputError, RunError } from "../../system/errors.js";
import { isLocked } from "../../system/sqlite.js";
import type { FIT_SETTINGS } from "../../tuning/texel.js";
import { CommandTrainer } from "../../tuning/trainers/command-trainer.js";
import { fitTrainer } from "../../tuning/trainers/fit-trainer.js";
import type { JobEngines } from "../../tuning/trainers/job-engines.js";
import type { Trainer, TrainerNotes, TrainingTask } from "../../tuning/trainers/trainer.js";
import { unseenOpenings } from "../../tuning/verify.js";
import { baseFrom, pathFrom, type JobContext, type JobSpec } from "../job.js";
import { fixedBook } from "../stage-inputs.js";

/**
 * The minimum and maximum default length of the match against the untrained engine. Between these
 * limits, the match has a tenth as many pairs as the self-play run.
 */
export const ELO_PAIRS = { min: 50, max: 1000 };
/** A round learns only from the latest rounds' games, because older games come from weaker engines. */
const ROUNDS_LEARNED_FROM = 3;
/** The interval for saving a trainer's loss values and output, which the job's web page shows. */
const NOTES_INTERVAL_MS = 1000;
/** The runs of one round. A run's index in this list is part of its seed, so keep the order. */
const RUNS = ["games", "test", "elo"] as const;

type RoundRun = (typeof RUNS)[number];

/** `choices` holds the self-play settings. The matches use them too, but with the default book. */
export interface TrainingPlan extends JobSpec, ValuesOf<typeof FIT_SETTINGS> {
  readonly rounds: number;
  readonly eloPairs?: number;
  /** The folder where the job was started. Its engines are written to `engines/` there. */
  readonly folder: string;
  /** Set only for a lab's test. @internal */
  readonly submitted?: SubmittedInputs;
}

/** What differs for a job whose plan was recovered from its stored runs. */
interface Recovery {
  /** The stored copy of the self-play book. */
  readonly book: FoundBook;
  /** Called before a run or a fit starts. Throws if the settings for that step are unknown. */
  check(step: RoundRun | "fit"): void;
}

/** An engine whose file is read only when needed, so that users can delete old engines. */
interface LazyEngine {
  readonly identity: string;
  read(): Promise<ResolvedEngine>;
}

function settingsFor(
  { choices, eloPairs }: TrainingPlan,
  round: number,
  run: RoundRun,
): GivenSettings {
  const { sprt, model, alpha, beta, pairs = 0, book, seed, ...shared } = choices;
  const tenth = Math.min(Math.max(Math.round(pairs / 10), ELO_PAIRS.min), ELO_PAIRS.max);
  const own = {
    games: { pairs, book },
    test: { sprt, model, alpha, beta },
    elo: { pairs: eloPairs ?? tenth },
  };
  return {
    ...shared,
    ...own[run],
    name: `${choices.name}-${roundKey(round, run)}`,
    seed: seed === undefined ? undefined : deriveSeed(seed, round, RUNS.indexOf(run)),
  };
}

function trainerFor(first: ResolvedEngine, spec: TrainingPlan, { hooks }: JobContext): Trainer {
  const { file } = first;
  if (isBuiltin(file))
    return fitTrainer({ ...spec, ...hooks, concurrency: spec.choices.concurrency });
  if (file.training === undefined) {
    throw new InputError(
      `${file.path}: ${file.name} is another program, so it needs a trainer of its own; ` +
        "give its command, format and option in a [training] table",
    );
  }
  const { signal, onNotice, onStatus } = hooks;
  const conditions = { ...settingsFrom("match", spec.choices), signal, onNotice, onStatus };
  return new CommandTrainer(first, file.training, conditions);
}

export function requireFinished(report: Report, { signal }: JobContext): Report {
  signal?.throwIfAborted();
  if (report.status === "finished") return report;
  throw new RunError(`${report.name ?? `run ${report.run}`}: ${report.error}`);
}

export class Training {
  private readonly trainer: Trainer;
  private readonly first: LazyEngine;
  private best: LazyEngine;
  private unseen: { readonly round: number; readonly book: FoundBook } | undefined;

  constructor(
    private readonly spec: TrainingPlan,
    private readonly job: JobContext,
    private readonly engines: JobEngines,
    private readonly recovery?: Recovery,
  ) {
    this.trainer = trainerFor(engines.first, spec, job);
    this.first = { identity: engines.first.player.identity, read: async () => engines.first };
    this.best = this.first;
  }

  async run(): Promise<void> {
    const { spec, job } = this;
    const { player, file } = this.engines.first;
    const start = {
      engine: player.name,
      identity: player.identity,
      file: file.path,
      trainer: this.trainer.kind,
    };
    await job.save("start", start satisfies TrainingStart);
    for (let round = 1; round <= spec.rounds; round++) {
      const promoted = await this.playRound(round);
      job.hooks.onNotice?.(
        `Finished round ${round} of ${spec.rounds}: ${promoted ?? "nothing"} is promoted.`,
      );
    }
    // Check that the best engine's file is unchanged, because the report recommends that file.
    await this.best.read();
  }

  private stored(round: number): StoredRound {
    return storedRound(this.job.store(), this.job.id(), round);
  }

  /** Plays one round. Returns the path of the newly trained engine if it passes its test. */
  private async playRound(round: number): Promise<string | undefined> {
    const { spec, job } = this;
    const { runs, verdict, ...before } = this.stored(round);
    const name = `${spec.choices.name}-${round}`;
    const newFile = join(ENGINE_FOLDER, `${name}.toml`);
    if (verdict === null && before.file === null) {
      if (runs.games === null)
        placeFor(baseFrom(spec.folder) === undefined ? name : pathFrom(spec.folder, newFile));
      await this.trainer.check?.();
    }
    // If the round already has a verdict, a run that the user has deleted is not played again.
    if (verdict === null || runs.games !== null) await this.play(round, "games", [this.best]);
    if (verdict === null) await this.train(round, newFile);
    const { file, identity } = this.stored(round);
    if (file === null || identity === null) return undefined;

    const trained = { identity, read: () => this.engines.unchanged(file, identity) };
    if (runs.elo !== null || (spec.eloPairs !== 0 && existsSync(pathFrom(spec.folder, file))))
      await this.play(round, "elo", [trained, this.first]);
    // The test is played last, because `report` and `export` use the latest run by default.
    const test =
      verdict === null || runs.test !== null
        ? await this.play(round, "test", [trained, this.best])
        : undefined;
    const outcome = await job.step(
      roundKey(round, "verdict"),
      async () => test?.outcome ?? "inconclusive",
    );
    if (outcome !== "passed") return undefined;
    this.best = trained;
    return file;
  }

  private async play(round: number, run: RoundRun, field: readonly LazyEngine[]): Promise<Report> {
    const { spec, job } = this;
    const given = settingsFor(spec, round, run);
    const id = job.runOf(roundKey(round, run));
    if (id !== undefined) {
      const seated = seatsOf(job.store(), id).map(identityBeforeRun);
      if (field.some(({ identity }, seat) => seated[seat] !== identity))
        throw new InputError(
          `the run ${given.name} was played by another engine; choose another --name`,
        );
      const kept = keptSettings(playedRun(job.store(), id).settings, given)
        .map((flag) => (run === "elo" && flag.includes("--pairs") ? "--elo-pairs" : flag))
        .join(", ");
      // The user gave no settings to a recovered job, so there is nothing to warn about.
      if (kept !== "" && this.recovery === undefined)
        job.hooks.onWarning?.(
          `the run ${given.name} keeps the ${kept} that it began with; to play it afresh, choose another --name`,
        );
    }
    const report = await job.play(roundKey(round, run), async () => {
      this.recovery?.check(run);
      const kind = run === "games" ? "selfplay" : "match";
      const book = await (run === "games"
        ? (this.recovery?.book ??
          (spec.submitted && fixedBook(job, spec.submitted.book)) ??
          job.book(kind, given, baseFrom(spec.folder)))
        : this.unseenBook(round));
      return {
        kind,
        book,
        given,
        field: await Promise.all(field.map((engine) => engine.read())),
      };
    });
    return requireFinished(report, job);
  }

  /** Returns the self-play runs of rounds 1 to `last`, except deleted runs. */
  private selfPlayUpTo(last: number): number[] {
    return Array.from({ length: last }).flatMap(
      (_, index) => this.job.runOf(roundKey(index + 1, "games")) ?? [],
    );
  }

  private async unseenBook(round: number): Promise<FoundBook> {
    if (this.unseen?.round !== round) {
      const whole = await this.job.book("match", { variant: this.spec.choices.variant });
      this.unseen = {
        round,
        book: unseenOpenings(this.job.store(), this.selfPlayUpTo(round), whole),
      };
    }
    return this.unseen.book;
  }

  private async train(round: number, file: string): Promise<void> {
    const { spec, job } = this;
    const [store, key, out] = [job.store(), roundKey(round, "fit"), pathFrom(spec.folder, file)];
    if (!existsSync(out)) this.recovery?.check("fit");
    const runs = this.selfPlayUpTo(round).map((run) => findRun(store, run));
    const { variant = "international" } = spec.choices;

    let notes: TrainerNotes | undefined;
    let dueMs = 0;
    const onNotes: TrainingTask["onNotes"] = (latest, final) => {
      notes = latest;
      if (final === undefined && performance.now() < dueMs) return;
      dueMs = performance.now() + NOTES_INTERVAL_MS;
      try {
        writeAtOnce(store, () => saveJobStep(store, job.id(), { key, result: latest }));
      } catch (error) {
        // A locked database does not stop the training. The progress is saved at a later call.
        if (!isLocked(error)) throw error;
      }
    };
    await this.trainer.train({
      store,
      round,
      best: await this.best.read(),
      games: { runs: runs.slice(-ROUNDS_LEARNED_FROM), variant },
      earlierGames: { runs: runs.slice(0, -ROUNDS_LEARNED_FROM), variant },
      out,
      onNotes,
      run: job.runOf(key),
      onRun: (run) => job.attach(key, run),
    });

    // The loss values are copied into the job, so they remain if the fit's run is deleted.
    const { losses, output } = notes ?? this.stored(round);
    await job.save(key, { losses, output });
    const identity = existsSync(out) ? (await this.engines.read(file)).player.identity : null;
    await job.save(roundKey(round, "engine"), { file: identity === null ? null : file, identity });
    if (identity === null) await job.save(roundKey(round, "verdict"), "no-gain");
  }
}
