import { groupBy } from "../../stats/counts.js";
import type { LadderRating, RatingMatch } from "../job-results.js";
import { totalScore } from "../tally.js";
import { scorePercent, shortScore } from "./figures.js";
import { counted } from "./numbers.js";
import type { TonedText } from "./tone.js";

/** The engine's results against each level that it played, with the highest level first. */
export function levelTable(
  matches: readonly RatingMatch[],
  ladder: readonly { readonly rating: number }[],
): string[][] {
  const rows = [...groupBy(matches, ({ level }) => level)]
    .toSorted(([a], [b]) => b - a)
    .map(([level, played]) => {
      const score = totalScore(played);
      const rating = String(ladder[level - 1]?.rating);
      return [String(level), rating, shortScore(score), scorePercent(score)];
    });
  return [["Level", "Rating", "Games", "Score"], ...rows];
}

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
