import { expect, test } from "vitest";
import {
  button,
  click,
  movesOn,
  problemsOf,
  reaches,
  says,
  sharedBrowser,
  shows,
  square,
  type,
  wrongMove,
} from "../support/browser.js";

const openPage = sharedBrowser();

const fenOn = (page) => page.locator(".board-area > [data-fen]").getAttribute("data-fen");
const marked = (page, move) => page.locator(".moves [aria-current]").getByText(move).waitFor();

test("Play steps through its moves by key, button and list, and the game stays as it is", async (context) => {
  const page = await openPage(context, "#/play");
  await says(page, "Your move.");
  const start = await fenOn(page);
  await click(page, 32, 28);
  await reaches(page, 2);
  const [moves, latest] = [await movesOn(page), await fenOn(page)];

  // The click has left the focus on the board.
  await page.keyboard.press("ArrowLeft");
  await marked(page, "32-28");
  await button(page, "First position").click();
  await shows(page, start);
  await click(page, 31, 26);
  await page.locator(".moves button").first().click();
  await marked(page, "32-28");
  await button(page, "Back to the game").click();
  await shows(page, latest);
  expect(await movesOn(page)).toEqual(moves);

  // A user who reaches the board by keyboard moves over its squares with the same keys.
  await square(page, 33).press("Enter");
  await page.keyboard.press("ArrowLeft");
  await page.locator('[data-square="32"]:focus').waitFor();
  expect(await fenOn(page)).toBe(latest);
});

test("a link with a FEN tag gives the user the side to move, and keeps the game in progress", async (context) => {
  const page = await openPage(context, "#/play");
  await type(page, "32-28");
  await reaches(page, 2);
  const moves = await movesOn(page);
  await page.goto(`#/play?fen=${encodeURIComponent('[FEN "B:W31-50:B1-20"]')}`);
  await page.getByText("You have black").waitFor();
  await says(page, "Your move.");
  await page.getByRole("link", { name: "Back to your game" }).click();
  await reaches(page, 2);
  expect(await movesOn(page)).toEqual(moves);
});

test.for(["c1", "e1"])(
  "in problem %s a wrong move is refuted in words and on the board, and the problem goes on",
  async (id, context) => {
    const page = await openPage(context, `#/problems/${id}`);
    const problem = (await problemsOf(page)).find((each) => each.id === id);
    const wrong = wrongMove(problem);
    await type(page, wrong);
    await says(page, "Black answers");
    const refutation = (await page.getByRole("status").textContent()).match(/\d+(?:[-x]\d+)+/g);
    expect(await fenOn(page)).toBe(problem.fen);

    await button(page, "Show why").click();
    await page.locator(".moves button:last-child[aria-current]").waitFor();
    expect(await movesOn(page)).toEqual([wrong, ...refutation]);
    await page.keyboard.press("Home");
    await shows(page, problem.fen);

    await type(page, problem.line[0]);
    await says(page, "Right. Go on.");
    await button(page, "Previous move").click();
    await marked(page, problem.line[0]);
    expect(await movesOn(page)).toEqual(problem.line.slice(0, 2));
  },
);
