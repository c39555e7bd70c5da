// PDN files as streams of games.

import * as z from "zod";
import {
  doubtText,
  faultText,
  PDN_FILE_SETTINGS,
  readingsIn,
  type PdnFault,
} from "../archive/pdn-file.js";
import { pdnGameOf, pdnTextOf, type PdnGame, type PdnGameInput } from "../archive/pdn-game.js";
import {
  anyText,
  expected,
  fileName,
  listOf,
  oneOf,
  read,
  table,
  text,
  truth,
  wholeNumber,
} from "../input/values.js";
import { VARIANTS, type Variant } from "../rules/variant.js";
import { RESULTS } from "../store/finding/game-filters.js";
import { at, InputError } from "../system/errors.js";
import { writeText } from "../system/output-file.js";
import { callback, SIGNAL } from "./options.js";

export interface ReadPdnOptions {
  /** The variant to assume for games whose tags do not name one. */
  readonly variant?: Variant;
  /** The file's text encoding, such as `windows-1250`. By default it is detected. */
  readonly encoding?: string;
  /** Called for each invalid game, which is skipped. If unset, such a game throws `InputError`. */
  readonly onRejected?: (fault: PdnFault) => void;
  /** Called for an ambiguous capture, a guessed encoding, title lines, or a file without games. */
  readonly onWarning?: (message: string) => void;
  readonly signal?: AbortSignal;
}

export interface WritePdnOptions {
  /** Replace the file if it exists. */
  readonly force?: boolean;
  readonly signal?: AbortSignal;
}

/** For each running `writePdn`, the files that `readPdn` has opened. It must not replace those. */
const inputsOfWrites = new Set<string[]>();

const READING = table({
  ...PDN_FILE_SETTINGS,
  onRejected: callback<PdnFault>(),
  onWarning: callback<string>(),
  signal: SIGNAL,
});

/** Yields the validated games of a PDN file, one at a time. The file may be gzipped. */
export async function* readPdn(
  file: string,
  options: ReadPdnOptions = {},
): AsyncIterableIterator<PdnGame> {
  at("file", () => read(fileName, file));
  const { onRejected, onWarning, signal, ...settings } = read(READING, options);
  for (const inputs of inputsOfWrites) inputs.push(file);
  let empty = true;
  for await (const { game, reading } of readingsIn(file, { ...settings, onWarning })) {
    signal?.throwIfAborted();
    empty = false;
    if (reading.kind === "rejected") {
      const fault = { file, game, ...reading.fault };
      if (onRejected === undefined) throw new InputError(faultText(fault));
      onRejected(fault);
      continue;
    }
    const { doubt } = reading.game;
    if (doubt !== undefined) onWarning?.(doubtText({ file, game, ...doubt }));
    yield pdnGameOf(reading.game);
  }
  if (empty) onWarning?.(`${file}: it holds no PDN game`);
}

/** Unknown fields of a game are ignored, so that a game from `readGames` can be written as it is. */
const GAME = z.object(
  {
    tags: z
      .record(
        z.string().regex(/^[A-Za-z]\w*$/),
        anyText,
        expected("tag names of letters, digits and _"),
      )
      .optional(),
    variant: oneOf("variant", VARIANTS).optional(),
    fen: text.optional(),
    moves: listOf(z.string(expected("a move such as 32-28"))),
    result: oneOf("result", RESULTS).optional(),
    annotations: listOf(
      table({
        ply: wholeNumber(0, Number.MAX_SAFE_INTEGER),
        kind: oneOf("kind", ["comment", "glyph", "variation"]),
        text: anyText,
      }),
    ).optional(),
  },
  expected("a game"),
);

/** Returns a game as strict PDN, plus a blank line. An illegal move throws an `InputError`. */
export function makePdn(game: PdnGameInput): string {
  return pdnTextOf(read(GAME, game));
}

const GAMES = z.custom(
  (value) =>
    typeof value === "object" &&
    value !== null &&
    (Symbol.iterator in value || Symbol.asyncIterator in value),
  expected("a list or a stream of games"),
);

/**
 * Writes games to a PDN file, gzipped if its name ends in `.gz`, and returns the number of games.
 * It never leaves a partial file, and never replaces a file that `readPdn` is reading the games
 * from.
 */
export async function writePdn(
  file: string,
  games: Iterable<PdnGameInput> | AsyncIterable<PdnGameInput>,
  options: WritePdnOptions = {},
): Promise<number> {
  read(table({ file: fileName, games: GAMES }), { file, games });
  const { force, signal } = read(table({ force: truth.default(false), signal: SIGNAL }), options);
  let count = 0;
  async function* pieces(): AsyncGenerator<string> {
    for await (const game of games) yield at(`game ${++count}`, () => makePdn(game));
  }
  const inputs: string[] = [];
  inputsOfWrites.add(inputs);
  try {
    await writeText({ file, force, forceName: "force", inputs }, pieces(), signal);
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    inputsOfWrites.delete(inputs);
  }
  return count;
}
