// Rates an engine by matches against the nearest levels of the ladder.

import { resolveEngine } from "../../engines/definitions/resolve.js";
import { LADDER_BOOK, ladderLevel, ladderRatings, type RatedLevel } from "../../engines/ladder.js";
import { LIMIT_SETTINGS, makeLimit } from "../../engines/limit.js";
import { flagName } from "../../input/flag.js";
import { setting, type ValuesOf } from "../../input/setting.js";
import { realNumber, text } from "../../input/values.js";
import { shippedBook } from "../../openings/find-book.js";
import { deriveSeed } from "../../openings/seeds.js";
import type { LadderRating, RatingMatch } from "../../results/job-results.js";
import type { Report } from "../../results/report.js";
import { excessOf } from "../../run/fault-rate.js";
import type { RunHooks } from "../../run/hooks.js";
import { unusedSettings } from "../../run/ignored-settings.js";
import { storedAssets } from "../../run/resume-run.js";
import { settingsFrom, type GivenSettings } from "../../run/run-options.js";
import {
  OPENING_SETTINGS,
  RECORD_SETTINGS,
  SESSION_SETTINGS,
  TIMEOUT_SETTINGS,
} from "../../run/run-settings.js";
import type { RunPlan } from "../../run/start-run.js";
import { sum, sumOver } from "../../stats/counts.js";
import { nextLadderStep, type LadderStep } from "../../stats/ladder-search.js";
import { seatsOf } from "../../store/players.js";
import { contentHash } from "../../system/content-hash.js";
import { InputError, RunError } from "../../system/errors.js";
import { baseFrom, type JobContext, type JobKind, type JobSpec, type NewJob } from "../job.js";

export const RATE_SETTINGS = {
  engine: setting(text, { value: "ENGINE", about: "the engine to rate", required: true }),
  margin: setting(realNumber(10, 200, "Elo"), {
    value: "ELO",
    about:
      "play until the 95% margin is this small; halving it needs four times the games, and it leaves out the ladder's own error",
    default: 50,
  }),
};

/** The run settings that a user may give. The others must be as when the ladder was measured. */
export const RATE_RUN_SETTINGS = {
  ...LIMIT_SETTINGS,
  ...TIMEOUT_SETTINGS,
  seed: OPENING_SETTINGS.seed,
  ...RECORD_SETTINGS,
  ...SESSION_SETTINGS,
};

type Settings = ValuesOf<typeof RATE_SETTINGS>;
type Engine = RunPlan["field"][number];

export interface RateSpec extends JobSpec, Settings {
  /** The folder where the job was started. The engine's path is relative to it. */
  readonly folder: string;
  /** The levels' ratings when the job was started, so that a resume uses the same scale. */
  readonly ladder: readonly RatedLevel[];
}

async function prepare(
  { engine, margin }: Settings,
  given: GivenSettings,
  { signal, onWarning }: RunHooks,
): Promise<NewJob<RateSpec>> {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  const [fixed] = entries.find(([key]) => !Object.hasOwn(RATE_RUN_SETTINGS, key)) ?? [];
  if (fixed !== undefined) {
    throw new InputError(
      `--${flagName(fixed)} cannot be set, because a rating is measured under the ladder's own conditions`,
    );
  }
  settingsFrom("match", given);
  const { player } = await resolveEngine(engine, {
    signal,
    commitsOnly: given.queue !== undefined,
  });
  for (const warning of unusedSettings(given, [{ player }])) onWarning?.(warning);

  const ladder = ladderRatings();
  // The margin is not part of the request, so asking for a smaller one keeps the earlier games.
  const conditions = entries.filter(
    ([key]) => !Object.hasOwn(SESSION_SETTINGS, key) && key !== "db",
  );
  const request = [
    player.identity,
    player.name,
    conditions.toSorted(([a], [b]) => (a < b ? -1 : 1)),
  ];
  return {
    spec: { engine, margin, folder: process.cwd(), ladder, choices: given },
    request: contentHash(JSON.stringify(request)),
  };
}

function matchKey(index: number): string {
  return `match${index + 1}`;
}

/** Later matches take the engine from the first one, so that an edit cannot change what is rated. */
async function ratedEngine(
  { engine, folder, choices }: RateSpec,
  job: JobContext,
): Promise<Engine> {
  const first = job.runOf(matchKey(0));
  const [seat] = first === undefined ? [] : seatsOf(job.store(), first);
  if (seat === undefined) {
    const commitsOnly = choices.queue !== undefined;
    return resolveEngine(engine, { base: baseFrom(folder), signal: job.signal, commitsOnly });
  }
  const player = { name: seat.name, identity: seat.identity, definition: seat.definition };
  return { player, assets: storedAssets(job.store(), "the rating", [player]) };
}

