import { expect, test } from "vitest";
import { solutionAnswer } from "../../src/cli/solving.js";
import { reviewProgressText } from "../../src/cli/text/review.js";
import { progressLines } from "../../src/cli/text/progress.js";
import { parseFen } from "../../src/notation/fen.js";
import { stagedMatch } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

test("progress gives a speed only once a game is counted", async () => {
  const report = await stagedMatch(workspace().db, ["A", "B"], {});
  const paceAt = (games) =>
    progressLines(
      { report: { ...report, games }, gamesPerSecond: 1.7, secondsLeft: 20, workers: null },
      false,
    )[0];
  expect(paceAt(0)).toBe("0 games");
  expect(paceAt(2)).toMatch(/^2 games, 1\.7 games\/s, about 20/);
});

test("a win by the next move is one ply long", () => {
  const position = parseFen("W:W28:B23");
  const solution = { result: "win", line: position.legalMoves(), nodes: 1 };
  expect(solutionAnswer(position, solution, 0).text).toContain("White wins in 1 ply.");
});

test("a review's progress gives the time left only while games remain", () => {
  const text = (reviewed) => reviewProgressText({ reviewed, added: reviewed, games: 4 }, 10);
  expect(text(1)).toBe("Reviewed 1 of 4 games, about 30 s left");
  expect(text(4)).toBe("Reviewed 4 of 4 games");
});
