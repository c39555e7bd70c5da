// Finds the commit that made an engine weaker, with SPRTs of commits against the good commit.

import {
  findEngineFile,
  readEngineFile,
  repositoryOfEngine,
  type EngineFile,
} from "../../engines/definitions/engine-file.js";
import {
  loadEngine,
  parseEngineSpec,
  type ResolvedEngine,
} from "../../engines/definitions/resolve.js";
import { tryOut } from "../../engines/external/start.js";
import { identityOf } from "../../engines/identity.js";
import { ownBookOf, withOwnBook } from "../../engines/own-book/find-own-book.js";
import { shortIdentity } from "../../engines/player.js";
import { setting, type ValuesOf } from "../../input/setting.js";
import { realNumber, text } from "../../input/values.js";
import { deriveSeed } from "../../openings/seeds.js";
import type { Bisection, BisectStep, SkippedCommit } from "../../results/job-results.js";
import type { PairingReport, Report } from "../../results/report.js";
import { IDENTICAL_PAIRS } from "../../results/tally.js";
import type { RunHooks } from "../../run/hooks.js";
import { refuseScreen, settingsFrom, type GivenSettings } from "../../run/run-options.js";
import { SESSION_SETTINGS } from "../../run/run-settings.js";
import { specAt } from "../../run/stages/plan-stages.js";
import { bookFor, type RunPlan } from "../../run/start-run.js";
import { unusedSettings } from "../../run/ignored-settings.js";
import { bestProbe, suspectsAmong, type Probe } from "../../stats/change-point.js";
import type { SubmittedInputs } from "../../store/settings.js";
import { contentHash } from "../../system/content-hash.js";
import { atAsync, InputError, quoted, RunError } from "../../system/errors.js";
import { lineOfCommits, type Commit } from "../../system/git/history.js";
import { commitOf } from "../../system/git/repository.js";
import { commitText, type BisectFinding } from "../conclusion.js";
import { baseFrom, type JobContext, type JobKind, type JobSpec, type NewJob } from "../job.js";
import { fixedBook } from "../stage-inputs.js";

export const BISECT_SETTINGS = {
  engine: setting(text, {
    value: "ENGINE",
    about: "an engine whose definition names a repository",
    required: true,
  }),
  good: setting(text, {
    value: "REVISION",
    about: "a commit at which the engine was still strong",
  }),
  bad: setting(text, {
    value: "REVISION",
    about: "a later commit at which the engine is weaker",
    default: "HEAD",
  }),
  loss: setting(realNumber(1, 100, "normalized Elo"), {
    value: "ELO",
    about:
      "the smallest loss of strength to look for, in normalized Elo (doubling it needs a quarter of the games)",
    default: 20,
  }),
  confidence: setting(realNumber(60, 99.99, "a percentage"), {
    value: "PERCENT",
    about: "stop when one commit is the cause with this probability",
    default: 95,
  }),
};

type Settings = ValuesOf<typeof BISECT_SETTINGS>;

/**
 * The log-likelihood ratio for a commit that plays the same moves as the good commit. It is based
 * on the chance that a change which affects 2% of the pairs appears in none of the pairs played.
 */
const IDENTICAL_LLR = -IDENTICAL_PAIRS * Math.log(0.98);

export interface BisectSpec extends JobSpec, Pick<Settings, "engine" | "loss" | "confidence"> {
  /** The folder where the job was started. The job's paths are relative to it. */
  readonly folder: string;
  /** The commits in order, from the good commit to the bad commit. */
  readonly line: readonly Commit[];
  /**
   * The identity of the engine at the good commit. A lab's job gets this and `conditions` only when
   * it runs.
   */
  readonly identity?: string;
  /**
   * A hash of `identity` and the settings. Each test's uid and seed are derived from it, so
   * bisections that start from the same good commit can reuse each other's tests.
   */
  readonly conditions?: string;
  /** Set only for a lab's test. @internal */
  readonly submitted?: SubmittedInputs;
}

export function findingOf(
  { status, suspects, chance, commits, steps }: Bisection,
  loss: number,
): BisectFinding {
  const identical = steps.every(({ pairing }) => pairing.identical);
  return { status, suspects, chance, commits, loss, identical };
}

