// Trains an external engine by running the command in the `[training]` table of its definition.
// Each finished step leaves a file in the round's folder, from which a later attempt resumes:
//
//     NAME/positions.npy -> NAME/weights.bin -> NAME.toml

import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { findOnPath, programFile } from "../../engines/definitions/find-program.js";
import type { ResolvedEngine } from "../../engines/definitions/resolve.js";
import { saveEngine } from "../../engines/definitions/save.js";
import { trainedWeights, withTrainedWeights } from "../../engines/definitions/trained-weights.js";
import type { ExternalDefinition } from "../../engines/external/definition.js";
import { hashOfPath } from "../../engines/external/file-hashes.js";
import { runLogged } from "../../engines/external/logged-command.js";
import type { TrainingTable } from "../../engines/external/training-table.js";
import { isBuiltin } from "../../engines/player.js";
import type { RunHooks } from "../../run/hooks.js";
import { whileBuilding } from "../../system/build-gate.js";
import { removeScratch, renamePath } from "../../system/busy-files.js";
import { at, causeOf, codeOf, InputError, quoted, RunError } from "../../system/errors.js";
import { draftOf } from "../../system/drafts.js";
import { exportPositions } from "../data/export-positions.js";
import { TrainerOutput } from "./trainer-output.js";
import type { Trainer, TrainingTask } from "./trainer.js";
import { checkOption, refusalOf, type TrialConditions } from "./trial.js";

const POSITION_FILES = { text: "positions.txt", csv: "positions.csv", npy: "positions.npy" };
const MAX_LOG_BYTES = 64 * 1024 * 1024;

type CommandConditions = TrialConditions & Pick<RunHooks, "onNotice" | "onStatus">;

interface RoundFiles {
  readonly folder: string;
  readonly positions: string;
  readonly weights: string;
  readonly log: string;
}

function definitionOf({ player: { name, definition } }: ResolvedEngine): ExternalDefinition {
  if (isBuiltin(definition)) throw new Error(`${name} is built in, and has no trainer of its own`);
  return definition;
}

/** Renames a file from an earlier attempt, so that it is not mistaken for this attempt's output. */
function setAside(file: string): void {
  if (existsSync(file)) renamePath(file, join(dirname(file), `earlier-${basename(file)}`));
}

/** Keeps a failed trainer's files, which may be hours of work. Returns a line that says where they are. */
function keepUnfinished(drafts: string, { folder }: RoundFiles): string {
  if (readdirSync(drafts).length === 0) return "";
  const kept = join(folder, "unfinished");
  removeScratch(kept);
  renamePath(drafts, kept);
  return `\nwhat it wrote is kept in ${kept}`;
}

function lackOfWeights(out: string): string | undefined {
  const stats = statSync(out, { throwIfNoEntry: false });
  if (stats?.isFile() === true) return stats.size > 0 ? undefined : "it left {out} empty";
  if (stats !== undefined) return "it made {out} a folder, where one file is needed";
  const [other] = readdirSync(dirname(out));
  return other === undefined
    ? "it wrote nothing to {out}"
    : `it wrote ${quoted(other)}, not {out}; file under [training] gives {out} that name`;
}

function stopped(why: string, output: string, { log }: RoundFiles): RunError {
  const end =
    output === ""
      ? "the trainer printed nothing"
      : `the trainer's output, which is in ${log}, ends:\n${output.replace(/^/gm, "  ")}`;
  return new RunError(
    [why, end, "the same command continues from here, and so does resume"].join("\n"),
  );
}

export class CommandTrainer implements Trainer {
  readonly kind = "command";

  /**
   * Every round uses the `[training]` table and working directory of the starting engine, `first`.
   * So a user can repair a job by editing that engine's file.
   */
  constructor(
    private readonly first: ResolvedEngine,
    private readonly table: TrainingTable,
    private readonly conditions: CommandConditions,
  ) {}

  async check(): Promise<void> {
    const { first, table, conditions } = this;
    this.program();
    if (!table.command.some((word) => word.includes("{out}"))) {
      throw new InputError(
        `${first.file.path}: training: command: it needs {out}, the file for the new weights`,
      );
    }
    await checkOption(first, definitionOf(first), table.option, conditions);
  }

  async train(task: TrainingTask): Promise<void> {
    const folder = task.out.replace(/\.toml$/, "");
    const files = {
      folder,
      positions: join(folder, POSITION_FILES[this.table.format]),
      weights: join(folder, this.table.file),
      log: join(folder, "trainer.log"),
    };
    try {
      if (!existsSync(task.out)) await this.makeEngine(task, files);
    } catch (error) {
      if (!/^E[A-Z]+$/.test(codeOf(error) ?? "")) throw error;
      throw new RunError(`${folder}: ${causeOf(error)}`);
    }
    for (const name of Object.values(POSITION_FILES)) removeScratch(join(folder, name));
  }

