import { randomInt } from "node:crypto";
import { generateBook } from "../../analysis/books/generate.js";
import type { Judge } from "../../analysis/books/leads.js";
import { refuseEngineFiles } from "../../engines/definitions/input-files.js";
import { flagName } from "../../input/flag.js";
import { setting, type ValuesOf } from "../../input/setting.js";
import { oneOf, wholeNumber } from "../../input/values.js";
import { ballot, BALLOT_PLIES, MAX_BALLOT_PLIES } from "../../openings/ballot.js";
import { makeBookText, MAX_OPENINGS } from "../../openings/book-file.js";
import type { Book } from "../../openings/book.js";
import type { Recipe } from "../../openings/candidates.js";
import { MAX_SEED } from "../../openings/seeds.js";
import { counted, whole } from "../../results/wording/numbers.js";
import { Position } from "../../rules/position.js";
import { InputError, RunError } from "../../system/errors.js";
import { checkedOutput, writeText } from "../../system/output-file.js";
import { JUDGE_SETTINGS, judgeFlags, judgeOf } from "../book-judge.js";
import type { Command } from "../command.js";
import { readFlags, VARIANT_FLAG, warnOfUnused } from "../flags.js";
import { FORCE_FLAG, outFlag } from "../output.js";
import { clearProgress, showProgress, warn } from "../status-area.js";

type Kind = Omit<Recipe, "variant" | "seed">;

/** The settings that generated the opening books included with damarena. */
const KINDS = {
  balanced: { plies: 8, randomMoves: 100, minPieces: 0, minScore: 0, maxScore: 15 },
  unbalanced: { plies: 16, randomMoves: 50, minPieces: 0, minScore: 40, maxScore: 90 },
  closed: { plies: 18, randomMoves: 50, minPieces: 40, minScore: 20, maxScore: 50 },
  early: { plies: 10, randomMoves: 100, minPieces: 40, minScore: 10, maxScore: 45 },
  middlegame: {
    plies: 12,
    randomMoves: 25,
    minPieces: 22,
    maxPieces: 30,
    minScore: 20,
    maxScore: 70,
  },
  ending: { plies: 12, randomMoves: 25, minPieces: 12, maxPieces: 16, minScore: 30, maxScore: 110 },
} as const satisfies Record<string, Kind>;

const JUDGE_NODES = 50_000;

const KIND_NAMES = [
  "unbalanced",
  "early",
  "closed",
  "balanced",
  "middlegame",
  "ending",
  "ballot",
] as const;

const BOOK_SETTINGS = {
  out: outFlag("the PDN file to write, gzipped if it ends in .gz"),
  ...FORCE_FLAG,
  kind: setting(oneOf("kind", KIND_NAMES), {
    value: "KIND",
    about:
      "the shipped book whose recipe gives the other flags their defaults: unbalanced, early, closed, balanced, middlegame, ending, or ballot (every position after --plies)",
    default: "unbalanced",
  }),
  plies: setting(wholeNumber(1, 200), {
    value: "N",
    about: "the length of each opening, in plies; with --max-pieces, the length of its random part",
  }),
  ...VARIANT_FLAG,
  seed: setting(wholeNumber(0, MAX_SEED), {
    value: "N",
    about: "the random seed; a new one by default",
  }),
};

const SCORED_SETTINGS = {
  size: setting(wholeNumber(1, MAX_OPENINGS), {
    value: "N",
    about: "how many openings to make; 1000 by default",
  }),
  minScore: setting(wholeNumber(0, 10_000), {
    value: "N",
    about: "the minimum lead for either side, in hundredths of a man",
  }),
  maxScore: setting(wholeNumber(0, 10_000), {
    value: "N",
    about: "the maximum lead for either side, in hundredths of a man",
  }),
  randomMoves: setting(wholeNumber(1, 100), {
    value: "PERCENT",
    about: "the percentage of moves that are random; a shallow search chooses the others",
  }),
  minPieces: setting(wholeNumber(0, 40), {
    value: "N",
    about: "the minimum number of pieces left on the board",
  }),
  maxPieces: setting(wholeNumber(2, 40), {
    value: "N",
    about: "play on until at most this many pieces are left, and write the position as a FEN",
  }),
};

const SETTINGS = { ...BOOK_SETTINGS, ...SCORED_SETTINGS, ...JUDGE_SETTINGS };

