// The whole loop, several times over: play, fit, verify, and keep only what passes. Each step is a
// run with a name of its own, so the same request carries on where it was stopped.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { ENGINE_FOLDER } from "../engines/definitions/engine-file.js";
import { resolveEngine, type ResolvedEngine } from "../engines/definitions/resolve.js";
import { placeFor } from "../engines/definitions/save.js";
import { requireBuiltin } from "../engines/player.js";
import { findBook } from "../openings/find-book.js";
import { deriveSeed } from "../openings/seeds.js";
import type { Report } from "../results/report.js";
import type { ExecutorProvider } from "../run/executor.js";
import type { RunHooks } from "../run/hooks.js";
import { keptChoices } from "../run/kept-choices.js";
import { playedRun, resumeRun } from "../run/resume-run.js";
import type { RunChoices } from "../run/run-options.js";
import { bookFor, startPlan } from "../run/start-run.js";
import { seatsOf } from "../store/players.js";
import { findRuns, runNamed } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { InputError, RunError } from "../system/errors.js";
import { NoGain } from "./fit.js";
import { fitEngine, type FitRequest } from "./texel.js";
import { unseenOpenings, verdictOn, verify, type Verification } from "./verify.js";

export interface RoundsRequest {
  /** The start of the names of its runs and engines. */
  readonly name: string;
  readonly rounds: number;
  /** For the self-play. The tests have the same conditions, with `sprt` and the default book. */
  readonly choices: RunChoices;
  readonly fitting: Omit<FitRequest, "out">;
  readonly executor: ExecutorProvider;
  /** Gives the hooks for one run. */
  readonly watch: <T>(play: (hooks: RunHooks) => Promise<T>) => Promise<T>;
  readonly onRound: (round: Round) => void;
}

export interface Round {
  readonly round: number;
  /** `null` if the fit found nothing to learn. */
  readonly file: string | null;
  readonly verification: Verification | null;
}

/** Older games come from weaker engines. */
const ROUNDS_LEARNED_FROM = 3;

class Training {
  private readonly gameRuns: string[] = [];

  constructor(
    private readonly store: Store,
    private readonly request: RoundsRequest,
    public best: ResolvedEngine,
  ) {}

  async round(round: number): Promise<Round> {
    const name = `${this.request.name}-${round}`;
    const file = join(ENGINE_FOLDER, `${name}.toml`);
    const resumed = runNamed(this.store, `${name}-games`) !== undefined;
    if (!resumed) placeFor(name);
    await this.selfPlay(`${name}-games`, round);
    if (!existsSync(file) && !(await this.fit(file)))
      return { round, file: null, verification: null };

    const candidate = resolveEngine(file);
    const verification = await this.test(`${name}-test`, candidate, round);
    if (verification.keep) this.best = candidate;
    return { round, file, verification };
  }

  /** Starts the run of this name, or carries on with it. */
  private async run(
    name: string,
    choices: RunChoices,
    start: (hooks: RunHooks) => Promise<Report>,
  ): Promise<Report> {
    const { store, request } = this;
    const id = runNamed(store, name);
    if (id !== undefined && seatsOf(store, id).at(-1)?.identity !== this.best.player.identity) {
      throw new InputError(`the run ${name} was played by another engine; choose another --name`);
    }
    // A stored run keeps its own length.
    const changes = { ...request.choices, pairs: undefined };
    const report = await request.watch((given) => {
      const hooks = { ...given, waitsForLock: true };
      if (id === undefined) return start(hooks);
      const kept = keptChoices(playedRun(store, id).settings, choices).join(", ");
      if (kept !== "")
        hooks.onWarning?.(
          `the run ${name} keeps the ${kept} that it began with; to play it afresh, choose another --name`,
        );
      return resumeRun(store, id, changes, request.executor, hooks);
    });
    request.fitting.signal?.throwIfAborted();
    if (report.status !== "finished") throw new RunError(`${name}: ${report.error}`);
    return report;
  }

  private seedFor(round: number, step: number): number | undefined {
    const { seed } = this.request.choices;
    return seed === undefined ? undefined : deriveSeed(seed, round, step);
  }

  private async selfPlay(name: string, round: number): Promise<void> {
    const {
      sprt: _sprt,
      model: _model,
      alpha: _alpha,
      beta: _beta,
      ...given
    } = this.request.choices;
    const choices = { ...given, name, seed: this.seedFor(round, 0) };
    const field = [this.best, this.best];
    await this.run(name, choices, async (hooks) =>
      startPlan(
        { kind: "selfplay", field, choices, book: await bookFor("selfplay", choices) },
        this.request.executor,
        hooks,
      ),
    );
    this.gameRuns.push(name);
  }

  private async fit(out: string): Promise<boolean> {
    const runs = findRuns(this.store, this.gameRuns.slice(-ROUNDS_LEARNED_FROM));
    const variant = this.request.choices.variant ?? "international";
    try {
      await fitEngine(this.store, this.best, { runs, variant }, { ...this.request.fitting, out });
      return true;
    } catch (error) {
      if (error instanceof NoGain) return false;
      throw error;
    }
  }

  private async test(
    name: string,
    candidate: ResolvedEngine,
    round: number,
  ): Promise<Verification> {
    const { pairs: _pairs, games: _games, ...given } = this.request.choices;
    // The given book is for the self-play alone.
    const choices = { ...given, name, book: undefined, seed: this.seedFor(round, 1) };
    const match = await this.run(name, choices, async (hooks) => {
      const whole = await findBook("default", { variant: given.variant ?? "international" });
      const book = unseenOpenings(
        this.store,
        findRuns(this.store, this.gameRuns).map(({ id }) => id),
        whole,
      );
      return (await verify([candidate, this.best], book, choices, this.request.executor, hooks))
        .match;
    });
    return verdictOn(match);
  }
}

export async function trainRounds(
  store: Store,
  start: ResolvedEngine,
  request: RoundsRequest,
): Promise<{ rounds: Round[]; best: ResolvedEngine }> {
  requireBuiltin(start.player);
  const training = new Training(store, request, start);
  const rounds: Round[] = [];
  for (let number = 1; number <= request.rounds; number++) {
    const round = await training.round(number);
    rounds.push(round);
    request.onRound(round);
  }
  return { rounds, best: training.best };
}
