import { resolve } from "node:path";
import { chooseExecutor } from "../../cluster/choose-executor.js";
import { declaredOptions } from "../../engines/declared.js";
import { resolveEngine } from "../../engines/definitions/resolve.js";
import { placeFor, tunedName } from "../../engines/definitions/save.js";
import { text, truth } from "../../input/values.js";
import { RUN_SETTINGS, sessionFrom } from "../../run/run-options.js";
import { startPlan } from "../../run/start-run.js";
import { InputError } from "../../system/errors.js";
import { readParameters } from "../../tuning/spsa-file.js";
import { planSpsa, SPSA_DEFAULTS, spsaChoices, STEP_PAIRS } from "../../tuning/spsa.js";
import type { Command } from "../command.js";
import { withDatabase } from "../database.js";
import { readFlags } from "../flags.js";
import { watched } from "../playing/play.js";
import { LENGTH_FLAGS, PLAY_FLAGS } from "../playing/run-command.js";
import { spsaAnswer, VERIFY_FLAGS } from "../tuning.js";
import { refuseUnused } from "../unused-flags.js";
import { followsVerdict } from "../playing/verdict-status.js";

const SETTINGS = {
  params: text.optional(),
  out: text.optional(),
  stepPairs: STEP_PAIRS,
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
    const conditions = readFlags(RUN_SETTINGS, call);
    if (params === undefined) throw new InputError("name the file of parameters with --params");
    if (!verify) refuseUnused(call, ["sprt", "model", "alpha", "beta"], "without --verify");
    const byVerdict = followsVerdict(call, verify);

    const engine = await resolveEngine(call.operands[0] ?? "");
    const startOptions = {
      variant: conditions.variant ?? "international",
      startupMs: sessionFrom(conditions).startupMs,
    };
    const { choices, verify: test } = spsaChoices(conditions, verify);
    const spsa = {
      parameters: readParameters(
        params,
        await declaredOptions(engine, startOptions),
        choices.pairs,
      ),
      stepPairs,
      out: resolve(placeFor(out ?? tunedName(engine.file.name))),
      verify: test,
    };
    const report = await watched(choices, async (hooks) =>
      startPlan(await planSpsa(engine, spsa, choices, hooks), chooseExecutor(choices), hooks),
    );
    return withDatabase(call, "write", (store) => spsaAnswer(store, report, byVerdict, choices));
  },
};
