import { buildBook } from "../../analysis/books/build-book.js";
import { refuseEngineFiles } from "../../engines/definitions/input-files.js";
import { LIMITS } from "../../input/limits.js";
import { setting } from "../../input/setting.js";
import { wholeNumber } from "../../input/values.js";
import { counted, whole } from "../../results/wording/numbers.js";
import { InputError } from "../../system/errors.js";
import { checkWritable, isStream } from "../../system/output-file.js";
import { judgeFlags, judgeOf } from "../book-judge.js";
import type { Command } from "../command.js";
import { readFlags, VARIANT_FLAG } from "../flags.js";
import { interruption } from "../interrupt.js";
import { FORCE_FLAG, outFlag } from "../output.js";
import { clearProgress, say, showProgress, warn } from "../status-area.js";

const JUDGE_NODES = 200_000;

const SETTINGS = {
  out: outFlag("the PDN file to write or to continue, gzipped if it ends in .gz"),
  ...FORCE_FLAG,
  positions: setting(wholeNumber(1, LIMITS.ownBookPositions), {
    value: "N",
    about: "how many positions the book should have moves for",
    default: 1000,
  }),
  ...VARIANT_FLAG,
};

export const command: Command = {
  operands: "",
  flags: { Book: SETTINGS, ...judgeFlags(JUDGE_NODES, "move") },
  examples: [
    [
      "book build --engine mine --positions 5000 --out mine-book.pdn",
      "a book to play from as mine:ownBook=mine-book.pdn; run it again to continue",
    ],
  ],
  run: async (call) => {
    const { out: file, force, positions: wanted, variant } = readFlags(SETTINGS, call);
    if (file === undefined) throw new InputError("name the file to write with --out");
    const judge = await judgeOf(call, JUDGE_NODES);
    const output = { file, force };
    refuseEngineFiles({ file, force: true }, judge.engine);
    checkWritable(output);

    const onProgress = (found: number): void =>
      showProgress(() => [`${whole(found)} of ${counted(wanted, "position")}`]);
    const positions = await buildBook(judge, { positions: wanted, output, onProgress })
      .finally(clearProgress)
      .catch((error: unknown) => {
        if (error === interruption().reason && !isStream(file))
          say(`Stopped. To continue, run the same command${force ? " without --force" : ""}.`);
        throw error;
      });
    if (positions < wanted) warn("the book cannot grow, because each line has a king or a result");
    return {
      data: { file, variant, positions },
      text: `${file} has moves for ${counted(positions, "position")}.`,
    };
  },
};
