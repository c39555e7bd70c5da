import type { LadderRating } from "../job-results.js";
import { counted } from "./numbers.js";
import type { TonedText } from "./tone.js";

function answerText(result: LadderRating): string {
  const { status, rating, margin, bound, level, levelRating, levelMargin } = result;
  const engine = `${result.engine} at ${result.limit}`;
  const games = counted(result.games, "game");
  if (status === "above")
    return `${engine} is above the ladder: after ${games} its rating is at least ${bound}, and the highest rated level, ${level}, has ${levelRating}. Give it a smaller limit to get a rating.`;
  if (status === "below")
    return `${engine} is below the ladder: after ${games} its rating is at most ${bound}, and random play has ${levelRating}. Check that it does not play to lose, for example through a wrong sign in its scores.`;
  const ownError =
    level === 1 ? "" : `, which is ±${levelMargin} between that level and random play`;
  return `${engine} is rated ${rating} ± ${margin} after ${games}. The nearest level is ${level}, rated ${levelRating}. The 95% margin leaves out the ladder's own error${ownError}. This is not a human rating.`;
}

export function ladderConclusion(result: LadderRating): TonedText {
  if (result.status === "interrupted") {
    const text = "Interrupted. The same command continues from here, and so does resume.";
    return { text, tone: "caution" };
  }
  const cautions = [
    ...(result.forfeits > 0
      ? [`It forfeited ${counted(result.forfeits, "game")}, which lowers its rating.`]
      : []),
    ...(result.overran ? ["It searched beyond its limit, which raises its rating."] : []),
  ];
  const isPlain = result.status === "rated" && cautions.length === 0;
  return { text: [answerText(result), ...cautions].join(" "), tone: isPlain ? "plain" : "caution" };
}
