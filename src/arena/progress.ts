import { sumOver } from "../stats/counts.js";
import { expectedPairsLeft } from "../stats/sprt.js";
import type { Executor, LiveWorker } from "./executor.js";
import type { Ledger } from "./ledger.js";
import { buildReport, type Report } from "./report.js";
import { pairingsOf, pairsDue } from "./schedule.js";
import { emptyTally } from "./tally.js";

/** A run in progress. Every game in it is safely stored. */
export interface Progress {
  readonly report: Report;
  readonly gamesPerSecond: number | null;
  /** For an SPRT this is an average, and single tests stray far from it. */
  readonly secondsLeft: number | null;
  /** The machines that are playing, or `null` for a run on this one. */
  readonly workers: readonly LiveWorker[] | null;
}

function pairsLeft({ run: { settings }, players, tallies }: Ledger): number {
  const pairings = pairingsOf(settings, players.length, tallies);
  const known = sumOver(pairings, ({ number }) => {
    const tally = tallies.get(number) ?? emptyTally();
    const due = pairsDue(settings, tally) - tally.pairs;
    return settings.sprt === null ? due : Math.min(due, expectedPairsLeft(tally, settings.sprt));
  });
  const laterTies = settings.kind === "knockout" ? players.length - 1 - pairings.length : 0;
  return known + laterTies * settings.pairs;
}

/** Returns a function that describes the run, with its speed measured from now on. */
export function watchProgress(ledger: Ledger, executor: Executor): () => Progress {
  const stored = (): number => sumOver([...ledger.tallies.values()], (tally) => tally.stored);
  const before = { games: stored(), seconds: ledger.run.seconds };

  return () => {
    const games = stored() - before.games;
    const seconds = ledger.run.seconds - before.seconds;
    const gamesPerSecond = games > 0 && seconds > 0 ? games / seconds : null;
    // A report on a large tournament takes a while, and most listeners look at few of them.
    const { run, players } = ledger;
    const tallies = new Map(ledger.tallies);
    let report: Report | undefined;
    return {
      get report(): Report {
        return (report ??= buildReport(run, players, tallies));
      },
      gamesPerSecond,
      workers: executor.workers ?? null,
      secondsLeft: gamesPerSecond === null ? null : (2 * pairsLeft(ledger)) / gamesPerSecond,
    };
  };
}
