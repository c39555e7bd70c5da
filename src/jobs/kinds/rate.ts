// Rates an engine by matches against the nearest levels of the ladder.

import { isDeepStrictEqual } from "node:util";
import { resolveEngine } from "../../engines/definitions/resolve.js";
import { LADDER_BOOK, ladderLevel, ladderRatings, type RatedLevel } from "../../engines/ladder.js";
import { LIMIT_SETTINGS, makeLimit } from "../../engines/limit.js";
import { anyTimed, assetsOf, type Player } from "../../engines/player.js";
import { flagName } from "../../input/flag.js";
import { setting, type ValuesOf } from "../../input/setting.js";
import { realNumber, text } from "../../input/values.js";
import { shippedBook } from "../../openings/find-book.js";
import { deriveSeed } from "../../openings/seeds.js";
import type { LadderRating, RatingMatch } from "../../results/job-results.js";
import { greaterOverrun } from "../../results/overruns.js";
import type { Report } from "../../results/report.js";
import { seriesIn } from "../../results/series.js";
import { reasonsText } from "../../results/wording/run.js";
import { excessOf } from "../../run/fault-rate.js";
import type { RunHooks } from "../../run/hooks.js";
import { unusedSettings } from "../../run/ignored-settings.js";
import { playedRun, storedAssets } from "../../run/resume-run.js";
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
import { hasAsset } from "../../store/assets.js";
import { seatsOf } from "../../store/players.js";
import type { Store } from "../../store/store.js";
import { talliesOf } from "../../store/tallies.js";
import { contentHash } from "../../system/content-hash.js";
import { InputError, RunError } from "../../system/errors.js";
import { hint } from "../../system/hints.js";
import { baseFrom, type JobContext, type JobKind, type JobSpec, type NewJob } from "../job.js";

