// Reading a PDN file of any size, one game at a time.

import { encodingName } from "../input/encoding.js";
import { setting } from "../input/setting.js";
import { streamText } from "../input/text-file.js";
import { oneOf } from "../input/values.js";
import { readGame, type Reading } from "../notation/pdn-reader.js";
import type { GameText } from "../notation/pdn-scanner.js";
import { scanGames } from "../notation/pdn-stream.js";
import { tagValue } from "../notation/pdn-tags.js";
import { VARIANTS, type Variant } from "../rules/variant.js";
import { quoted } from "../system/errors.js";

/** @internal */
export const PDN_FILE_SETTINGS = {
  variant: setting(oneOf("variant", VARIANTS), {
    value: "NAME",
    about: "the variant of games whose tags do not name one",
    default: "international",
  }),
  encoding: setting(encodingName, {
    value: "NAME",
    about: "the encoding of each file, if it is not recognised",
  }),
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

interface ReadingOptions {
  /** The variant to assume if a game's tags do not give one. */
  readonly variant: Variant;
  readonly encoding?: string;
  /** Called at the end of a file, to warn about title lines or the encoding (each at most once). */
  readonly onWarning?: (message: string) => void;
  /** Whether to warn of skipped text too, because the games are written to another file. */
  readonly warnsOfSkipped?: boolean;
}

const NOT_ASCII = /[^\0-\x7f]/;

/**
 * A sample of text that shows the file's encoding: a player's name if possible, or else a tag or a
 * comment.
 */
function foreignText({ tags, items }: GameText): { text: string; isName: boolean } | undefined {
  const name = [tagValue(tags, "White"), tagValue(tags, "Black")].find((each) =>
    NOT_ASCII.test(each ?? ""),
  );
  const others = [
    ...tags.map(([, value]) => value),
    ...items.map((item) => (item.kind === "comment" ? item.text : "")),
  ];
  const text = name ?? others.find((each) => NOT_ASCII.test(each));
  return text === undefined ? undefined : { text, isName: name !== undefined };
}

/** Yields each game of a file with its index, from 1. */
export async function* readingsIn(
  file: string,
  { variant, encoding, onWarning, warnsOfSkipped = false }: ReadingOptions,
): AsyncGenerator<{ game: number; written: GameText; reading: Reading }> {
  let game = 0;
  let titleLine: number | undefined;
  let skippedLine: number | undefined;
  let guess: string | undefined;
  let sample: ReturnType<typeof foreignText>;
  for await (const batch of scanGames(streamText(file, encoding, (name) => (guess = name)))) {
    for (const written of batch) {
      if (written.tags.length === 0) titleLine ??= written.titleLine;
      skippedLine ??=
        written.skippedLine ?? (written.tags.length > 0 ? written.titleLine : undefined);
      if (guess !== undefined && sample?.isName !== true) sample = foreignText(written) ?? sample;
      yield { game: ++game, written, reading: readGame(written, variant) };
    }
  }
  if (titleLine !== undefined) {
    onWarning?.(
      `${file}:${titleLine}: the title lines above the games are not PDN and were not read; give players and dates as tags, such as [White "Visser, A."]`,
    );
  }
  if (warnsOfSkipped && skippedLine !== undefined) {
    onWarning?.(
      `${file}:${skippedLine}: text outside braces is left out, here and in any later lines; write it as a {comment} to keep it`,
    );
  }
  if (guess !== undefined) {
    const shown = sample === undefined ? "" : `, which gives ${quoted(sample.text)}`;
    onWarning?.(
      `${file}: its encoding was guessed to be ${guess}${shown}; if that is wrong, name the right one with --encoding`,
    );
  }
}
