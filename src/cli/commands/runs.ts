import { existsSync } from "node:fs";
import { seatsOf } from "../../store/players.js";
import { allRuns, type Run } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import { talliesOf } from "../../store/tallies.js";
import { evaluateSprt } from "../../stats/sprt.js";
import type { Command } from "../command.js";
import { databaseOf, withDatabase } from "../database.js";
import { DATABASE_FLAG } from "../flags.js";
import { scorePercent } from "../text/figures.js";
import { localTime, whole } from "../text/numbers.js";
import { subjectOf } from "../text/report.js";
import { columns } from "../text/table.js";

function summarise(store: Store, run: Run): { data: object; row: string[] } {
  const { id, name, note, status, started, games, plies, seconds, settings } = run;
  const players = seatsOf(store, id);
  const tally = settings.kind === "match" ? talliesOf(store, id).get(0) : undefined;
  const sprt = settings.kind === "match" ? settings.sprt : null;
  const verdict = tally === undefined || sprt === null ? null : evaluateSprt(tally, sprt).verdict;
  const result = tally === undefined ? "" : `${scorePercent(tally)} ${verdict ?? ""}`;
  const engines = players.map((player) => player.name);
  return {
    data: {
      run: id,
      name,
      note,
      kind: settings.kind,
      status,
      started,
      games,
      plies,
      seconds,
      engines,
      verdict,
    },
    row: [
      String(id),
      localTime(started),
      status,
      whole(games),
      result,
      subjectOf({ settings, players }),
      name ?? "",
      note ?? "",
    ],
  };
}

export const command: Command = {
  operands: "",
  flags: { Database: DATABASE_FLAG },
  examples: [["runs", "every run, the latest last"]],
  run: async (call) => {
    const runs = existsSync(databaseOf(call))
      ? await withDatabase(call, "read", (store) =>
          allRuns(store).map((run) => summarise(store, run)),
        )
      : [];
    const heading = ["Run", "Started", "Status", "Games", "Result", "Engines", "Name", "Note"];
    const table = columns([heading, ...runs.map(({ row }) => row)], "rllrl").join("\n");
    return {
      data: { runs: runs.map(({ data }) => data) },
      text: runs.length === 0 ? `No runs yet in ${databaseOf(call)}.` : table,
    };
  },
};