export const RATE_SETTINGS = {
  engine: setting(text, { value: "ENGINE", about: "the engine to rate", required: true }),
  margin: setting(realNumber(10, 200, "Elo"), {
    value: "ELO",
    about:
      "play until the 95% margin is this small; halving it needs four times the games, and it leaves out the error of the ladder, which is the scale of fixed opponents",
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
  /** The engine as it was when the command was given, so that an edit cannot change what is rated. */
  readonly player: Player;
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
  // The margin and the note are not part of the request, so changing them keeps the earlier games.
  const conditions = entries.filter(
    ([key]) => !Object.hasOwn(SESSION_SETTINGS, key) && key !== "db" && key !== "note",
  );
  const request = [
    player.identity,
    player.name,
    conditions.toSorted(([a], [b]) => (a < b ? -1 : 1)),
  ];
  return {
    spec: { engine, margin, folder: process.cwd(), player, ladder, choices: given },
    request: contentHash(JSON.stringify(request)),
  };
}

function matchKey(index: number): string {
  return `match${index + 1}`;
}

/** A built-in engine's kernel and weights are read from its files until a match has stored them. */
async function ratedEngine({ engine, folder, player }: RateSpec, job: JobContext): Promise<Engine> {
  if (assetsOf(player).every((hash) => hasAsset(job.store(), hash)))
    return { player, assets: storedAssets(job.store(), "the rating", [player]) };
  const now = await resolveEngine(engine, { base: baseFrom(folder), signal: job.signal });
  if (now.player.identity !== player.identity)
    throw new InputError(`${engine} has changed since the rating began; rate it again`);
  return now;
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

function matchIn({ ladder }: RateSpec, report: Report): RatingMatch {
  const { run, players, pairings } = report;
  const { level } = ladder.find(({ identity }) => identity === players[1]?.identity) ?? {};
  const [pairing] = pairings;
  if (level === undefined || pairing === undefined)
    throw new RunError(`run ${run} is not a match against a rated level of the ladder`);
  const { wins, draws, losses, pentanomial } = pairing;
  return { run, level, wins, draws, losses, pentanomial, forfeits: forfeitsIn(report, 0) };
}

function forfeitsIn({ players }: Report, seat: number): number {
  return sum(Object.values(players[seat]?.forfeits ?? {}));
}

/**
 * A report names an overrun only if it decided the match, and the matches of a rating are even.
 * Most games must show it, because a pause of the machine can spoil one short match.
 */
function overran(store: Store, { name }: Player, reports: readonly Report[]): boolean {
  const over = reports.filter(({ run }) => {
    const { settings } = playedRun(store, run);
    return seriesIn(settings, seatsOf(store, run), talliesOf(store, run)).some(
      (series) => greaterOverrun(series, settings)?.engine === name,
    );
  });
  return 2 * gamesIn(over) > gamesIn(reports);
}

function gamesIn(reports: readonly Report[]): number {
  return sumOver(reports, ({ games }) => games);
}

function resultOf(
  spec: RateSpec,
  job: JobContext,
  reports: readonly Report[],
  step: LadderStep,
): LadderRating {
  const { limit = makeLimit(settingsFrom("match", spec.choices).limit) } =
    reports[0]?.players[0] ?? {};
  const rated = step.kind === "rated" ? step : undefined;
  return {
    status: step.kind === "play" ? "interrupted" : step.kind,
    engine: spec.player.name,
    limit,
    rating: rated ? Math.round(rated.rating) : null,
    margin: rated ? Math.min(Math.ceil(rated.margin), spec.margin) : null,
    bound: step.kind === "above" || step.kind === "below" ? Math.round(step.bound) : null,
    games: gamesIn(reports),
    opponent: `ladder:level=${step.level}`,
    level: step.level,
    levelRating: spec.ladder[step.level - 1]?.rating ?? 0,
    levelMargin: spec.ladder[step.level - 1]?.margin ?? 0,
    forfeits: sumOver(reports, (report) => forfeitsIn(report, 0)),
    overran: overran(job.store(), spec.player, reports),
    matches: reports.map((report) => matchIn(spec, report)),
  };
}

/** Says how to debug the engine's latest forfeits, if it has any. */
export function forfeitAdvice(matches: readonly RatingMatch[], db?: string): string | undefined {
  const latest = matches.findLast(({ forfeits }) => forfeits > 0);
  return (
    latest &&
    `${hint(["report", latest.run], { db })} says how it forfeited, and how to debug such a game.`
  );
}

/** The first matches are too short to reach the limit on forfeits by themselves. */
function checkForfeits({ player, choices }: RateSpec, store: Store, result: LadderRating): void {
  const { maxFaultRate } = settingsFrom("match", choices);
  const excess = excessOf(result.forfeits, result.games, maxFaultRate);
  if (excess !== undefined) {
    const advice = forfeitAdvice(result.matches, store.file);
    throw new RunError(`${player.name} is not rated: ${excess}. ${advice}`);
  }
}

/** A level that forfeits is weaker than it was measured to be, so the rating would be too high. */
function checkLevel({ player }: RateSpec, report: Report): void {
  const [, level] = report.players;
  if (level !== undefined && forfeitsIn(report, 1) > 0) {
    throw new RunError(
      `${player.name} is not rated: in run ${report.run}, ${level.name} lost by ${reasonsText(level.forfeits)}. ` +
        "The levels must keep to --hang-timeout too, so give a longer one.",
    );
  }
}

/** Workers scale the clocks to their speed, but local games do not. */
function mixesClocks({ player, choices }: RateSpec, reports: readonly Report[]): boolean {
  const isRemote = choices.queue !== undefined;
  return (
    anyTimed([player], settingsFrom("match", choices).limit) &&
    reports.some(({ workers }) => workers.length > 0 !== isRemote)
  );
}

async function climb(spec: RateSpec, job: JobContext): Promise<LadderRating> {
  const ratings = spec.ladder.map(({ rating }) => rating);
  const reports: Report[] = [];
  for (let index = 0; ; index++) {
    const matches = reports.map((report) => matchIn(spec, report));
    const step = nextLadderStep(ratings, matches, spec.margin);
    const key = matchKey(index);
    // A stored match counts even if it is no longer needed, as after asking for a wider margin.
    if (job.runOf(key) === undefined) {
      const result = resultOf(spec, job, reports, step);
      checkForfeits(spec, job.store(), result);
      if (step.kind !== "play") return result;
      if (mixesClocks(spec, reports)) {
        job.hooks.onWarning?.(
          "the rating now mixes games on workers' stretched clocks with games on this machine's own",
        );
      }
    }
    const next = { pairs: 0, ...step, kind: "play" } as const;
    const report = await job
      .play(key, () => planMatch(spec, job, { ...next, index }))
      .catch((error: unknown) => {
        if (job.signal?.aborted !== true) throw error;
      });
    if (report !== undefined) {
      checkLevel(spec, report);
      if (report.status === "failed") throw new RunError(`run ${report.run}: ${report.error}`);
      reports.push(report);
    }
    if (report?.status !== "finished") return resultOf(spec, job, reports, next);
  }
}

export const rate: JobKind<Settings, RateSpec, LadderRating> = {
  name: "rate",
  settings: RATE_SETTINGS,
  prepare,
  async run(spec, job) {
    const result = await climb(spec, job);
    if (result.status === "interrupted") return result;
    // An identity can miss a change, for example in an engine that runs on another machine.
    if (isDeepStrictEqual(Object(job.result("rating")).matches, result.matches))
      job.hooks.onNotice?.(
        "This answer comes from stored games. A new --name starts a new rating.",
      );
    await job.save("rating", result);
    return result;
  },
  statusOf: ({ status }) => (status === "interrupted" ? status : "finished"),
};
