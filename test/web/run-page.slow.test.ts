import { expect, test } from "vitest";
import { button, ownSite, PHONE, sharedBrowser } from "../support/browser.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

const openPage = sharedBrowser();

/** The first engine's results in ten pairs, which repeat: 9 wins, 3 draws and 8 losses. */
const PAIRS = ["WW", "WD", "DL", "WL", "WL", "WL", "LW", "LW", "WL", "DL"];

async function staged(choices) {
  const space = workspace();
  const executor = stagedExecutor(4, (game) => {
    const { number, seats } = game;
    const [first, second] =
      number % 2 === 0 ? [seats.white, seats.black] : [seats.black, seats.white];
    const result = PAIRS[Math.floor(number / 2) % 10][number % 2];
    const reason = number === 5 ? "time-forfeit" : "no-moves";
    return played(game, { winner: { W: first, L: second, D: null }[result], reason });
  });
  await stagedRun(space.db, { maxFaultRate: 100, ...choices }, executor);
  return ownSite(space);
}

const listed = (page, text) =>
  page.locator(".pager p").first().getByText(text, { exact: true }).waitFor();

async function leadsTo(page, link, games) {
  await link.click();
  await listed(page, games);
  await page.goBack();
}

test("a test opens with its figures, and each count leads to as many games", async (context) => {
  const sprt = { elo0: 0, elo1: 5 };
  const page = await openPage(context, `${await staged({ pairs: 40, sprt })}#/runs/1`, PHONE);
  await page.locator(".verdict").getByText("Inconclusive", { exact: true }).waitFor();
  // 52.5% is 400 log10(52.5 / 47.5) Elo, and the bounds are ±ln 19.
  const tile = (name) => page.getByRole("region", { name }).textContent();
  expect(await tile("Elo of A")).toMatch(/\+17\.4 95%: -\d+\.\d to \+\d+\.\d/);
  expect(await tile("LLR")).toMatch(/after 40 pairs.*fails at -2\.94passes at 2\.94/);
  expect(await page.locator(".bars .pairs").allTextContents()).toEqual([
    "4",
    "4",
    "24",
    "0",
    "8",
    "0",
  ]);
  await page.getByText("the same colour won twice in 60.0% of the pairs").waitFor();
  expect(await page.locator("main").textContent()).not.toContain("damarena");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  const link = (name) => page.getByRole("link", { name });
  await leadsTo(page, link("36 won"), "36 games");
  await leadsTo(page, link("32 lost"), "32 games");
  await leadsTo(page, link("a win each"), "48 games");
  await leadsTo(page, link("a loss and a draw"), "16 games");
  await leadsTo(page, link("repetition"), "12 games");
  await link("See every forfeit").click();
  await listed(page, "1 game");
  await page.locator("small").getByText("A: time forfeit").waitFor();
});

test("a tournament links to its games, and their list keeps its filter and its place", async (context) => {
  const site = await staged({ kind: "round-robin", engines: 3, pairs: 40 });
  const page = await openPage(context, `${site}#/runs/1`);
  await leadsTo(page, page.getByRole("link", { name: "B vs C" }), "80 games");
  await page.getByTitle("C against A").click();
  await listed(page, "80 games");
  expect(await page.locator("td a").first().textContent()).toBe("A – C");

  await button(page, "Clear all").click();
  await listed(page, "240 games");
  await page.getByLabel("Search names").pressSequentially("c b");
  await listed(page, "80 games");
  await page.getByLabel("Player").selectOption("C");
  await page.getByLabel("Outcome").selectOption("lost");
  await listed(page, "36 games");
  await page.getByLabel("Outcome").selectOption("");
  await listed(page, "80 games");
  await page.getByRole("link", { name: "Last page" }).first().click();
  await page.getByText("51–80 of").first().waitFor();

  await page.locator("td a").first().click();
  await page.getByRole("link", { name: "Previous game" }).click();
  await page.getByText("pairing 2, game 49").waitFor();
  await page.getByRole("link", { name: "List: 50 of 80" }).click();
  const row = page.locator("tr[aria-current]");
  expect(await row.locator("td").nth(1).textContent()).toBe("49");
  await expect.poll(async () => (await row.boundingBox()).y).toBeLessThan(720);
  expect(await page.getByLabel("Search names").inputValue()).toBe("c b");
});