async function planMatch(
  spec: RateSpec,
  job: JobContext,
  { index, level, pairs }: { index: number; level: number; pairs: number },
): Promise<RunPlan> {
  const { choices, ladder } = spec;
  const engine = await ratedEngine(spec, job);
  const { player, assets } = ladderLevel(level);
  if (player.identity !== ladder[level - 1]?.identity)
    throw new InputError(`the files of ${player.name} have been changed; install damarena again`);
  const name = player.name === engine.player.name ? `${player.name} (opponent)` : player.name;
  return {
    kind: "match",
    field: [engine, { player: { ...player, name }, assets }],
    given: {
      ...choices,
      pairs,
      name: `${choices.name ?? "rate"}-${index + 1}`,
      // Each match needs other openings, or a second match against a level would repeat the first.
      seed: choices.seed === undefined ? undefined : deriveSeed(choices.seed, index),
    },
    book: await shippedBook(LADDER_BOOK, { variant: "international" }),
  };
}

function matchIn({ ladder }: RateSpec, { run, players, pairings }: Report): RatingMatch {
  const { level } = ladder.find(({ identity }) => identity === players[1]?.identity) ?? {};
  const [pairing] = pairings;
  if (level === undefined || pairing === undefined)
    throw new RunError(`run ${run} is not a match against a rated level of the ladder`);
  const { wins, draws, losses, pentanomial } = pairing;
  return { run, level, wins, draws, losses, pentanomial };
}

function resultOf(spec: RateSpec, reports: readonly Report[], step: LadderStep): LadderRating {
  const { name = spec.engine, limit = makeLimit(settingsFrom("match", spec.choices).limit) } =
    reports[0]?.players[0] ?? {};
  const rated = step.kind === "rated" ? step : undefined;
  return {
    status: step.kind === "play" ? "interrupted" : step.kind,
    engine: name,
    limit,
    rating: rated ? Math.round(rated.rating) : null,
    margin: rated ? Math.min(Math.ceil(rated.margin), spec.margin) : null,
    bound: step.kind === "above" || step.kind === "below" ? Math.round(step.bound) : null,
    games: sumOver(reports, ({ games }) => games),
    opponent: `ladder:level=${step.level}`,
    level: step.level,
    levelRating: spec.ladder[step.level - 1]?.rating ?? 0,
    levelMargin: spec.ladder[step.level - 1]?.margin ?? 0,
    forfeits: forfeitsIn(reports),
    overran: reports.some(({ pairings }) => pairings[0]?.unequalLimits?.engine === name),
    matches: reports.map((report) => matchIn(spec, report)),
  };
}

function forfeitsIn(reports: readonly Report[]): number {
  return sumOver(reports, ({ players }) => sum(Object.values(players[0]?.forfeits ?? {})));
}

async function climb(spec: RateSpec, job: JobContext): Promise<LadderRating> {
  const ratings = spec.ladder.map(({ rating }) => rating);
  const { maxFaultRate } = settingsFrom("match", spec.choices);
  const reports: Report[] = [];
  for (let index = 0; ; index++) {
    const matches = reports.map((report) => matchIn(spec, report));
    const step = nextLadderStep(ratings, matches, spec.margin);
    const result = resultOf(spec, reports, step);
    const key = matchKey(index);
    // A stored match counts even if it is no longer needed, as after asking for a wider margin.
    if (job.runOf(key) === undefined) {
      // The first matches are too short to reach the limit on forfeits by themselves.
      const excess = excessOf(result.forfeits, result.games, maxFaultRate);
      if (excess !== undefined) throw new RunError(`${result.engine} is not rated: ${excess}`);
      if (step.kind !== "play") return result;
    }
    const next = { pairs: 0, ...step, kind: "play" } as const;
    const report = await job
      .play(key, () => planMatch(spec, job, { ...next, index }))
      .catch((error: unknown) => {
        if (job.signal?.aborted !== true) throw error;
      });
    if (report?.status === "failed") throw new RunError(`run ${report.run}: ${report.error}`);
    if (report !== undefined) reports.push(report);
    if (report?.status !== "finished") return resultOf(spec, reports, next);
  }
}

export const rate: JobKind<Settings, RateSpec, LadderRating> = {
  name: "rate",
  settings: RATE_SETTINGS,
  prepare,
  async run(spec, job) {
    const result = await climb(spec, job);
    if (result.status !== "interrupted") await job.save("rating", result);
    return result;
  },
  statusOf: ({ status }) => (status === "interrupted" ? status : "finished"),
};
