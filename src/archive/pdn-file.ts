// Reading a PDN file of any size, one game at a time.

import { encodingName } from "../input/encoding.js";
import { streamText } from "../input/text-file.js";
import { oneOf } from "../input/values.js";
import { readGame, type Reading } from "../notation/pdn-reader.js";
import type { GameText } from "../notation/pdn-scanner.js";
import { scanGames } from "../notation/pdn-stream.js";
import { VARIANTS, type Variant } from "../rules/variant.js";

/** @internal */
export const PDN_FILE_SETTINGS = {
  variant: oneOf("variant", VARIANTS).default("international"),
  encoding: encodingName.optional(),
};

/** What is wrong with a game of a PDN file, and where. */
export interface PdnFault {
  readonly file: string;
  /** The game's place in the file, from 1. */
  readonly game: number;
  readonly line: number;
  readonly reason: string;
}

export function faultText({ file, line, game, reason }: PdnFault): string {
  return `${file}:${line}: game ${game}, ${reason}`;
}

/** The warning for a game with an ambiguous capture, which is read as the first move that fits. */
export function doubtText(doubt: PdnFault): string {
  return `${faultText(doubt)}; one of them was taken`;
}

/** Each game of a file, with its place from 1. `variant` is for games whose tags name none. */
export async function* readingsIn(
  file: string,
  { variant, encoding }: { readonly variant: Variant; readonly encoding?: string },
): AsyncGenerator<{ game: number; written: GameText; reading: Reading }> {
  let game = 0;
  for await (const batch of scanGames(streamText(file, encoding))) {
    for (const written of batch)
      yield { game: ++game, written, reading: readGame(written, variant) };
  }
}
