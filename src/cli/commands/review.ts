import { namesFiles } from "../../analysis/review/pdn-files.js";
import type { ReviewReport } from "../../analysis/review/report.js";
import {
  DEFAULT_NODES,
  REVIEW_SETTINGS,
  type ReviewProgress,
} from "../../analysis/review/review-games.js";
import { SEARCH_LIMITS } from "../../engines/limit.js";
import { makeGameId } from "../../game/game-id.js";
import { reviewAndExport, reviewFiles, type ReviewRequest } from "../../library/review.js";
import { counted, whole } from "../../results/wording/numbers.js";
import { chosenRuns, placesIn } from "../../store/finding/chosen-runs.js";
import { allRuns } from "../../store/runs.js";
import { hint } from "../../system/hints.js";
import { STANDARD_STREAM } from "../../system/standard-stream.js";
import { asTyped, type Answer, type Call, type Command } from "../command.js";
import { databaseOf, withDatabase } from "../database.js";
import { RUN_GAMES_FLAGS, wantsAllRuns } from "../filter-flags.js";
import { encodingFlag, readFlags, warnOfUnused } from "../flags.js";
import { interruption } from "../interrupt.js";
import { FORCE_FLAG, outFlag, outputOf } from "../output.js";
import { say, showProgress, warn } from "../status-area.js";
import {
  reviewProgressText,
  reviewText,
  STOPPED_FILES_TEXT,
  stoppedReviewText,
} from "../text/review.js";

const { judge, concurrency } = REVIEW_SETTINGS;

const FILE_FLAGS = {
  out: outFlag("write the chosen games there as PDN, with the marks and the better lines"),
  ...FORCE_FLAG,
  ...encodingFlag("a PDN file"),
};

/** Runs a review, and shows its progress. `stoppedText` is printed if the user interrupts it. */
async function withProgress(
  call: Call,
  request: Omit<ReviewRequest, "caller">,
  stoppedText: (progress: ReviewProgress) => string,
  review: (request: ReviewRequest) => Promise<ReviewReport>,
): Promise<{ data: ReviewReport; isEmpty: boolean }> {
  const [signal, startMs] = [interruption(), performance.now()];
  let latest: ReviewProgress | undefined;
  const onProgress = (progress: ReviewProgress): void => {
    latest = progress;
    showProgress(() => [reviewProgressText(progress, (performance.now() - startMs) / 1000)]);
  };
  const caller = { nameOf: asTyped, signal, onWarning: warn, onProgress, listsGames: call.json };
  const data = await review({ ...request, caller }).finally(() => {
    if (signal.aborted && latest !== undefined) say(stoppedText(latest));
  });
  return { data, isEmpty: latest?.games === 0 };
}

function writtenText(out: string): string {
  return `The games with their marks are in ${out === STANDARD_STREAM ? "the standard output" : out}.`;
}

async function answerForFiles(call: Call, settings: ReviewRequest["settings"]): Promise<Answer> {
  const files = call.operands;
  const { out, encoding } = readFlags(FILE_FLAGS, call);
  const output = outputOf(call, out, files);
  const { data, isEmpty } = await withProgress(
    call,
    { settings, output },
    () => STOPPED_FILES_TEXT,
    (request) => reviewFiles(files, encoding, request),
  );
  if (isEmpty) warn("no games match");
  const bad = data.rejected.length;
  const leftOut =
    bad === 0
      ? ""
      : ` It lacks ${counted(bad, "game")} that could not be read, so keep the original.`;
  const text = reviewText(data, {
    labelOf: ({ run, number }) => `${files.length > 1 ? `${files[run - 1]} ` : ""}${number + 1}`,
    closing:
      out === undefined
        ? "Add --out FILE to save the games with their marks."
        : writtenText(out) + leftOut,
  });
  return { data, text };
}

function answerForRuns(call: Call, settings: ReviewRequest["settings"]): Promise<Answer> {
  const everyRun = wantsAllRuns(call);
  const { out } = readFlags(FILE_FLAGS, call);
  // A run may have the name of the file that it came from, and it need not have all of its games.
  const output = outputOf(call, out, call.operands);
  warnOfUnused(call, ["encoding"], "with stored games");
  return withDatabase(call, "write", async (store) => {
    const runs = everyRun ? allRuns(store) : chosenRuns(store, call.operands);
    const { data, isEmpty } = await withProgress(
      call,
      { settings, output },
      stoppedReviewText,
      (request) => reviewAndExport(store, runs, request),
    );
    if (isEmpty) warn(`no games match${everyRun ? "" : "; --all-runs looks in every run"}`);
    const places = placesIn(runs);
    const ids = runs.flatMap(
      ({ id }) => places.get(id)?.map((place) => makeGameId({ ...place, run: id })) ?? String(id),
    );
    const exporting = hint(["export", ...(everyRun ? ["--all-runs"] : ids)], { db: store.file });
    const closing =
      out === undefined ? `The marks are in the replay, and in ${exporting}.` : writtenText(out);
    return { data, text: reviewText(data, { labelOf: makeGameId, closing }) };
  });
}

export const command: Command = {
  operands: "[RUN|GAME|FILE...]",
  flags: {
    [`Judge (${whole(DEFAULT_NODES)} nodes for each position by default)`]: {
      judge,
      ...SEARCH_LIMITS,
      concurrency,
    },
    Files: FILE_FLAGS,
    ...RUN_GAMES_FLAGS,
  },
  examples: [
    [
      "review --engine dev --outcome lost",
      "dev's mistakes in the games that it lost in the latest run",
    ],
    ["review club.pdn --out marked.pdn", "review a PDN file, with no database"],
    ["review club --judge scan --movetime 1", "review imported games with another engine"],
  ],
  run: async (call) => {
    const settings = readFlags(REVIEW_SETTINGS, call);
    const isFiles = !wantsAllRuns(call) && (await namesFiles(call.operands, databaseOf(call)));
    return isFiles ? answerForFiles(call, settings) : answerForRuns(call, settings);
  },
};
