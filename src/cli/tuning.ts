// What the tuning commands have in common.

import { chooseExecutor } from "../cluster/choose-executor.js";
import type { ResolvedEngine } from "../engines/definitions/resolve.js";
import { commaList, oneOf, text } from "../input/values.js";
import type { Report } from "../results/report.js";
import { counted } from "../results/wording/numbers.js";
import type { TonedText } from "../results/wording/tone.js";
import { VARIANTS } from "../rules/variant.js";
import type { RunChoices } from "../run/run-options.js";
import { unusedChoices } from "../run/unused-choices.js";
import { pairsNeeded } from "../stats/spsa.js";
import { isPlayed } from "../store/settings.js";
import type { Store } from "../store/store.js";
import type { RunLocation } from "../system/hints.js";
import { FULL_RATE, NETWORK_DEFAULTS } from "../tuning/fit-network.js";
import { FIT_DEFAULTS } from "../tuning/fit.js";
import { finishSpsa } from "../tuning/spsa.js";
import { FIT_SETTINGS, type FitRequest } from "../tuning/texel.js";
import { verify, VERIFY_BOUNDS, type Verification } from "../tuning/verify.js";
import type { Answer, Call, Flags } from "./command.js";
import { readFlags, SPRT_FLAGS } from "./flags.js";
import { interruption } from "./interrupt.js";
import { closingAnswer, watched } from "./playing/play.js";
import { StatusArea } from "./status-area.js";
import { paint } from "./text/paint.js";
import { warnOfUnused } from "./unused-flags.js";
import { VERDICT_FLAG } from "./playing/verdict-status.js";

export const GAME_CHOICE_SETTINGS = {
  runs: commaList(text).optional(),
  variant: oneOf("variant", VARIANTS).optional(),
};

export const RUNS_FLAG: Flags = {
  runs: {
    value: "RUN,...",
    repeated: "commas",
    about: "the games to learn from; by default all self-play, or without any, all games",
  },
};

function byDefault(setting: keyof typeof NETWORK_DEFAULTS): string {
  return `${FIT_DEFAULTS[setting]} by default, or ${NETWORK_DEFAULTS[setting]} for a network`;
}

export const FIT_FLAGS: Flags = {
  epochs: { value: "N", about: `the most passes over the positions; ${byDefault("epochs")}` },
  rate: {
    value: "N",
    about: `the initial learning rate; ${FIT_DEFAULTS.rate} by default, ${FULL_RATE} for a new network, and chosen by trial for a trained one`,
  },
  l2: {
    value: "N",
    about: `how firmly rare features are held at zero; ${FIT_DEFAULTS.l2} by default`,
  },
  scoreShare: {
    value: "SHARE",
    about: `of each label that comes from search scores, not the result; ${byDefault("scoreShare")}`,
  },
  lambda: {
    value: "SHARE",
    about: `of that part which comes from later in the game, as in TD(λ); ${byDefault("lambda")}`,
  },
  grain: { value: "N", about: "round a network's rows to multiples of this, for a smaller file" },
};

export const TEST_FLAGS: Flags = {
  ...SPRT_FLAGS,
  sprt: {
    value: "ELO0,ELO1",
    about: `the bounds of the test; ${VERIFY_BOUNDS.elo0},${VERIFY_BOUNDS.elo1} by default`,
  },
};

export const VERIFY_FLAGS: Flags = {
  verify: { about: "play the result against its starting point, on unused openings" },
  ...TEST_FLAGS,
  ...VERDICT_FLAG,
};

/** `classic-tuned`, or `classic-tuned-2` if that is taken. */

export function fitProgress(
  area: StatusArea,
): Pick<FitRequest, "signal" | "onGames" | "onEpoch" | "onTrial" | "onWarning"> {
  return {
    signal: interruption(),
    onWarning: (message) => area.warn(message),
    onGames: (games) => area.update(() => [`reading: ${counted(games, "game")}`]),
    onTrial: (rate, { epoch, validation }) =>
      area.update(() => [
        `trying rate ${rate}, epoch ${epoch}: validation loss ${validation.toFixed(6)}`,
      ]),
    onEpoch: ({ epoch, training, validation }) =>
      area.update(() => [
        `epoch ${epoch}: loss ${training.toFixed(6)}, on validation ${validation.toFixed(6)}`,
      ]),
  };
}

/** `choices` are those of the games that go with the fit, if there are any. */
export function warnOfUnusedInFit(call: Call, engine: ResolvedEngine, choices?: RunChoices): void {
  const { name, definition } = engine.player;
  if (definition.options["evaluation"] !== "pattern")
    warnOfUnused(call, ["l2"], `on ${name}, which has no pattern weights`);
  const isNetwork = definition.options["evaluation"] === "neural";
  if (!isNetwork) warnOfUnused(call, ["grain"], `on ${name}, which has no network`);
  const defaults = isNetwork ? NETWORK_DEFAULTS : FIT_DEFAULTS;
  if ((readFlags(FIT_SETTINGS, call).scoreShare ?? defaults.scoreShare) === 0)
    warnOfUnused(call, ["lambda"], "with a --score-share of 0");
  warnOfUnusedInTest(engine, choices);
}

export function warnOfUnusedInTest(engine: ResolvedEngine, choices?: RunChoices): void {
  // The fit uses the threads even when workers play the games.
  for (const warning of unusedChoices({ ...choices, concurrency: undefined }, [engine]))
    new StatusArea().warn(warning);
}

export function advice({ keep, match }: Verification): TonedText {
  if (match.status !== "finished") return { text: "The test is unfinished.", tone: "caution" };
  return keep
    ? { text: "Keep it: it has passed its test.", tone: "good" }
    : { text: "Do not keep it: it has not shown itself stronger.", tone: "bad" };
}

export function withVerification(
  data: object,
  summary: string,
  verification: Verification | undefined,
  byVerdict: boolean,
  location: RunLocation,
): Answer {
  if (verification === undefined) return { data: { ...data, verification: null }, text: summary };
  const { text: report, status } = closingAnswer(verification.match, byVerdict, location);
  const verdict = advice(verification);
  return {
    data: { ...data, verification },
    text: `${summary}\n${report}\n\n${paint(verdict.text, verdict.tone)}`,
    status,
  };
}

export async function spsaAnswer(
  store: Store,
  report: Report,
  byVerdict: boolean,
  location: RunLocation,
): Promise<Answer> {
  const answer = closingAnswer(report, false, location);
  if (report.status !== "finished") return answer;
  const test = await finishSpsa(store, report, location, interruption());
  const file = isPlayed(report.settings) ? report.settings.spsa?.out : undefined;
  return withVerification(
    { ...report, file, pairsNeeded: pairsNeeded(report.parameters ?? []) },
    `${answer.text}\n\nThe tuned engine is ${file}.`,
    test &&
      (await watched(location, (hooks) =>
        verify(test.field, test.book, test.choices, chooseExecutor(location), hooks),
      )),
    byVerdict,
    location,
  );
}
