// The commands that list and manage stored runs.

import { read, text } from "../../input/values.js";
import { listRuns } from "../../library/database.js";
import type { RunSummary } from "../../results/summary.js";
import { scorePercent } from "../../results/wording/figures.js";
import { counted, localTime, whole } from "../../results/wording/numbers.js";
import { subjectOf } from "../../results/wording/run.js";
import { STATUS_WORDS, verdictWords } from "../../results/wording/verdict.js";
import { deleteRuns, storedGames } from "../../store/housekeeping.js";
import { refuseIfNeeded } from "../../store/jobs/runs-in-use.js";
import { seatsOf } from "../../store/players.js";
import { annotateRun, findRun, findRuns, renameRun } from "../../store/runs.js";
import { at } from "../../system/errors.js";
import type { Command } from "../command.js";
import { DATABASE_FLAG, databaseOf, withFreeDatabase } from "../database.js";
import { printable } from "../text/line.js";
import { columns, type Cell } from "../text/table.js";

function rowOf({
  run,
  started,
  status,
  games,
  score,
  outcome,
  subject,
  name,
  note,
}: RunSummary): Cell[] {
  const { text: verdict = "", tone = "plain" } = verdictWords({ status, outcome }) ?? {};
  const result =
    `${score === null || outcome === "screened-out" ? "" : scorePercent(score)} ${verdict}`.trim();
  return [
    String(run),
    localTime(started),
    STATUS_WORDS[status],
    whole(games),
    { text: result, tone },
    subject,
    name ?? "",
    note ?? "",
  ];
}

export const list: Command = {
  operands: "",
  flags: { Database: DATABASE_FLAG },
  examples: [["runs", "every run, the latest last"]],
  run: async (call) => {
    const runs = await listRuns({ db: databaseOf(call) });
    const heading = ["Run", "Started", "Status", "Games", "Result", "Engines", "Name", "Note"];
    const table = columns([heading, ...runs.map(rowOf)], "rllrl").join("\n");
    return {
      data: { runs },
      text: runs.length === 0 ? `No runs yet in ${databaseOf(call)}.` : table,
    };
  },
};

export const rename: Command = {
  operands: "RUN NAME",
  flags: { Database: DATABASE_FLAG },
  examples: [["runs rename 12 new-pruning", "commands then accept new-pruning in place of 12"]],
  run: (call) =>
    withFreeDatabase(call, "write", (store) => {
      const name = at("NAME", () => read(text, call.operands[1]));
      const { id } = findRun(store, call.operands[0]);
      store.write(() => renameRun(store, id, name));
      return { data: { run: id, name }, text: `Run ${id} is now called ${printable(name)}.` };
    }),
};

export const annotate: Command = {
  operands: "RUN NOTE",
  flags: { Database: DATABASE_FLAG },
  examples: [
    ['runs annotate 12 "kept; see commit 4f2a"', "replace a run's note"],
    ['runs annotate 12 ""', "remove it"],
  ],
  run: (call) =>
    withFreeDatabase(call, "write", (store) => {
      const { id } = findRun(store, call.operands[0]);
      const note = call.operands[1] || null;
      annotateRun(store, id, note);
      return {
        data: { run: id, note },
        text: `Run ${id} has ${note === null ? "no" : "a new"} note.`,
      };
    }),
};

export const remove: Command = {
  operands: "RUN...",
  flags: { Deleting: { dryRun: { about: "only say what would be deleted" }, ...DATABASE_FLAG } },
  examples: [["runs delete 3 4 --dry-run", "see what would be deleted"]],
  run: (call) => {
    const dryRun = call.flags["dryRun"] === true;
    return withFreeDatabase(call, dryRun ? "read" : "write", (store) => {
      const runs = findRuns(store, call.operands).map(({ id, name, settings }) => ({
        run: id,
        name,
        subject: subjectOf({ settings, players: seatsOf(store, id) }),
        games: storedGames(store, id),
      }));
      const ids = runs.map(({ run }) => run);
      if (dryRun) refuseIfNeeded(store, ids);
      else deleteRuns(store, ids);
      const lines = runs.map(
        ({ run, subject, games }) =>
          `${dryRun ? "Would delete" : "Deleted"} run ${run}, ${printable(subject)}, with ${counted(games, "game")}.`,
      );
      return { data: { dryRun, runs }, text: lines.join("\n") };
    });
  },
};
