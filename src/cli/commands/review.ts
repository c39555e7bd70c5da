import {
  DEFAULT_NODES,
  REVIEW_SETTINGS,
  reviewRuns,
  type ReviewProgress,
} from "../../analysis/review/review-games.js";
import { SEARCH_LIMITS } from "../../engines/limit.js";
import { makeGameId } from "../../game/game-id.js";
import { whole } from "../../results/wording/numbers.js";
import { chosenRuns, placesIn } from "../../store/finding/chosen-runs.js";
import { allRuns } from "../../store/runs.js";
import { asTyped, type Command } from "../command.js";
import { withDatabase } from "../database.js";
import { RUN_GAMES_FLAGS, wantsAllRuns } from "../filter-flags.js";
import { readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { say, showProgress, warn } from "../status-area.js";
import { reviewProgressText, reviewText, stoppedReviewText } from "../text/review.js";

const { judge, concurrency } = REVIEW_SETTINGS;

export const command: Command = {
  operands: "[RUN...]",
  flags: {
    [`Judge (${whole(DEFAULT_NODES)} nodes for each position by default)`]: {
      judge,
      ...SEARCH_LIMITS,
      concurrency,
    },
    ...RUN_GAMES_FLAGS,
  },
  examples: [
    [
      "review --engine dev --outcome lost",
      "dev's mistakes in the games that it lost in the latest run",
    ],
    ["review club --judge scan --movetime 1", "review imported games with another engine"],
  ],
  run: (call) => {
    const settings = readFlags(REVIEW_SETTINGS, call);
    const everyRun = wantsAllRuns(call);
    return withDatabase(call, "write", async (store) => {
      const runs = everyRun ? allRuns(store) : chosenRuns(store, call.operands);
      const [signal, startMs] = [interruption(), performance.now()];
      let latest: ReviewProgress | undefined;
      const data = await reviewRuns(store, runs, settings, {
        nameOf: asTyped,
        signal,
        onWarning: warn,
        onProgress: (progress) => {
          latest = progress;
          showProgress(() => [reviewProgressText(progress, (performance.now() - startMs) / 1000)]);
        },
      }).finally(() => {
        if (signal.aborted && latest !== undefined) say(stoppedReviewText(latest));
      });
      if (latest?.games === 0)
        warn(`no games match${everyRun ? "" : "; --all-runs looks in every run"}`);
      const places = placesIn(runs);
      const ids = runs.flatMap(
        ({ id }) => places.get(id)?.map((place) => makeGameId({ ...place, run: id })) ?? String(id),
      );
      return { data, text: reviewText(data, everyRun ? ["--all-runs"] : ids, store.file) };
    });
  },
};
