import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { makeProblemPdn } from "../../analysis/problems/collection.js";
import {
  findCombinations,
  findEndgames,
  type ProblemSearch,
} from "../../analysis/problems/generate.js";
import { setting } from "../../input/setting.js";
import { commaList, text, wholeNumber } from "../../input/values.js";
import { MAX_SEED } from "../../openings/seeds.js";
import { counted } from "../../results/wording/numbers.js";
import { gamesOf, type StoredGame } from "../../store/games.js";
import { chosenRuns, placesIn } from "../../store/finding/chosen-runs.js";
import { allRuns } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import { InputError } from "../../system/errors.js";
import { checkedOutput, writeText } from "../../system/output-file.js";
import { selfPlayHint } from "../../tuning/training-games.js";
import { problemSolver } from "../collection.js";
import type { Command } from "../command.js";
import { DATABASE_FLAG, databaseOf, withDatabase } from "../database.js";
import { readFlags, warnOfUnused } from "../flags.js";
import { interruption } from "../interrupt.js";
import { FORCE_FLAG } from "../output.js";
import { clearProgress, showProgress, warn } from "../status-area.js";

const SETTINGS = {
  out: setting(text, {
    value: "FILE",
    prints: true,
    about: "the PDN file to write",
    default: "problems.pdn",
  }),
  ...FORCE_FLAG,
  combinations: setting(wholeNumber(0, 10_000), {
    value: "N",
    about: "how many combinations to look for in stored games",
    default: 12,
  }),
  runs: setting(commaList(text), {
    value: "RUN,...",
    repeated: "commas",
    about: "the runs to search; all by default",
  }),
  endgames: setting(wholeNumber(0, 10_000), {
    value: "N",
    about: "how many endgames to take from the endgame tables",
    default: 12,
  }),
  seed: setting(wholeNumber(0, MAX_SEED), {
    value: "N",
    about: "the random seed for choosing endgames; a new one by default",
  }),
};

function* gamesIn(store: Store, runs: readonly string[] | undefined): Generator<StoredGame> {
  const chosen = runs === undefined ? allRuns(store) : chosenRuns(store, runs);
  for (const { id } of chosen) yield* gamesOf(store, id, { places: placesIn(chosen) });
}

export const command: Command = {
  operands: "",
  flags: { Collection: { ...SETTINGS, ...DATABASE_FLAG } },
  examples: [
    [
      "problems generate --combinations 30 --endgames 0 --out mine.pdn",
      "combinations from your own games",
    ],
  ],
  run: async (call) => {
    const {
      out: file,
      force,
      runs,
      seed = randomInt(1_000_000_000),
      ...wanted
    } = readFlags(SETTINGS, call);
    if (wanted.combinations === 0) warnOfUnused(call, ["runs", "db"], "with --combinations 0");
    if (wanted.endgames === 0) warnOfUnused(call, ["seed"], "with --endgames 0");
    const output = checkedOutput({ file, force });
    const solver = await problemSolver();
    const search = (count: number, noun: string): ProblemSearch => ({
      solver,
      count,
      signal: interruption(),
      onProgress: (found) => showProgress(() => [`${found} of ${counted(count, noun)}`]),
    });

    const hasGames =
      wanted.combinations > 0 && (runs !== undefined || existsSync(databaseOf(call)));
    const combinations = hasGames
      ? await withDatabase(call, "read", (store) =>
          findCombinations(gamesIn(store, runs), search(wanted.combinations, "combination")),
        )
      : [];
    const problems = [
      ...combinations,
      ...(await findEndgames(seed, search(wanted.endgames, "endgame"))),
    ];
    clearProgress();
    const advice = `play more games with ${selfPlayHint({ file: databaseOf(call) })}, or import some`;
    if (problems.length === 0) throw new InputError(`no problem was found; ${advice}`);
    if (combinations.length < wanted.combinations)
      warn(`the stored games hold ${counted(combinations.length, "combination")}; ${advice}`);
    await writeText(
      output,
      problems.map((problem) => makeProblemPdn(problem)),
    );
    return {
      data: { file, seed, problems },
      text: `Wrote ${counted(problems.length, "problem")} to ${file}, with seed ${seed}.`,
    };
  },
};