type Settings = ValuesOf<typeof SETTINGS>;

function ballotBook(settings: Settings): Book {
  const { plies = BALLOT_PLIES, variant } = settings;
  const misplaced = Object.keys({ ...SCORED_SETTINGS, ...JUDGE_SETTINGS }).find(
    (key) => key in settings,
  );
  if (misplaced !== undefined) {
    throw new InputError(
      `--${flagName(misplaced)} does not apply to a ballot, which takes every position`,
    );
  }
  if (plies > MAX_BALLOT_PLIES)
    throw new InputError(`--plies: a ballot is limited to ${MAX_BALLOT_PLIES} plies`);
  return ballot(plies, variant);
}

/** A kind's numbers of pieces are scaled down for a variant that begins with fewer pieces. */
function recipeOf(kind: Kind, settings: Settings, seed: number): Recipe {
  const { variant } = settings;
  const { pieces } = Position.start(variant);
  const share = pieces / Position.start().pieces;
  const usual = {
    ...kind,
    minPieces: Math.floor(kind.minPieces * share),
    maxPieces: kind.maxPieces && Math.ceil(kind.maxPieces * share),
  };
  const { plies, randomMoves, minPieces, maxPieces, minScore, maxScore } = {
    ...usual,
    ...settings,
  };
  const shown = (key: keyof Kind, value: number): string =>
    `--${flagName(key)} ${value}${key in settings ? "" : ` (the default of --kind ${settings.kind})`}`;
  if (minScore > maxScore)
    throw new InputError(`${shown("minScore", minScore)} is above ${shown("maxScore", maxScore)}`);
  if (minPieces > pieces)
    throw new InputError(`--min-pieces is ${minPieces}, but ${variant} begins with ${pieces}`);
  if (maxPieces !== undefined && minPieces > maxPieces)
    throw new InputError(
      `${shown("minPieces", minPieces)} is above ${shown("maxPieces", maxPieces)}`,
    );
  return { variant, plies, randomMoves, minPieces, maxPieces, minScore, maxScore, seed };
}

async function scoredBook(
  kind: Kind,
  settings: Settings,
  seed: number,
  judge: Judge,
): Promise<Book> {
  const { size = 1000 } = settings;
  const recipe = recipeOf(kind, settings, seed);
  const onProgress = (found: number): void =>
    showProgress(() => [`${whole(found)} of ${counted(size, "opening")}`]);
  const book = await generateBook(recipe, judge, { size, onProgress }).finally(clearProgress);

  const advice = `widen the score window, or ${recipe.minPieces > 0 ? "lower --min-pieces" : "take more plies"}`;
  if (book.size === 0) throw new RunError(`no opening fits; ${advice}`);
  if (book.size < size) warn(`only ${counted(book.size, "opening")} can be found; ${advice}`);
  return book;
}

export const command: Command = {
  operands: "",
  flags: {
    Book: BOOK_SETTINGS,
    "Choosing openings (not for a ballot)": SCORED_SETTINGS,
    ...judgeFlags(JUDGE_NODES),
  },
  examples: [
    [
      "book generate --kind early --size 5000 --out openings/mine.pdn",
      "a book like the default one, to play as --book mine",
    ],
    [
      "book generate --kind ballot --plies 4 --variant frisian --out frisian.pdn",
      "every 4-ply opening",
    ],
  ],
  run: async (call) => {
    const settings = readFlags(SETTINGS, call);
    const { out: file, kind, variant } = settings;
    if (file === undefined) throw new InputError("name the file to write with --out");
    const output = checkedOutput({ file, force: settings.force });
    if (kind === "ballot") warnOfUnused(call, ["seed", "concurrency"], "on a ballot");

    const seed = settings.seed ?? randomInt(1_000_000_000);
    const judge = kind === "ballot" ? undefined : await judgeOf(call, JUDGE_NODES);
    if (judge !== undefined) refuseEngineFiles(output, judge.engine);
    const book =
      kind === "ballot" || judge === undefined
        ? ballotBook(settings)
        : await scoredBook(KINDS[kind], settings, seed, judge);
    await writeText(output, [makeBookText(book, variant)]);
    return {
      data: { file, kind, variant, openings: book.size, seed: kind === "ballot" ? null : seed },
      text: `Wrote ${counted(book.size, "opening")} to ${file}${kind === "ballot" ? "" : `, with seed ${seed}`}.`,
    };
  },
};
