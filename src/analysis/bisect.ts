// Finding the commit that lost an engine its strength. Each step is an SPRT of one commit against the
// good one. The steps follow from the stored runs alone, so the same request carries on after a stop.

import {
  findEngineFile,
  readEngineFile,
  repositoryOfEngine,
} from "../engines/definitions/engine-file.js";
import {
  parseEngineSpec,
  resolveEngine,
  type ResolvedEngine,
} from "../engines/definitions/resolve.js";
import { tryOut } from "../engines/external/start.js";
import { shortIdentity } from "../engines/player.js";
import { deriveSeed } from "../openings/seeds.js";
import type { PairingReport, Report } from "../results/report.js";
import { IDENTICAL_PAIRS } from "../results/tally.js";
import { SESSION_SETTINGS, settingsFrom, type RunChoices } from "../run/run-options.js";
import { specAt } from "../run/stages/plan-stages.js";
import { startOrResume, type Session } from "../run/stages/start-or-resume.js";
import { bookFor, type RunPlan } from "../run/start-run.js";
import { unusedChoices } from "../run/unused-choices.js";
import { bestProbe, suspectsAmong, type Probe, type Suspects } from "../stats/change-point.js";
import { contentHash } from "../system/content-hash.js";
import { atAsync, InputError, quoted, RunError } from "../system/errors.js";
import { lineOfCommits, type Commit } from "../system/git/history.js";
import { commitOf } from "../system/git/repository.js";

export const BISECT_DEFAULTS = { loss: 20, confidence: 95 } as const;

/** Identical play is no loss. It weighs as the odds against missing a change that shows in 2% of the pairs. */
const IDENTICAL_LLR = -IDENTICAL_PAIRS * Math.log(0.98);

export interface BisectRequest {
  /** As on the command line. Its definition must name a repository. */
  readonly engine: string;
  readonly good: string;
  readonly bad: string;
  /** The least loss to look for, in normalized Elo. */
  readonly loss: number;
  /** The chance at which to stop, from 0 to 1. */
  readonly confidence: number;
  readonly choices: RunChoices;
  readonly onSkip: (skipped: SkippedCommit) => void;
}

export interface SkippedCommit extends Commit {
  readonly reason: string;
}

export interface BisectStep extends Commit {
  readonly run: number;
  /** Against the good commit. */
  readonly pairing: PairingReport;
}

export interface Bisection {
  /** `unsure` if the tests kept contradicting each other, as when several commits each lost a little. */
  readonly status: "found" | "no-loss" | "unsure" | "interrupted";
  /** The likeliest commit, or several if some of them cannot be tested. */
  readonly suspects: readonly Commit[];
  /** That the loss is theirs, or without suspects that there is none. */
  readonly chance: number;
  /** Between the good commit and the bad one, which is counted. */
  readonly commits: number;
  readonly steps: readonly BisectStep[];
  readonly skipped: readonly SkippedCommit[];
}

/** The good commit, and then each one up to the bad. */
async function lineOf(
  { engine, good, bad }: BisectRequest,
  signal?: AbortSignal,
): Promise<Commit[]> {
  const file = readEngineFile(findEngineFile(parseEngineSpec(engine).engine));
  const repository = repositoryOfEngine(file);
  if (repository === undefined)
    throw new InputError(`${file.path}: to be built from its commits, it needs a repository`);
  const find = (revision: string): Promise<string> => commitOf(repository, revision, { signal });
  const line = await lineOfCommits(repository, await find(good), await find(bad));
  if (line !== undefined) return line;
  throw new InputError(
    `the bad commit ${quoted(bad)} must come after the good one, ${quoted(good)}`,
  );
}

async function engineAt(
  spec: string,
  commit: string,
  signal?: AbortSignal,
): Promise<ResolvedEngine> {
  const engine = await resolveEngine(specAt(commit, spec), { signal });
  const name = `${engine.file.name}-${shortIdentity(commit)}`;
  return { ...engine, player: { ...engine.player, name } };
}

class Bisector {
  private readonly probes: Probe[] = [];
  private readonly steps: BisectStep[] = [];
  private readonly skipped = new Map<number, SkippedCommit>();
  private readonly uid: string;

  constructor(
    private readonly request: BisectRequest,
    private readonly session: Session,
    private readonly choices: RunChoices,
    private readonly line: readonly Commit[],
    private readonly good: ResolvedEngine,
  ) {
    for (const warning of unusedChoices(this.choices, [this.good]))
      session.hooks.onWarning?.(warning);
    const conditions = Object.entries(this.choices).filter(
      ([key]) => !Object.hasOwn(SESSION_SETTINGS, key) && key !== "db",
    );
    this.uid = contentHash(JSON.stringify([this.good.player.identity, conditions]));
  }