/** Adds the SPRT bounds to the settings, and validates the settings. */
export function bisectSettings(given: GivenSettings, loss: number): GivenSettings {
  if (given.sprt !== undefined)
    throw new InputError("sprt: the bounds of a bisection's tests follow from loss; give that");
  refuseScreen(given, "a bisection");
  const settings = { ...given, sprt: { elo0: -loss, elo1: 0 } };
  settingsFrom("match", settings);
  return settings;
}

function conditionsOf(identity: string, given: GivenSettings): string {
  const played = Object.entries(given).filter(
    ([key]) => !Object.hasOwn(SESSION_SETTINGS, key) && key !== "db",
  );
  return contentHash(JSON.stringify([identity, played]));
}

function commitAt(line: readonly Commit[], index: number): Commit {
  const commit = line[index];
  if (commit === undefined) throw new RangeError(`there is no commit ${index}`);
  return commit;
}

async function engineAt(
  file: EngineFile,
  spec: string,
  { commit }: Commit,
  options: { readonly base?: string; readonly signal?: AbortSignal },
): Promise<ResolvedEngine> {
  const engine = await loadEngine(file, parseEngineSpec(specAt(commit, spec)).changes, options);
  const name = `${file.name}-${shortIdentity(commit)}`;
  return { ...engine, player: { ...engine.player, name } };
}

/** Gives a commit the book of the good commit, because the book's file may have grown meanwhile. */
function withBookOf(
  good: ResolvedEngine,
  { file, player, assets }: ResolvedEngine,
): ResolvedEngine {
  const book = ownBookOf({ ...good.player, assets: good.assets });
  const { definition, ...parts } = withOwnBook({ ...player, assets }, book);
  return { ...parts, file, player: { ...player, definition, identity: identityOf(definition) } };
}

async function prepare(
  { engine, good, bad, loss, confidence }: Settings,
  given: GivenSettings,
  { signal }: RunHooks,
): Promise<NewJob<BisectSpec>> {
  if (good === undefined) throw new InputError("name a commit that is strong with --good");
  await bookFor("match", given);
  const choices = bisectSettings(given, loss);

  const file = readEngineFile(findEngineFile(parseEngineSpec(engine).engine));
  const repository = repositoryOfEngine(file);
  if (repository === undefined)
    throw new InputError(`${file.path}: to be built from its commits, it needs a repository`);
  const find = (revision: string): Promise<string> => commitOf(repository, revision, { signal });
  const line = await lineOfCommits(repository, await find(good), await find(bad));
  if (line === undefined)
    throw new InputError(
      `the bad commit ${quoted(bad)} must come after the good one, ${quoted(good)}`,
    );

  const { identity } = (
    await atAsync("the good commit", () => engineAt(file, engine, commitAt(line, 0), { signal }))
  ).player;
  const conditions = conditionsOf(identity, choices);
  return {
    spec: { engine, folder: process.cwd(), loss, confidence, line, identity, conditions, choices },
    request: `${conditions} ${commitAt(line, line.length - 1).commit}`,
  };
}

/** Returns the report of the commit's test, or the reason why the commit cannot be played. */
async function testCommit(
  spec: BisectSpec,
  job: JobContext,
  { commit, attempt, good }: { commit: Commit; attempt: number; good: ResolvedEngine },
): Promise<Report | string> {
  const { choices } = spec;
  const uid = contentHash(
    JSON.stringify([
      spec.conditions ?? conditionsOf(good.player.identity, choices),
      commit.commit,
      attempt,
    ]),
  ).slice(0, 32);
  let unusable: string | undefined;
  const plan = async (): Promise<RunPlan> => {
    try {
      // The file is not read again, because an edit to it would look like a change in the commit.
      const options = { base: baseFrom(spec.folder), signal: job.signal };
      const engine = withBookOf(good, await engineAt(good.file, spec.engine, commit, options));
      const { variant, startupMs } = settingsFrom("match", choices);
      await tryOut(engine.player, { variant, startupMs, signal: job.signal });
      const name = `${choices.name ?? "bisect"}-${shortIdentity(commit.commit)}`;
      // Each test gets its own seed, so a second test of a commit plays different openings.
      const seed = deriveSeed(Number.parseInt(uid.slice(0, 8), 16));
      const book = spec.submitted
        ? fixedBook(job, spec.submitted.book)
        : await job.book("match", choices, baseFrom(spec.folder));
      return {
        kind: "match",
        field: [engine, good],
        given: { ...choices, name, seed },
        book,
        endsIfIdentical: true,
      };
    } catch (error) {
      if (error instanceof InputError) unusable = error.message;
      throw error;
    }
  };
  return job.play(`${commit.commit}-${attempt + 1}`, plan, uid).catch((error: unknown) => {
    if (unusable === undefined && job.signal?.aborted !== true) throw error;
    return unusable ?? "it was interrupted";
  });
}

