import { size } from "../../results/wording/numbers.js";
import { compact } from "../../store/housekeeping.js";
import { allRuns } from "../../store/runs.js";
import { InputError } from "../../system/errors.js";
import type { Command } from "../command.js";
import { withFreeDatabase } from "../database.js";
import { DATABASE_FLAG } from "../flags.js";

export const command: Command = {
  operands: "",
  flags: { Database: DATABASE_FLAG },
  examples: [["db compact", "give the room of deleted runs back to the disk"]],
  run: (call) =>
    withFreeDatabase(call, "write", (store) => {
      const live = allRuns(store).find(({ status }) => status === "running");
      if (live !== undefined)
        throw new InputError(`run ${live.id} is being played; compact when it has stopped`);
      const { bytesBefore, bytes } = compact(store);
      return {
        data: { file: store.file, bytesBefore, bytes },
        text: `${store.file} went from ${size(bytesBefore)} to ${size(bytes)}.`,
      };
    }),
};