  async run(): Promise<Bisection> {
    const { variant, startupMs } = settingsFrom("match", this.choices);
    await tryOut(this.good.player, { variant, startupMs, signal: this.session.hooks.signal });
    const last = this.line.length - 1;
    const mostSteps = 8 + 3 * Math.ceil(Math.log2(last));
    for (let interrupted = false; ;) {
      const suspects = suspectsAmong(last, this.probes, new Set(this.skipped.keys()));
      const likeliest = suspects.reduce((a, b) => (b.chance > a.chance ? b : a));
      if (likeliest.chance >= this.request.confidence)
        return this.result(likeliest.commits.length > 0 ? "found" : "no-loss", likeliest);
      if (interrupted) return this.result("interrupted", likeliest);
      if (this.steps.length >= mostSteps) return this.result("unsure", likeliest);
      interrupted = !(await this.probe(bestProbe(suspects)));
    }
  }

  private commitAt(index: number): Commit {
    const commit = this.line[index];
    if (commit === undefined) throw new RangeError(`there is no commit ${index}`);
    return commit;
  }

  private async planAt(index: number, seed: number): Promise<RunPlan> {
    const { choices } = this;
    const engine = await engineAt(
      this.request.engine,
      this.commitAt(index).commit,
      this.session.hooks.signal,
    );
    const { variant, startupMs } = settingsFrom("match", choices);
    await tryOut(engine.player, { variant, startupMs, signal: this.session.hooks.signal });
    const name = `${choices.name ?? "bisect"}-${shortIdentity(this.commitAt(index).commit)}`;
    const book = await bookFor("match", choices);
    const field = [engine, this.good];
    return {
      kind: "match",
      field,
      choices: { ...choices, name, seed },
      book,
      endsIfIdentical: true,
    };
  }

  /** Returns false if it was interrupted. */
  private async probe(index: number): Promise<boolean> {
    const attempt = this.probes.filter(({ commit }) => commit === index).length;
    const uid = contentHash(JSON.stringify([this.uid, this.commitAt(index).commit, attempt])).slice(
      0,
      32,
    );
    // Each test has openings of its own, so that a second test of a commit is new evidence.
    const seed = deriveSeed(Number.parseInt(uid.slice(0, 8), 16));
    let unusable: InputError | undefined;
    const plan = (): Promise<RunPlan> =>
      this.planAt(index, seed).catch((error: unknown) => {
        if (error instanceof InputError) unusable = error;
        throw error;
      });
    const report = await startOrResume(uid, plan, this.session).catch((error: unknown) => {
      if (unusable === undefined && this.session.hooks.signal?.aborted !== true) throw error;
      return undefined;
    });
    if (this.session.hooks.signal?.aborted === true && report?.status !== "finished") return false;
    if (report === undefined) this.skip(index, unusable?.message ?? "");
    else this.count(index, report);
    return true;
  }

  private count(index: number, report: Report): void {
    const {
      run,
      status,
      error,
      failure,
      outcome,
      pairings: [pairing],
    } = report;
    if (failure === "forfeits" || outcome === "forfeits")
      return this.skip(index, `forfeits decided run ${run}`);
    if (pairing?.unequalLimits)
      return this.skip(index, `${pairing.unequalLimits.engine} overran its limit in run ${run}`);
    if (status !== "finished" || !pairing?.sprt) throw new RunError(`run ${run}: ${error}`);
    this.probes.push({ commit: index, llr: pairing.identical ? IDENTICAL_LLR : pairing.sprt.llr });
    this.steps.push({ ...this.commitAt(index), run, pairing });
  }

  private skip(index: number, reason: string): void {
    if (index === this.line.length - 1)
      throw new InputError(`the bad commit cannot be tested: ${reason}`);
    const skipped = { ...this.commitAt(index), reason };
    this.skipped.set(index, skipped);
    this.request.onSkip(skipped);
  }

  private result(status: Bisection["status"], { commits, chance }: Suspects): Bisection {
    return {
      status,
      suspects: commits.map((index) => this.commitAt(index)),
      chance,
      commits: this.line.length - 1,
      steps: this.steps,
      skipped: [...this.skipped.values()],
    };
  }
}

export async function bisect(request: BisectRequest, session: Session): Promise<Bisection> {
  await bookFor("match", request.choices);
  const { signal } = session.hooks;
  const choices = { ...request.choices, sprt: { elo0: -request.loss, elo1: 0 } };
  settingsFrom("match", choices);
  const line = await lineOf(request, signal);
  const good = await atAsync("the good commit", () =>
    engineAt(request.engine, line[0]?.commit ?? "", signal),
  );
  return new Bisector(request, session, choices, line, good).run();
}
