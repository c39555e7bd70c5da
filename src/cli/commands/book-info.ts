import { bandsOf, tellingPairs, type Band } from "../../analysis/books/bands.js";
import { leadsAfter } from "../../analysis/books/leads.js";
import { bookRecord, playedPairs, type BookRecord } from "../../analysis/books/record.js";
import { surveyBook, type Spread } from "../../analysis/books/survey.js";
import { refuseEngineFiles } from "../../engines/definitions/input-files.js";
import { setting, toggle } from "../../input/setting.js";
import { commaList, text } from "../../input/values.js";
import { makeBookText } from "../../openings/book-file.js";
import { bookFile, findBook } from "../../openings/find-book.js";
import { counted, NONE, percent, signed, whole } from "../../results/wording/numbers.js";
import { OPENING_SETTINGS } from "../../run/run-settings.js";
import { allRuns, findRuns } from "../../store/runs.js";
import { InputError } from "../../system/errors.js";
import { writeText } from "../../system/output-file.js";
import { judgeFlags, judgeOf } from "../book-judge.js";
import type { Command } from "../command.js";
import { DATABASE_FLAG, withDatabase } from "../database.js";
import { readFlags, refuseUnused, VARIANT_FLAG, warnOfUnused } from "../flags.js";
import { FORCE_FLAG, outFlag, outputOf } from "../output.js";
import { clearProgress, showProgress, warn } from "../status-area.js";
import { blocks, columns } from "../text/table.js";

const { bookPlies, encoding: bookEncoding } = OPENING_SETTINGS;
const BOOK_SETTINGS = { ...VARIANT_FLAG, bookPlies, encoding: bookEncoding };

const GAME_SETTINGS = {
  runs: setting(commaList(text), {
    value: "RUN,...",
    repeated: "commas",
    about: "show the openings' results in these runs",
  }),
  allRuns: toggle("show the openings' results in all runs"),
  out: outFlag("write a book of the openings in which one engine won a pair"),
};

const MAX_SHOWN = 5;
const JUDGE_NODES = 20_000;

function spreadText({ least, median, most }: Spread): string {
  return least === most
    ? whole(least)
    : `${whole(least)} to ${whole(most)}, median ${whole(median)}`;
}

function recordLines({ pairs, decisive, drawn, oneSided, openings }: BookRecord): string[] {
  if (pairs === 0) return ["These runs have no games from this book."];
  const deciding = openings.filter((record) => record.decisive > 0);
  return columns(
    [
      ["Played", `${counted(pairs, "pair")} from ${counted(openings.length, "opening")}`],
      [
        "Decisive",
        `${percent(decisive, pairs)} of the pairs, from ${counted(deciding.length, "opening")}`,
      ],
      ["Drawn twice", percent(drawn, pairs)],
      ["Won by one colour", percent(oneSided, pairs)],
      ...deciding
        .slice(0, MAX_SHOWN)
        .map((record) => [`${counted(record.decisive, "time")} decisive`, record.opening]),
    ],
    "l",
  );
}

function bandLines(bands: readonly Band[]): string[] {
  if (bands.length === 0) return [];
  const rows = bands.map(({ leastLead, mostLead, pairs, drawn, oneSided, nElo, margin }) => [
    `${whole(leastLead)} to ${whole(mostLead)}`,
    whole(pairs),
    percent(drawn, pairs),
    percent(oneSided, pairs),
    nElo === null || margin === null ? NONE : `${signed(nElo, 0)} ± ${whole(margin)}`,
  ]);
  return columns(
    [["Lead", "Pairs", "Drawn twice", "Won by one colour", "Normalized Elo"], ...rows],
    "lrrrr",
  );
}

export const command: Command = {
  operands: "[BOOK]",
  flags: {
    Book: BOOK_SETTINGS,
    ...judgeFlags(JUDGE_NODES),
    "Stored games": { ...GAME_SETTINGS, ...FORCE_FLAG, ...DATABASE_FLAG },
  },
  examples: [
    ["book info", "the default book"],
    [
      "book info ballot --all-runs --out openings/sharp.pdn",
      "keep the openings in which one engine won a pair",
    ],
  ],
  run: async (call) => {
    const { variant, bookPlies: plies, encoding } = readFlags(BOOK_SETTINGS, call);
    const { runs, allRuns: everyRun, out } = readFlags(GAME_SETTINGS, call);
    const usesGames = runs !== undefined || everyRun;
    if (out !== undefined && !usesGames)
      throw new InputError("--out needs games to judge by; add --runs or --all-runs");
    const wanted = call.operands[0] ?? "default";
    const output = outputOf(call, out, [bookFile(wanted)]);
    if (runs !== undefined) refuseUnused(call, ["allRuns"], "with --runs");
    if (call.operands.length === 0) warnOfUnused(call, ["encoding"], "without a book file");
    if (!usesGames) warnOfUnused(call, ["db"], "without --runs or --all-runs");

    const { name, book, duplicates, warning } = await findBook(wanted, {
      variant,
      plies,
      encoding,
    });
    if (warning !== undefined) warn(warning);
    const judge = await judgeOf(call, JUDGE_NODES);
    if (output !== undefined) refuseEngineFiles(output, judge.engine);
    const played = usesGames
      ? await withDatabase(call, "read", (store) =>
          playedPairs(
            store,
            runs === undefined ? allRuns(store) : findRuns(store, runs),
            book,
            variant,
          ),
        )
      : [];
    const survey = await surveyBook(book, judge);
    const record = usesGames ? bookRecord(played.flat()) : null;
    const telling = tellingPairs(played);
    const leads = await leadsAfter(
      telling.map(({ opening }) => opening),
      judge,
      (judged, all) =>
        showProgress(() => [`judged ${whole(judged)} of ${counted(all, "opening")}`]),
    ).finally(clearProgress);
    const bands = bandsOf(telling, leads);
    const deciding =
      record?.openings.filter(({ decisive }) => decisive > 0).map(({ opening }) => opening) ?? [];
    if (output !== undefined) {
      if (deciding.length === 0)
        throw new InputError("no opening decided a pair, so there is no book to write");
      await writeText(output, [makeBookText(deciding, variant)]);
    }

    const rows = [
      ["Book", `${name}, ${variant}`],
      [
        "Openings",
        `${whole(book.size)}${duplicates > 0 ? `, and ${counted(duplicates, "transposition")}` : ""}`,
      ],
      ["Sample", `${whole(survey.sampled)}, with White to move in ${whole(survey.whiteToMove)}`],
      ["Plies", spreadText(survey.plies)],
      ["Pieces", spreadText(survey.pieces)],
      ["Lead", `${spreadText(survey.lead)}, in hundredths of a man`],
    ];
    return {
      data: { name, variant, openings: book.size, duplicates, ...survey, record, bands },
      text: blocks(
        columns(rows, "l"),
        record === null ? [] : recordLines(record),
        bandLines(bands),
        out === undefined ? [] : [`Wrote ${counted(deciding.length, "opening")} to ${out}.`],
      ),
    };
  },
};
