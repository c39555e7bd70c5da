import type { PairingReport } from "../../results/report.js";
import { sameMovesText } from "../../results/wording/contest.js";
import { eloText, llrText, shortScore } from "../../results/wording/figures.js";
import { counted, duration, fixed, whole } from "../../results/wording/numbers.js";
import { standingsTable } from "../../results/wording/rounds.js";
import { isContest } from "../../results/wording/run.js";
import { isOnlyScreened, quickGamesText, screenText } from "../../results/wording/screen.js";
import { parameterTable } from "../../results/wording/spsa.js";
import type { LiveWorker } from "../../run/executor.js";
import type { Progress } from "../../run/progress.js";
import { sumOver } from "../../stats/counts.js";
import type { SprtState } from "../../stats/sprt.js";
import { hint, passwordReminder } from "../../system/hints.js";
import { columns } from "./table.js";

const GAUGE_WIDTH = 31;
const MAX_PAIRINGS = 12;
const MAX_NAMED_WORKERS = 4;

function gauge({ llr, lower, upper }: SprtState): string {
  const share = Math.min(Math.max((llr - lower) / (upper - lower), 0), 1);
  const before = Math.round(share * (GAUGE_WIDTH - 1));
  const track = `${"─".repeat(before)}●${"─".repeat(GAUGE_WIDTH - 1 - before)}`;
  return `LLR ${fixed(llr, 2)}  H0 ${fixed(lower, 2)} ├${track}┤ ${fixed(upper, 2)} H1`;
}

function workersText(workers: readonly LiveWorker[], queue: string | undefined): string {
  if (workers.length === 0)
    return `no workers: start ${hint(["worker"], { queue })} somewhere${passwordReminder(queue)}`;
  const names =
    workers.length <= MAX_NAMED_WORKERS ? ` (${workers.map(({ name }) => name).join(", ")})` : "";
  return `${counted(workers.length, "worker")}${names} with ${counted(
    sumOver(workers, ({ threads }) => threads),
    "thread",
  )}`;
}

function pace({ report, gamesPerSecond, secondsLeft }: Progress): string {
  const games = counted(report.games, "game");
  // The report counts only complete game pairs, so it may show 0 games although the speed is known.
  if (report.games === 0 || gamesPerSecond === null || secondsLeft === null) return games;
  const speed = gamesPerSecond < 10 ? gamesPerSecond.toPrecision(2) : whole(gamesPerSecond);
  // The length of an SPRT depends on chance, so its estimate is far less certain.
  const about = report.pairings.some(({ sprt }) => sprt !== null) ? "very roughly" : "about";
  return `${games}, ${speed} games/s, ${about} ${duration(Math.max(secondsLeft, 1))} left`;
}

function leadText(pairing: PairingReport): string {
  const { unequalLimits } = pairing;
  const overrun = unequalLimits === null ? "" : `, but ${unequalLimits.engine} overruns its limit`;
  return sameMovesText(pairing) ?? `Elo ${eloText(pairing)}${overrun}`;
}

function pairingRow(pairing: PairingReport): string[] {
  const { first, second, sprt } = pairing;
  if (isOnlyScreened(pairing))
    return [`${first} vs ${second}`, "screen", screenText(pairing.screen)];
  const test = sprt === null ? "" : `LLR ${fixed(sprt.llr, 2)}`;
  return [`${first} vs ${second}`, shortScore(pairing), leadText(pairing), test];
}

function roundLines(progress: Progress, live: boolean): string[] {
  const { report } = progress;
  const table = live ? standingsTable(report).slice(0, MAX_PAIRINGS + 1) : [];
  return [
    `${pace(progress)}, round ${report.rounds?.at(-1)?.round ?? 1}`,
    ...columns(table, "rlr"),
  ];
}

function standingLines(progress: Progress, live: boolean): string[] {
  const { pairings } = progress.report;
  if (!isContest(progress.report))
    return [pace(progress), ...(live ? columns(parameterTable(progress.report), "lrrrl") : [])];
  if (progress.report.rounds !== null) return roundLines(progress, live);
  const [only] = pairings;
  if (only === undefined || pairings.length > 1) {
    const shown = live ? pairings.slice(-MAX_PAIRINGS) : [];
    const { screen } = progress.report;
    const screens = screen?.verdict === null ? [`Screen: ${quickGamesText(screen.games)}`] : [];
    return [...screens, pace(progress), ...columns(shown.map(pairingRow), "l")];
  }
  if (isOnlyScreened(only))
    return [`Screen: ${screenText(only.screen)}`, ...(live ? [gauge(only.screen.test)] : [])];
  const lines = [pace(progress), `${shortScore(only)}, ${leadText(only)}`];
  if (only.sprt !== null) lines.push(live ? gauge(only.sprt) : `LLR ${llrText(only.sprt)}`);
  return lines;
}

/** Describes a run's progress. `live` adds the tables and gauge that only a terminal can redraw. */
export function progressLines(progress: Progress, live: boolean, queue?: string): string[] {
  return [
    ...standingLines(progress, live),
    ...(progress.workers === null ? [] : [workersText(progress.workers, queue)]),
  ];
}
