import type { Tallies } from "../formats/format.js";
import { pairingsToCome, pairsDue } from "../formats/schedule.js";
import type { Ledger } from "../results/ledger.js";
import { buildReport, type Report } from "../results/report.js";
import { seriesIn } from "../results/series.js";
import { isIdenticalSoFar } from "../results/tally.js";
import { sumOver } from "../stats/counts.js";
import { expectedPairsLeft } from "../stats/sprt.js";
import type { PlaySettings } from "../store/settings.js";
import type { Decline, Executor, LiveWorker } from "./executor.js";

/** The state of a run in progress. All games that it counts are already in the database. */
export interface Progress {
  /** The run's number. Reading it here avoids building `report`, which is slow. */
  readonly run: number;
  readonly report: Report;
  readonly gamesPerSecond: number | null;
  /** The estimated time left. For an SPRT this is an average, and a single test may differ a lot. */
  readonly secondsLeft: number | null;
  /** The workers that are playing, or `null` if the run is played on this machine. */
  readonly workers: readonly LiveWorker[] | null;
  /** The workers that have declined the run, with their reasons. */
  readonly declines: readonly Decline[];
  /** The warning that the queue server is unavailable, for as long as that lasts. */
  readonly outage?: string;
}

function pairsLeft(settings: PlaySettings, players: readonly unknown[], tallies: Tallies): number {
  const pairings = seriesIn(settings, players, tallies);
  const known = sumOver(pairings, ({ tally }) => {
    const { identicalAfter = Infinity } = settings;
    const cap =
      tally.pairs > 0 && isIdenticalSoFar(tally) ? identicalAfter + tally.replays : Infinity;
    const due = Math.min(pairsDue(settings, tally), cap) - tally.pairs;
    return settings.sprt === null ? due : Math.min(due, expectedPairsLeft(tally, settings.sprt));
  });
  return known + pairingsToCome(settings, players.length, pairings.length) * settings.pairs;
}

/** Returns the run's time when the first screen let its pairing through, or 0 if none has. */
function wholeGamesBegan(tallies: Tallies): number {
  let earliest = Infinity;
  for (const { screen } of tallies.values()) {
    if (screen?.verdict === "promising" || screen?.verdict === "undecided")
      earliest = Math.min(earliest, screen.seconds);
  }
  return earliest === Infinity ? 0 : earliest;
}

/** Returns a function that describes the run, with its speed measured from now on. */
export function watchProgress(
  ledger: Pick<Ledger, "run" | "players" | "tallies" | "storedSinceOpened" | "gamesPerPair">,
  executor: Executor,
): () => Progress {
  const before = { games: ledger.storedSinceOpened, seconds: ledger.run.seconds };

  return () => {
    const games = ledger.storedSinceOpened - before.games;
    // The time of a screen says nothing about the speed of full-limit games.
    const seconds = ledger.run.seconds - Math.max(before.seconds, wholeGamesBegan(ledger.tallies));
    const gamesPerSecond = games > 0 && seconds > 0 ? games / seconds : null;
    // A report or an estimate for a large tournament takes a while, so each is made only when it is read.
    const { run, players } = ledger;
    const tallies = new Map(ledger.tallies);
    let report: Report | undefined;
    return {
      run: run.id,
      get report(): Report {
        return (report ??= buildReport(run, players, tallies));
      },
      gamesPerSecond,
      workers: executor.workers ?? null,
      declines: executor.declines ?? [],
      outage: executor.outage,
      get secondsLeft(): number | null {
        return (
          gamesPerSecond &&
          (ledger.gamesPerPair * pairsLeft(run.settings, players, tallies)) / gamesPerSecond
        );
      },
    };
  };
}
