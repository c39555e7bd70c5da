// Running an engine's own trainer once, with its output going to a log.

import { runLogged, type LoggedCommand } from "../../engines/external/logged-command.js";
import type { TrainerOutput } from "./trainer-output.js";

const MAX_LOG_BYTES = 64 * 1024 * 1024;

export interface TrainerRun extends Pick<
  LoggedCommand,
  "launch" | "limitSeconds" | "log" | "signal"
> {
  readonly output: TrainerOutput;
  readonly onOutput: () => void;
}

/** Runs the trainer. Returns an error message, or `undefined` on success. */
export function runTrainer({ output, onOutput, ...run }: TrainerRun): Promise<string | undefined> {
  return runLogged({
    ...run,
    limitSetting: "timeout under [training]",
    maxLogBytes: MAX_LOG_BYTES,
    reader: () => {
      const read = output.reader();
      return (piece) => {
        read(piece);
        onOutput();
      };
    },
  });
}