  private program(): string {
    const { path } = this.first.file;
    const { cwd } = definitionOf(this.first);
    const [word = ""] = this.table.command;
    const apart = "in items of their own";
    return at(`${path}: training: command`, () => {
      const found = programFile(word, cwd, dirname(path), apart) ?? findOnPath(word, cwd);
      if (found !== undefined) return found;
      const advice = /\s/.test(word) ? `; put its arguments ${apart}` : "";
      throw new InputError(`cannot start ${quoted(word)}: no such program on the PATH${advice}`);
    });
  }

  private async makeEngine(task: TrainingTask, files: RoundFiles): Promise<void> {
    const { best, out } = task;
    const { table } = this;
    const definition = definitionOf(best);
    const refusal = (): Promise<string | undefined> =>
      refusalOf(best, withTrainedWeights(definition, table.option, files.weights), this.conditions);

    // If an earlier attempt left weights, test them before training again. The engine may have
    // rejected them only because of a problem with this machine.
    if (!existsSync(files.weights) || (await refusal()) !== undefined) {
      const output = await this.makeWeights(task, files);
      const why = await refusal();
      if (why !== undefined)
        throw stopped(
          `the trainer wrote ${files.weights}, which is refused: ${why}`,
          output,
          files,
        );
    }
    if (hashOfPath(files.weights) === trainedWeights(definition)?.hash) return;

    // The definition gets a relative path to the weights, unless that path would find another job's
    // weights in the engine's own folder, which is searched first.
    const nearby = `./${basename(files.folder)}/${table.file}`;
    const [found, own] = [resolve(definition.cwd, nearby), resolve(files.weights)];
    const path = found !== own && existsSync(found) ? own : nearby;
    const options = { ...definition.options, [table.option]: path };
    await saveEngine(
      { definition: { ...definition, options }, assets: best.assets, training: table },
      out,
      `${best.player.name}, trained further`,
      { signal: this.conditions.signal },
    );
  }

  private async exportOnce(task: TrainingTask, out: string): Promise<void> {
    if (existsSync(out)) return;
    const { store, games, earlierGames, round } = task;
    const { format, unique, shuffle } = this.table;
    const { signal, onStatus } = this.conditions;
    const onProgress = (): void => onStatus?.(`exporting the positions to ${out}`);
    // `earlierGames` keeps the number of each group of games the same in every round. Otherwise a
    // trainer that splits its data by group would validate on games that it trained on earlier.
    const request = { format, unique, shuffle, seed: round, earlierGames, signal, onProgress };
    const { positions } = await exportPositions(store, games, { ...request, out: { file: out } });
    if (positions > 0) return;
    removeScratch(out);
    throw new RunError("the games have no quiet positions to learn from");
  }

  /** Runs the trainer, and returns the last lines that it printed. */
  private async makeWeights(task: TrainingTask, files: RoundFiles): Promise<string> {
    const { table } = this;
    const { signal, onNotice, onStatus } = this.conditions;
    mkdirSync(files.folder, { recursive: true });
    for (const name of readdirSync(files.folder))
      if (name.endsWith(".partial")) removeScratch(join(files.folder, name));
    await this.exportOnce(task, files.positions);
    for (const file of [files.weights, files.log]) setAside(file);

    onNotice?.(
      `Round ${task.round}: training on ${files.positions}; the output goes to ${files.log}`,
    );
    // The temporary file has the final file's name, because a trainer may check the extension.
    const draft = resolve(draftOf(files.weights), table.file);
    const values = {
      positions: resolve(files.positions),
      previous: trainedWeights(definitionOf(task.best))?.path ?? "",
      out: draft,
      round: String(task.round),
    };
    const { cwd } = definitionOf(this.first);
    const output = new TrainerOutput(() => {
      task.onNotes(output.notes);
      onStatus?.(`training: ${output.lastLine}`);
    });
    try {
      mkdirSync(dirname(draft));
      const args = table.command.slice(1);
      const training = {
        launch: { command: this.program(), args, cwd, settings: {}, values },
        limitSeconds: table.timeout,
        limitSetting: "timeout under [training]",
        log: files.log,
        maxLogBytes: MAX_LOG_BYTES,
        signal,
        reader: () => output.reader(),
      };
      // A trainer may use every core, so it must not run while a lab plays games on a clock.
      const failure = await whileBuilding(() => runLogged(training), signal);
      task.onNotes(output.notes, "final");
      if (failure !== undefined) signal?.throwIfAborted();
      const why = failure ?? lackOfWeights(draft);
      if (why !== undefined) {
        const kept = keepUnfinished(dirname(draft), files);
        throw stopped(`the trainer failed: ${why}${kept}`, output.notes.output, files);
      }

      const handle = await open(draft, "r+");
      await handle.sync().finally(() => handle.close());
      renamePath(draft, files.weights);
      return output.notes.output;
    } finally {
      removeScratch(dirname(draft));
    }
  }
}