/** Returns the pairing that a test measured, or the reason why the test says nothing about strength. */
function evidenceIn(report: Report): { run: number; pairing: PairingReport; llr: number } | string {
  const { run, status, error, failure, outcome } = report;
  const [pairing] = report.pairings;
  if (failure === "forfeits" || outcome === "forfeits") return `forfeits decided run ${run}`;
  if (pairing?.unequalLimits)
    return `${pairing.unequalLimits.engine} overran its limit in run ${run}`;
  if (status !== "finished" || !pairing?.sprt) throw new RunError(`run ${run}: ${error}`);
  return { run, pairing, llr: pairing.identical ? IDENTICAL_LLR : pairing.sprt.llr };
}

async function search(spec: BisectSpec, job: JobContext): Promise<Bisection> {
  const { line, choices } = spec;
  const { signal, onWarning } = job.hooks;
  const file =
    spec.submitted?.file ??
    readEngineFile(findEngineFile(parseEngineSpec(spec.engine).engine, baseFrom(spec.folder)));
  const good = await atAsync("the good commit", () =>
    engineAt(file, spec.engine, commitAt(line, 0), { base: baseFrom(spec.folder), signal }),
  );
  const identity = spec.identity ?? (await job.step("identity", async () => good.player.identity));
  if (good.player.identity !== identity)
    throw new InputError(
      `${spec.engine} has changed since the bisection began; put it back, or start afresh`,
    );
  for (const warning of unusedSettings(choices, [good])) onWarning?.(warning);
  const { variant, startupMs } = settingsFrom("match", choices);
  await tryOut(good.player, { variant, startupMs, signal });

  const last = line.length - 1;
  const maxSteps = 8 + 3 * Math.ceil(Math.log2(last));
  const probes: Probe[] = [];
  const steps: BisectStep[] = [];
  const skipped = new Map<number, SkippedCommit>();
  for (;;) {
    const candidates = suspectsAmong(last, probes, new Set(skipped.keys()));
    const { commits, chance } = candidates.reduce((a, b) => (b.chance > a.chance ? b : a));
    const suspects = commits.map((index) => commitAt(line, index));
    const result = (status: Bisection["status"]): Bisection => {
      const commit =
        status === "found" && suspects.length === 1 ? commitAt(suspects, 0).commit : null;
      return {
        commit,
        status,
        suspects,
        chance,
        commits: last,
        steps,
        skipped: [...skipped.values()],
      };
    };
    if (chance >= spec.confidence / 100) return result(suspects.length > 0 ? "found" : "no-loss");
    if (steps.length >= maxSteps) return result("unsure");

    const index = bestProbe(candidates);
    const commit = commitAt(line, index);
    const attempt = probes.filter((probe) => probe.commit === index).length;
    const tested = await testCommit(spec, job, { commit, attempt, good });
    if (signal?.aborted === true && (typeof tested === "string" || tested.status !== "finished"))
      return result("interrupted");
    const evidence = typeof tested === "string" ? tested : evidenceIn(tested);
    if (typeof evidence !== "string") {
      probes.push({ commit: index, llr: evidence.llr });
      steps.push({ ...commit, run: evidence.run, pairing: evidence.pairing });
      continue;
    }
    if (index === last) throw new InputError(`the bad commit cannot be tested: ${evidence}`);
    skipped.set(index, { ...commit, reason: evidence });
    onWarning?.(`${commitText(commit)} is skipped: ${evidence}`);
  }
}

export const bisect: JobKind<Settings, BisectSpec, Bisection> = {
  name: "bisect",
  settings: BISECT_SETTINGS,
  prepare,
  async run(spec, job) {
    const found = await search(spec, job);
    if (found.status !== "interrupted") await job.save("finding", findingOf(found, spec.loss));
    return found;
  },
  statusOf: ({ status }) => (status === "interrupted" ? status : "finished"),
};
