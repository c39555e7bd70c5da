import { expect, test } from "vitest";
import { clubSpace } from "../archive/club.js";
import {
  button,
  click,
  ownSite,
  PHONE,
  reaches,
  says,
  sharedBrowser,
  shows,
  warns,
} from "../support/browser.js";

const openPage = sharedBrowser();

test("moves on the board and in the table lead through a transposition to its games", async (context) => {
  const page = await openPage(context, `${await ownSite(await clubSpace())}#/explore`, PHONE);
  const listed = (move) => page.locator(".explored").getByRole("button", { name: move });
  await says(page, "5 games here");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(
    PHONE.viewport.width,
  );
  await click(page, 31, 26);
  await listed("20-25").click();
  await listed("32-28").click();
  await says(page, "3 games here");
  await page.getByRole("img", { name: "White won 2, 1 drawn, Black won 0" }).waitFor();

  await page.getByLabel("Type a move").fill("1-6");
  await page.keyboard.press("Enter");
  await warns(page, "1-6 is not legal");
  await page.getByLabel("Player", { exact: true }).fill("René");
  await page.keyboard.press("Enter");
  await says(page, "2 games here");
  await page.reload();
  await says(page, "2 games here");

  const fen = await page.locator(".board-area > [data-fen]").getAttribute("data-fen");
  await page.getByRole("link", { name: "René – Anna" }).click();
  await page.getByRole("heading", { name: "René" }).waitFor();
  await page.locator(`[data-fen="${fen}"]`).waitFor();
  await page.goBack();
  await button(page, "Start").click();
  await says(page, "3 games here");
});

test("a mistyped player or FEN leaves the board, and the keys step back and forward", async (context) => {
  const page = await openPage(context, `${await ownSite(await clubSpace())}#/explore`);
  const enter = async (label, text) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press("Enter");
  };
  const fenShown = () => page.locator(".board-area > [data-fen]").getAttribute("data-fen");
  await says(page, "5 games here");
  const start = await fenShown();
  await enter("Player", "Nobody");
  await warns(page, "Nobody");
  await click(page, 31, 26);
  await reaches(page, 1);
  const moved = await fenShown();

  await page.keyboard.press("ArrowLeft");
  await shows(page, start);
  await page.keyboard.press("End");
  await shows(page, moved);
  await enter("First position", "W:W99");
  await warns(page, "bad FEN");
  expect(await fenShown()).toBe(moved);
});
