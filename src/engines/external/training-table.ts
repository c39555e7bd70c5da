// The `[training]` table of an engine file. It is kept out of the engine's definition, so the
// trainer's command is never stored, hashed or sent to another machine.

import * as z from "zod";
import {
  anyText,
  expected,
  listOf,
  oneOf,
  seconds,
  table,
  text,
  truth,
} from "../../input/values.js";

const DAY_SECONDS = 24 * 3600;

/** Node's timers cannot be set for more than 24 days. */
const MAX_TIMEOUT_SECONDS = 24 * DAY_SECONDS;

export const TRAINING_TABLE = z.lazy(() =>
  table({
    /** The program and its arguments, with placeholders. */
    command: listOf(anyText).refine(
      ([program = ""]) => program.trim() !== "",
      "expected a program, and then its arguments",
    ),
    /** The engine option that names the weights file. */
    option: text,
    /** The file name for trained weights. This name is part of the engine's identity. */
    file: text
      .refine((name) => /^\w[\w.-]*$/.test(name), expected("a plain name, such as net.npz"))
      .refine(
        (name) => !/^positions\.|\.(log|partial)$/i.test(name),
        expected("a name unlike those of a round's positions, log and drafts"),
      )
      .default("weights.bin"),
    /** Whether a test that is submitted to a lab may bring its own weights for `option`. */
    upload: truth.optional(),
    timeout: seconds(0.001)
      .refine(
        (limit) => limit <= MAX_TIMEOUT_SECONDS,
        expected(`at most ${MAX_TIMEOUT_SECONDS} seconds`),
      )
      .default(DAY_SECONDS),
    /** `format`, `unique` and `shuffle` control how the training positions are exported. */
    format: oneOf("format", ["text", "csv", "npy"]).default("npy"),
    unique: truth.default(false),
    shuffle: truth.default(false),
  }),
);

export type TrainingTable = z.output<typeof TRAINING_TABLE>;
