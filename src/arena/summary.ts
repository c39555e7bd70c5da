// A run as one line of a list.

import { evaluateSprt, type Verdict } from "../stats/sprt.js";
import { seatsOf } from "../store/players.js";
import type { Run } from "../store/runs.js";
import type { RunSettings } from "../store/settings.js";
import type { Store } from "../store/store.js";
import { talliesOf, type Score } from "../store/tallies.js";
import { dependsOnForfeits } from "./forfeits.js";
import { subjectOf } from "./wording/run.js";

export interface RunSummary extends Pick<
  Run,
  "name" | "note" | "status" | "started" | "games" | "plies" | "seconds"
> {
  readonly run: number;
  readonly kind: RunSettings["kind"];
  readonly engines: readonly string[];
  /** Who played, in a few words. */
  readonly subject: string;
  /** These two only for a match. */
  readonly score: Score | null;
  readonly verdict: Verdict | null;
  /** True if the result of a match would not stand without the pairs with a forfeit. */
  readonly dependsOnForfeits: boolean;
}

export function summaryOf(store: Store, run: Run): RunSummary {
  const { id, name, note, status, started, games, plies, seconds, settings } = run;
  const players = seatsOf(store, id);
  const tally = settings.kind === "match" ? talliesOf(store, id).get(0) : undefined;
  const sprt = settings.kind === "match" ? settings.sprt : null;
  return {
    run: id,
    name,
    note,
    kind: settings.kind,
    status,
    started,
    games,
    plies,
    seconds,
    engines: players.map((player) => player.name),
    subject: subjectOf({ settings, players }),
    score:
      tally === undefined ? null : { wins: tally.wins, draws: tally.draws, losses: tally.losses },
    verdict: tally === undefined || sprt === null ? null : evaluateSprt(tally, sprt).verdict,
    dependsOnForfeits: tally !== undefined && dependsOnForfeits(tally, sprt),
  };
}
