import { expect, test } from "vitest";
import { packSearches } from "../../src/game/searches.js";
import { ownSite, PHONE, sharedBrowser, SIDEWAYS } from "../support/browser.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

const openPage = sharedBrowser();

const current = (page, move) => page.locator(".sheet [aria-current]").getByText(move).waitFor();

/** Two book moves, then four on a clock of 10+1, in which both engines think that White leads. Game 1 ends in a crash. */
async function stagedPair() {
  const space = workspace();
  const searches = [30, -40, 50, -60].map((score) => ({ score, depth: 5, timeMs: 2500 }));
  const executor = stagedExecutor(1, (game) => {
    const { record, ...place } = played(game);
    const detail = 'it exited; position W:W46:B5; its standard error ends "<b>no</b> memory"';
    const ending = game.number === 1 ? { winner: "black", reason: "crash", detail } : record.ending;
    const moves = "32-28 19-23 28x19 14x23 37-32 10-14";
    const body = { moves, plies: 6, openingPlies: 2, searches: packSearches(searches) };
    return { ...place, record: { ...record, ...body, ending } };
  });
  const tc = { baseMs: 10_000, incrementMs: 1000 };
  await stagedRun(space.db, { pairs: 2, tc, maxFaultRate: 100 }, executor);
  return ownSite(space);
}

test("a played game has White's scores, book moves, clocks, a graph that steers, and its neighbours", async (context) => {
  const page = await openPage(context, `${await stagedPair()}#/games/1/0/0?ply=4`);
  await current(page, "14x23");
  const asides = await page.locator(".turn small").allTextContents();
  expect(asides).toEqual(["book", "book", "+0.30", "+0.40", "+0.50", "+0.60"]);
  expect(await page.locator(".clock").allTextContents()).toEqual(["0:08.50", "0:08.50"]);
  expect(await page.locator(".graph .number").allTextContents()).toEqual(["1", "2", "3"]);

  const three = await page.locator(".graph .number").last().boundingBox();
  await page.mouse.click(three.x + three.width / 2, three.y - 20);
  await current(page, "37-32");
  const marker = await page.locator(".graph .now").boundingBox();
  expect(Math.abs(marker.x - (three.x + three.width / 2))).toBeLessThan(2);

  await page.getByRole("link", { name: "Other of the pair" }).click();
  await page.getByText("B (White) lost by crash at move 4: it exited.").waitFor();
  await current(page, "10-14");
  await page.getByText("Its standard error").click();
  await page.getByText("<b>no</b> memory", { exact: true }).waitFor();
  await page.getByRole("link", { name: "Next game" }).waitFor();
  await page.keyboard.press("n");
  await page.waitForURL(/games\/1\/0\/2$/);
});

test.for([
  ["a desk", { viewport: { width: 1280, height: 720 } }, 500],
  ["a phone", PHONE, 290],
  ["a phone held sideways", SIDEWAYS, 290],
])(
  "on %s the board, the move, the graph and the buttons are in view",
  async ([, device, least], context) => {
    const page = await openPage(context, `${await stagedPair()}#/games/1/0/1`, device);
    await current(page, "10-14");
    const parts = [".forfeit", ".board", ".sheet [aria-current]", ".graph", ".steps"];
    const outside = [];
    for (const part of parts) {
      const { x, y, width, height } = await page.locator(part).boundingBox();
      const { viewport } = device;
      if (y < 0 || height < 20 || y + height > viewport.height || x + width > viewport.width)
        outside.push(part);
    }
    expect(outside).toEqual([]);
    expect((await page.locator(".board").boundingBox()).width).toBeGreaterThan(least);
  },
);

test("an imported game shows no raw PDN, and its variations are played through", async (context) => {
  const space = workspace();
  space.write(
    "a.pdn",
    `[White "A"] [Black "B"] 32-28 {[%clk 0:09:57] the main line} 19-23 $2
     (18-23 38-32 (37-32? 23-29! {Black wins}) 12-18) 28x19 2-0`,
  );
  await space.succeed("import a.pdn");
  const page = await openPage(context, `${await ownSite(space)}#/games/1/0/0?ply=2`);
  await current(page, "19-23?");
  const sheet = await page.locator(".sheet").textContent();
  expect(sheet).toMatch(/32-289:57the main line.*Black wins/);
  expect(sheet).not.toMatch(/[{}()[\]$%]/);
  expect(await page.locator(".board .judgement").textContent()).toBe("?");

  for (const key of ["ArrowDown", "ArrowRight", "ArrowDown", "End"]) await page.keyboard.press(key);
  await current(page, "23-29!");
  await page.reload();
  await current(page, "23-29!");
  expect(await page.locator(".board").getAttribute("data-fen")).toBe(
    "W:W28,31,32,33,34,35,36,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,19,20,29",
  );
  await page.getByRole("link", { name: "Analyse", exact: true }).click();
  await page
    .locator(".engine-lines li", { hasText: /3\.\s*3[34]x2[34]/ })
    .first()
    .waitFor();
  await page.goBack();
  await page.locator(".replay .player").first().waitFor();
  await page.locator(".sheet").getByText("12-18").click();
  await current(page, "12-18");
  await page.keyboard.press("ArrowUp");
  await current(page, "19-23?");
});

test("a review shows its marks, its better lines and its scores", async (context) => {
  const space = workspace();
  space.write("a.pdn", "32-28 18-23 37-32 23-29 34x23 17-22 28x17 19x26 0-2");
  await space.succeed("import a.pdn");
  const [{ better }] = (await space.json("review --judge classic --depth 6")).mistakes;
  const page = await openPage(context, `${await ownSite(space)}#/games/1/0/0?ply=3`);
  await current(page, "37-32??");
  expect(await page.locator(".sheet").textContent()).toMatch(/^Reviewed by classic.*Blunder: from/);
  expect(await page.locator(".graph button").allTextContents()).toEqual(["Review"]);
  expect(await page.locator(".graph .curve").count()).toBe(1);
  await page.keyboard.press("ArrowDown");
  await current(page, better);
});
