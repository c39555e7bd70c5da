// Flags that several commands share, and reading them into checked values.

import * as z from "zod";
import { read } from "../input/values.js";
import { VARIANTS } from "../rules/variant.js";
import { MODELS } from "../stats/sprt.js";
import { TIE_BREAKS } from "../stats/tie-breaks.js";
import { flagName, type Call, type Flags } from "./command.js";

export function readFlags<Shape extends z.ZodRawShape>(
  shape: Shape,
  { flags }: Call,
): z.output<z.ZodObject<Shape>> {
  return read(z.object(shape), flags, (key) => `--${flagName(key)}`);
}

export const DATABASE_FLAG: Flags = {
  db: { value: "FILE", about: "the database; results/damarena.sqlite by default" },
};

export const VARIANT_FLAG: Flags = {
  variant: {
    value: "NAME",
    choices: VARIANTS,
    about:
      "international (the default), king-priority, killer, breakthrough, losing, frisian or frysk",
  },
};

export const POSITION_FLAGS: Flags = {
  fen: { value: "FEN", about: "the position; the start by default" },
  ...VARIANT_FLAG,
};

export const SEARCH_FLAGS: Flags = {
  nodes: { value: "N", about: "nodes for each move" },
  depth: { value: "N", about: "plies to search" },
  movetime: { value: "SECONDS", about: "time for each move" },
};

export const SPRT_FLAGS: Flags = {
  sprt: { value: "ELO0,ELO1", about: "test whether the lead is ELO0 (H0) or ELO1 (H1)" },
  model: {
    value: "NAME",
    choices: MODELS,
    about: "the bounds are in normalized (the default) or logistic Elo",
  },
  alpha: { value: "CHANCE", about: "of accepting H1 wrongly; 0.05 by default" },
  beta: { value: "CHANCE", about: "of accepting H0 wrongly; 0.05 by default" },
};

export const CONCURRENCY_FLAG: Flags = {
  concurrency: { value: "N", about: "threads to use; one for each core by default" },
};

export const RUN_NAME_FLAGS: Flags = {
  name: { value: "TEXT", about: "a name to find the run by" },
  note: { value: "TEXT", about: "a remark to keep with it" },
};

export const FORCE_FLAG: Flags = { force: { about: "replace the file if it exists" } };

export function encodingFlag(file: string): Flags {
  return { encoding: { value: "NAME", about: `the encoding of ${file}, if it is not recognised` } };
}

export const BOOK_FILE_FLAGS: Flags = {
  bookPlies: { value: "N", about: "take only so many plies of each game in the book" },
  ...encodingFlag("a book file"),
};

export const TIE_BREAKS_FLAG: Flags = {
  tieBreaks: {
    value: "NAME,...",
    choices: TIE_BREAKS,
    about: `what orders those who are level; ${TIE_BREAKS.join()} by default`,
  },
};
