import type { TunedParameter } from "../../formats/spsa.js";
import { FALSE_ALARM_RISK, pairsNeeded } from "../../stats/spsa.js";
import { isPlayed } from "../../store/settings.js";
import type { Report } from "../report.js";
import { counted, NONE, whole } from "./numbers.js";
import type { TonedText } from "./tone.js";

function movement({ moved, value, start }: TunedParameter): string {
  if (moved === null) return NONE;
  if (!moved) return "within noise";
  return value > start ? "up" : "down";
}

export function parameterTable({ parameters }: Report): string[][] {
  if (parameters === null) return [];
  const figure = (value: number): string => String(Number(value.toPrecision(4)));
  const rows = parameters.map((parameter) => [
    parameter.name,
    figure(parameter.start),
    figure(parameter.value),
    `${parameter.min} to ${parameter.max}`,
    movement(parameter),
  ]);
  return [["Parameter", "Start", "Now", "Range", "Moved"], ...rows];
}

/** Says how many pairs an SPSA run needs if it has fewer, and warns if it has far fewer. */
export function spsaForecast({ parameters, settings }: Report): TonedText | undefined {
  if (parameters === null || !isPlayed(settings)) return undefined;
  const needed = pairsNeeded(parameters);
  if (settings.pairs >= needed) return undefined;
  const need = `${counted(parameters.length, "parameter")} ${parameters.length === 1 ? "needs" : "need"}`;
  const text = `${need} roughly ${counted(needed, "pair")}, and this run has ${whole(settings.pairs)}.`;
  return settings.pairs < needed / 2
    ? { text: `${text} With so few pairs, the tuned values will be imprecise.`, tone: "caution" }
    : { text, tone: "plain" };
}

export function spsaConclusion(parameters: readonly TunedParameter[], over: boolean): TonedText {
  if (parameters.some(({ moved }) => moved === null)) return { text: "", tone: "plain" };
  const names = parameters.filter(({ moved }) => moved).map(({ name }) => name);
  if (names.length > 0) {
    const risk = `Noise alone causes such a move in at most ${100 * FALSE_ALARM_RISK}% of runs.`;
    return { text: `Moved more than noise: ${names.join(", ")}. ${risk}`, tone: "plain" };
  }
  return over
    ? {
        text: "No parameter moved more than noise: each began near its best, matters little, or needs more pairs. Only a match can tell whether they have gained together.",
        tone: "caution",
      }
    : { text: "No parameter has moved more than noise so far.", tone: "plain" };
}
