// The games of a round: self-play, its engine's match against the first, and that engine's test.
// Each is a run with a name of its own, which is started or carried on with.

import type { ResolvedEngine } from "../../engines/definitions/resolve.js";
import { findBook, type FoundBook } from "../../openings/find-book.js";
import { deriveSeed } from "../../openings/seeds.js";
import type { Report } from "../../results/report.js";
import type { ExecutorProvider } from "../../run/executor.js";
import type { RunHooks } from "../../run/hooks.js";
import { keptChoices } from "../../run/kept-choices.js";
import { playedRun, resumeRun } from "../../run/resume-run.js";
import type { RunChoices } from "../../run/run-options.js";
import { bookFor, startPlan } from "../../run/start-run.js";
import { seatsOf } from "../../store/players.js";
import type { Store } from "../../store/store.js";
import { roundRunName, roundsOf, type StoredRound, type Training } from "../../store/trainings.js";
import { InputError, RunError } from "../../system/errors.js";
import { unseenOpenings, VERIFY_BOUNDS } from "../verify.js";

export interface RoundPlay {
  /** For the self-play. The other runs have the same conditions, and the default book. */
  readonly choices: RunChoices;
  /** The length of each match against the first engine. */
  readonly eloPairs: number;
  readonly executor: ExecutorProvider;
  /** Gives the hooks for one run. */
  readonly watch: <T>(play: (hooks: RunHooks) => Promise<T>) => Promise<T>;
  readonly signal?: AbortSignal;
}

/** An engine of the job. Its file is read only if there is new work for it, so old ones can be deleted. */
export interface JobEngine {
  readonly identity: string;
  read(): Promise<ResolvedEngine>;
}

/** A step's place in this list enters its seed. */
const STEPS = ["games", "test", "elo"] as const;

type Step = (typeof STEPS)[number];

export class RoundRuns {
  private unseen: { readonly round: number; readonly book: FoundBook } | undefined;

  constructor(
    private readonly store: Store,
    private readonly job: Training,
    private readonly request: RoundPlay,
  ) {}

  async play(record: StoredRound, step: Step, field: readonly JobEngine[]): Promise<Report> {
    const { store } = this;
    const { executor, watch, signal } = this.request;
    const name = roundRunName(this.job, record.round, step);
    const choices = { ...this.choicesFor(record.round, step), name };
    const id = record.runs[step];
    const seated = id === null ? field : seatsOf(store, id);
    if (field.some(({ identity }, seat) => seated[seat]?.identity !== identity))
      throw new InputError(`the run ${name} was played by another engine; choose another --name`);

    const start = async (hooks: RunHooks): Promise<Report> => {
      const kind = step === "games" ? "selfplay" : "match";
      const book = await (step === "games"
        ? bookFor(kind, choices)
        : this.unseenBook(record.round));
      const engines = await Promise.all(field.map((engine) => engine.read()));
      return startPlan({ kind, field: engines, choices, book }, executor, hooks);
    };
    const report = await watch((given) => {
      const hooks = { ...given, waitsForLock: true };
      if (id === null) return start(hooks);
      const kept = keptChoices(playedRun(store, id).settings, choices)
        .map((flag) => (step === "elo" && flag.includes("--pairs") ? "--elo-pairs" : flag))
        .join(", ");
      if (kept !== "")
        hooks.onWarning?.(
          `the run ${name} keeps the ${kept} that it began with; to play it afresh, choose another --name`,
        );
      // A stored run keeps its own length.
      return resumeRun(store, id, { ...choices, pairs: undefined }, executor, hooks);
    });
    signal?.throwIfAborted();
    if (report.status !== "finished") throw new RunError(`${name}: ${report.error}`);
    return report;
  }

  /** The self-play of the rounds up to this one, as far as it has not been deleted. */
  selfPlayUpTo(last: number): number[] {
    return roundsOf(this.store, this.job).flatMap(({ round, runs }) =>
      round <= last ? (runs.games ?? []) : [],
    );
  }

  private choicesFor(round: number, step: Step): RunChoices {
    const { sprt = VERIFY_BOUNDS, model, alpha, beta, ...given } = this.request.choices;
    const { pairs, games, book, seed, ...conditions } = given;
    const own = {
      games: { pairs, games, book },
      test: { sprt, model, alpha, beta },
      elo: { pairs: this.request.eloPairs },
    };
    return {
      ...conditions,
      ...own[step],
      seed: seed === undefined ? undefined : deriveSeed(seed, round, STEPS.indexOf(step)),
    };
  }

  private async unseenBook(round: number): Promise<FoundBook> {
    if (this.unseen?.round !== round) {
      const { variant = "international" } = this.request.choices;
      const whole = await findBook("default", { variant });
      this.unseen = { round, book: unseenOpenings(this.store, this.selfPlayUpTo(round), whole) };
    }
    return this.unseen.book;
  }
}
