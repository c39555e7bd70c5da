import { expect, test } from "vitest";
import { scoreText } from "../../src/results/wording/score.js";
import { whiteScoreText } from "../../src/web/client/replay/wording.js";
import { versionsAmong } from "../../src/web/ratings/versions.js";

test.for([
  [9999, "win in 1", "White wins in 1"],
  [9995, "win in 3", "White wins in 3"],
  [-9990, "loss in 5", "Black wins in 5"],
  [10_000, "win", "White wins"],
  [-35, "-0.35", "-0.35"],
])("the score %i is shown in moves or men, as %s", ([score, own, forWhite]) => {
  expect([scoreText(score), whiteScoreText(score)]).toEqual([own, forWhite]);
});

test("a version without a comparable Elo keeps its place in the plot, with no value", () => {
  const players = [{}, { bound: "atLeast" }, { group: 2 }, {}].map((own, index) => {
    const name = `net-${index}`;
    return { name, identity: name, aliases: [], elo: index, group: 1, bound: null, ...own };
  });
  const dates = new Map(players.map(({ name }) => [name, "2031-01-01T00:00:00Z"]));
  const [{ versions }] = versionsAmong(players, dates);
  expect(versions.map(({ elo }) => elo)).toEqual([0, null, null, 3]);
});
