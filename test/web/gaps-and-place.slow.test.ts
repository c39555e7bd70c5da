import { expect, test } from "vitest";
import { packSearches } from "../../src/game/searches.js";
import { withStore } from "../../src/store/store.js";
import { button, ownSite, sharedBrowser } from "../support/browser.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { storeTraining } from "../support/training-job.js";
import { workspace } from "../support/workspace.js";

const openPage = sharedBrowser();

/** Four equal games. White's capture has no score, and neither has Black's third move. */
async function stagedGames() {
  const space = workspace();
  const moves = "32-28 19-23 28x19 14x23 37-32 10-14 41-37 5-10";
  const scores = [10, 10, undefined, 20, 30, undefined, 40, 40];
  const searches = packSearches(scores.map((score) => ({ score, depth: 5 })));
  const executor = stagedExecutor(1, (game) => {
    const { record, ...place } = played(game);
    return { ...place, record: { ...record, moves, plies: 8, openingPlies: 0, searches } };
  });
  await stagedRun(space.db, { pairs: 2 }, executor);
  return ownSite(space);
}

test("the replay's graph breaks at a missing score, but not at a forced capture", async (context) => {
  const page = await openPage(context, `${await stagedGames()}#/games/1/0/0`);
  await page.locator(".graph").waitFor();
  expect(await page.locator(".curve.white").count()).toBe(1);
  expect(await page.locator(".curve.black").count()).toBe(2);
});

test("the training plot draws nothing at a round that has no Elo", async (context) => {
  const space = workspace();
  const executor = stagedExecutor(4, (game) =>
    played(game, { winner: game.number < 24 && game.number % 2 === 0 ? 0 : null }),
  );
  const { run } = await stagedRun(space.db, { pairs: 20 }, executor);
  const passed = { runs: { elo: run }, verdict: "passed" };
  const rounds = [passed, { verdict: "no-gain" }, passed];
  const job = await withStore(space.db, "create", (store) => storeTraining(store, {}, rounds));
  const page = await openPage(context, `${await ownSite(space)}#/jobs/${job}`);
  const plot = page.locator("figure", { hasText: "Elo against" });
  await plot.getByText(/^107\.5\d$/).waitFor();

  // The grid is grey, so only the line has a strong colour.
  const isDrawnAt = (round) =>
    plot.evaluate((figure, share) => {
      const canvas = figure.querySelector("canvas");
      const { offsetLeft, offsetWidth } = figure.querySelector(".u-over");
      const x = offsetLeft + share * offsetWidth;
      const { data } = canvas.getContext("2d").getImageData(x - 4, 0, 8, canvas.height);
      return data.some((red, at) => at % 4 === 0 && data[at + 3] > 200 && data[at + 2] > red + 80);
    }, round / 3);
  await expect.poll(() => isDrawnAt(0.5)).toBe(true);
  expect(await Promise.all([1.5, 2, 2.5, 3].map(isDrawnAt))).toEqual([false, false, false, true]);
});

test("the next game keeps the flipped board and the graph, and capital letters work", async (context) => {
  const page = await openPage(context, `${await stagedGames()}#/games/1/0/0`);
  await button(page, "Depth").click();
  await page.keyboard.press("Shift+F");
  await page.locator('a[aria-label="Next game"][href*="flipped"]').waitFor();
  await page.keyboard.press("Shift+N");
  await page.getByText(/, game 1\b/).waitFor();
  await page.getByRole("link", { name: "Next game" }).click();
  await page.getByText(/, game 2\b/).waitFor();
  expect(await page.locator('.graph [aria-pressed="true"]').textContent()).toBe("Depth");
  expect(await page.locator(".player").last().getAttribute("class")).toContain("black");
});

test.for(["B:W28,31,33-50:B1-20", '[FEN "B:B1-20:W33-50,31,28"]'])(
  "a game that was found by %s opens at that position",
  async (fen, context) => {
    const query = new URLSearchParams({ run: "1", fen });
    const page = await openPage(context, `${await stagedGames()}#/games?${query.toString()}`);
    await page.locator(".games a").first().click();
    expect(await page.locator(".sheet [aria-current] .played").textContent()).toBe("32-28");
  },
);
