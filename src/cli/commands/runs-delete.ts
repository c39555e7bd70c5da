import { counted } from "../../results/wording/numbers.js";
import { subjectOf } from "../../results/wording/run.js";
import { deleteRuns, storedGames } from "../../store/housekeeping.js";
import { refuseIfNeeded } from "../../store/jobs/runs-in-use.js";
import { seatsOf } from "../../store/players.js";
import { findRuns } from "../../store/runs.js";
import type { Command } from "../command.js";
import { withFreeDatabase } from "../database.js";
import { DATABASE_FLAG } from "../flags.js";
import { printable } from "../text/printable.js";

export const command: Command = {
  operands: "RUN...",
  flags: { Deleting: { dryRun: { about: "only say what would be deleted" }, ...DATABASE_FLAG } },
  examples: [["runs delete 3 4 --dry-run", "see what would go"]],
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
