// The `[training]` table of an engine file. It is kept out of the engine's definition, so the
// trainer's command is never stored, hashed or sent to another machine.

import type * as z from "zod";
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

const FORMATS = ["text", "csv", "npy"] as const;
const DAY_SECONDS = 24 * 3600;

/** Node's timers cannot be set for more than 24 days. */
const MAX_TIMEOUT_SECONDS = 24 * DAY_SECONDS;

export interface TrainingTable {
  /** The program and its arguments, with placeholders. */
  readonly command: string[];
  /** The engine option that names the weights file. */
  readonly option: string;
  /** The file name for trained weights. This name is part of the engine's identity. */
  readonly file: string;
  /** The time limit of the command, in seconds. */
  readonly timeout: number;
  /** `format`, `unique` and `shuffle` control how the training positions are exported. */
  readonly format: (typeof FORMATS)[number];
  readonly unique: boolean;
  readonly shuffle: boolean;
}

export function trainingTable(): z.ZodType<TrainingTable> {
  return table({
    command: listOf(anyText).refine(
      ([program = ""]) => program.trim() !== "",
      "expected a program, and then its arguments",
    ),
    option: text,
    file: text
      .refine((name) => /^\w[\w.-]*$/.test(name), expected("a plain name, such as net.npz"))
      .refine(
        (name) => !/^positions\.|\.(log|partial)$/i.test(name),
        expected("a name unlike those of a round's positions, log and drafts"),
      )
      .default("weights.bin"),
    timeout: seconds(0.001)
      .refine(
        (limit) => limit <= MAX_TIMEOUT_SECONDS,
        expected(`at most ${MAX_TIMEOUT_SECONDS} seconds`),
      )
      .default(DAY_SECONDS),
    format: oneOf("format", FORMATS).default("npy"),
    unique: truth.default(false),
    shuffle: truth.default(false),
  });
}
