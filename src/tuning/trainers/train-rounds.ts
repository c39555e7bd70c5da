// The whole loop, several times over: play, train, verify, and keep only what passes. Each step is
// recorded, so the same request carries on where it was stopped.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { ENGINE_FOLDER } from "../../engines/definitions/engine-file.js";
import type { ResolvedEngine } from "../../engines/definitions/resolve.js";
import { placeFor } from "../../engines/definitions/save.js";
import { isBuiltin } from "../../engines/player.js";
import {
  roundReport,
  trainingReport,
  type TrainingRoundReport,
  type TrainingReport,
} from "../../results/training-report.js";
import { settingsFrom } from "../../run/run-options.js";
import { writeAtOnce, writePatiently } from "../../store/patience.js";
import { findRun } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import { roundOf, saveRound, type StoredRound, type Training } from "../../store/trainings.js";
import { isLocked } from "../../store/trouble.js";
import { InputError } from "../../system/errors.js";
import { CommandTrainer, type CommandConditions } from "./command-trainer.js";
import { fitTrainer, type Fitting } from "./fit-trainer.js";
import { engineReader } from "./job-engines.js";
import { withJob } from "./job.js";
import { RoundRuns, type JobEngine, type RoundPlay } from "./round-runs.js";
import type { Trainer, TrainingTask } from "./trainer.js";

export interface RoundsRequest extends RoundPlay, Pick<CommandConditions, "onStep" | "onStatus"> {
  /** The first engine, as a user names it. */
  readonly engine: string;
  /** The start of the names of its runs and engines. */
  readonly name: string;
  readonly rounds: number;
  /** For a built-in engine. */
  readonly fitting: Fitting;
  readonly onWarning: (message: string) => void;
  readonly onRound: (round: TrainingRoundReport) => void;
}

/** Older games come from weaker engines. */
const ROUNDS_LEARNED_FROM = 3;

/** A trainer's notes are saved this often, for those who watch the job. */
const NOTES_MS = 1000;

function trainerFor(first: ResolvedEngine, request: RoundsRequest): Trainer {
  const { file } = first;
  if (isBuiltin(file)) return fitTrainer(request.fitting);
  if (file.training === undefined) {
    throw new InputError(
      `${file.path}: ${file.name} is another program, so it needs a trainer of its own; ` +
        "give its command, format and option in a [training] table",
    );
  }
  const { choices, signal, onStep, onStatus } = request;
  const conditions = { ...settingsFrom("match", choices), signal, onStep, onStatus };
  return new CommandTrainer(first, file.training, conditions);
}

interface Parts {
  readonly first: ResolvedEngine;
  readonly trainer: Trainer;
  readonly readEngine: (spec: string) => Promise<ResolvedEngine>;
}

class Loop {
  private readonly runs: RoundRuns;
  private readonly first: JobEngine;
  private best: JobEngine;

  constructor(
    private readonly store: Store,
    private readonly job: Training,
    private readonly request: RoundsRequest,
    private readonly parts: Parts,
  ) {
    this.runs = new RoundRuns(store, job, request);
    this.first = { identity: job.identity, read: () => Promise.resolve(parts.first) };
    this.best = this.first;
  }

  async run(): Promise<void> {
    for (let round = 1; round <= this.request.rounds; round++) {
      const record = await this.round(roundOf(this.store, this.job, round));
      this.request.onRound(roundReport(this.store, record));
    }
    // The file that the report recommends must still be what passed.
    await this.best.read();
  }

  private async round(stored: StoredRound): Promise<StoredRound> {
    let record = stored;
    // A run that was deleted after its round's verdict is not played again.
    const play = async (step: "games" | "test" | "elo", field: JobEngine[]): Promise<void> => {
      if (record.runs[step] === null && record.verdict !== null && step !== "elo") return;
      const { run, outcome } = await this.runs.play(record, step, field);
      const verdict = record.verdict ?? (step === "test" ? (outcome ?? "inconclusive") : null);
      record = await this.save({ ...record, runs: { ...record.runs, [step]: run }, verdict });
    };

    if (record.verdict === null) await this.begin(record);
    await play("games", [this.best]);
    if (record.verdict === null) record = await this.train(record);
    const { file, identity } = record;
    if (file === null || identity === null) return record;

    const trained = { identity, read: () => this.unchanged(file, identity) };
    if (record.runs.elo !== null || (this.request.eloPairs > 0 && existsSync(file)))
      await play("elo", [trained, this.first]);
    // The test comes last, so that it is the latest run, which `report` and `export` take by default.
    await play("test", [trained, this.best]);
    if (record.verdict === "passed") this.best = trained;
    return record;
  }

  private nameOf({ round }: StoredRound): string {
    return `${this.job.name}-${round}`;
  }

  private async begin(record: StoredRound): Promise<void> {
    if (record.file !== null) return;
    if (record.runs.games === null) placeFor(this.nameOf(record));
    await this.parts.trainer.check?.();
    await this.save(record);
  }

  private async train(before: StoredRound): Promise<StoredRound> {
    const { store, job } = this;
    const { round } = before;
    const out = join(ENGINE_FOLDER, `${this.nameOf(before)}.toml`);
    const runs = this.runs.selfPlayUpTo(round).map((run) => findRun(store, run));
    const { variant = "international" } = this.request.choices;
    const games = { runs: runs.slice(-ROUNDS_LEARNED_FROM), variant };
    const earlierGames = { runs: runs.slice(0, -ROUNDS_LEARNED_FROM), variant };

    let record = before;
    let dueMs = 0;
    const onNotes: TrainingTask["onNotes"] = ({ losses, output = null, fit = null }, final) => {
      record = { ...record, losses, output, runs: { ...record.runs, fit } };
      if (final === undefined && performance.now() < dueMs) return;
      dueMs = performance.now() + NOTES_MS;
      try {
        writeAtOnce(store, () => saveRound(store, job, record));
      } catch (error) {
        // The training goes on, and the notes are saved later.
        if (!isLocked(error)) throw error;
      }
    };
    const best = await this.best.read();
    await this.parts.trainer.train({ store, round, best, games, earlierGames, out, onNotes });

    if (!existsSync(out))
      return this.save({ ...record, file: null, identity: null, verdict: "no-gain" });
    return this.save({
      ...record,
      file: out,
      identity: (await this.parts.readEngine(out)).player.identity,
    });
  }

  private async unchanged(file: string, identity: string): Promise<ResolvedEngine> {
    const engine = await this.parts.readEngine(file);
    if (engine.player.identity === identity) return engine;
    throw new InputError(
      `${file} is no longer the engine that was tested; put its files back, or choose another --name`,
    );
  }

  private async save(record: StoredRound): Promise<StoredRound> {
    await writePatiently(this.store, () => saveRound(this.store, this.job, record), this.request);
    return record;
  }
}

export async function trainRounds(store: Store, request: RoundsRequest): Promise<TrainingReport> {
  const { name, rounds } = request;
  const readEngine = engineReader(store, name, request.signal);
  const first = await readEngine(request.engine);
  const trainer = trainerFor(first, request);
  const plan = { name, first, trainer: trainer.kind, plannedRounds: rounds };
  const ended = await withJob(store, plan, request, (job) =>
    new Loop(store, job, request, { first, trainer, readEngine }).run(),
  );
  return trainingReport(store, ended, rounds);
}
