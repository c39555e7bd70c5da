import { resolve } from "node:path";
import { chooseExecutor } from "../../cluster/choose-executor.js";
import { declaredOptions } from "../../engines/declared.js";
import { resolveEngine } from "../../engines/definitions/resolve.js";
import { placeFor } from "../../engines/definitions/save.js";
import { text, truth, wholeNumber } from "../../input/values.js";
import { pairsFrom, RUN_SETTINGS, sessionFrom } from "../../run/run-options.js";
import { sprtFrom } from "../../stats/sprt-settings.js";
import { InputError } from "../../system/errors.js";
import { readParameters } from "../../tuning/spsa-file.js";
import { SPSA_DEFAULTS, startSpsa } from "../../tuning/spsa.js";
import { VERIFY_BOUNDS } from "../../tuning/verify.js";
import type { Command } from "../command.js";
import { withDatabase } from "../database.js";
import { readFlags } from "../flags.js";
import { watched } from "../play.js";
import { LENGTH_FLAGS, PLAY_FLAGS } from "../run-command.js";
import { spsaAnswer, tunedName, VERIFY_FLAGS } from "../tuning.js";
import { refuseUnused } from "../unused-flags.js";
import { followsVerdict } from "../verdict-status.js";

const SETTINGS = {
  params: text.optional(),
  out: text.optional(),
  stepPairs: wholeNumber(1, 100_000).default(SPSA_DEFAULTS.stepPairs),
  verify: truth.default(false),
};

export const command: Command = {
  operands: "ENGINE",
  flags: {
    [`Tuning (${SPSA_DEFAULTS.pairs} pairs by default)`]: {
      params: {
        value: "FILE",
        repeated: "refused",
        about: "a table [params.NAME] for each option, with start, min and max",
      },
      out: { value: "NAME|FILE", about: "the new engine; ENGINE-tuned by default" },
      ...LENGTH_FLAGS,
      stepPairs: {
        value: "N",
        about: `pairs issued with the same values; ${SPSA_DEFAULTS.stepPairs} by default; raise it for many parallel games`,
      },
    },
    Verification: VERIFY_FLAGS,
    ...PLAY_FLAGS,
  },
  examples: [
    [
      "tune spsa classic --params search.toml --pairs 20000 --nodes 2000 --verify",
      "tune options by playing, and test the result",
    ],
  ],
  run: async (call) => {
    const { params, out, stepPairs, verify } = readFlags(SETTINGS, call);
    const { sprt, model, alpha, beta, games, pairs, ...conditions } = readFlags(RUN_SETTINGS, call);
    if (params === undefined) throw new InputError("name the file of parameters with --params");
    if (!verify) refuseUnused(call, ["sprt", "model", "alpha", "beta"], "without --verify");
    const byVerdict = followsVerdict(call, verify);

    const engine = resolveEngine(call.operands[0] ?? "");
    const startOptions = {
      variant: conditions.variant ?? "international",
      startupMs: sessionFrom(conditions).startupMs,
    };
    const choices = { ...conditions, pairs: pairsFrom({ pairs, games }) ?? SPSA_DEFAULTS.pairs };
    const spsa = {
      parameters: readParameters(
        params,
        await declaredOptions(engine, startOptions),
        choices.pairs,
      ),
      stepPairs,
      out: resolve(placeFor(out ?? tunedName(engine))),
      verify: verify ? sprtFrom({ sprt: sprt ?? VERIFY_BOUNDS, model, alpha, beta }) : null,
    };
    const report = await watched(choices, (hooks) =>
      startSpsa(engine, spsa, choices, chooseExecutor(choices), hooks),
    );
    return withDatabase(call, "write", (store) => spsaAnswer(store, report, byVerdict, choices));
  },
};
