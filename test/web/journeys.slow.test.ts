import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import {
  answering,
  button,
  ownSite,
  problemsOf,
  says,
  sharedBrowser,
  shows,
  square,
  TWO_ROUTES,
  type,
  wrongMove,
} from "../support/browser.js";
import { serveSite } from "../support/site.js";
import { workspace } from "../support/workspace.js";

const openPage = sharedBrowser();

test("the page follows a run from before its database exists to its end", async (context) => {
  const space = workspace();
  const page = await openPage(context, await serveSite(space));
  await page.getByText("No runs yet").waitFor();
  const { child, done } = space.start(
    "match classic classic:noise=3 --nodes 2000 --sprt=-1,1 --concurrency 1",
  );
  await page.getByRole("link", { name: "classic vs classic:noise=3" }).click();
  await page.getByText("LLR, between its bounds").waitFor();
  const games = async () =>
    Number.parseInt((await page.getByText(/^[\d,]+ games$/).textContent()).replace(",", ""), 10);
  const before = await games();
  await expect.poll(games).toBeGreaterThan(before);
  child.kill("SIGINT");
  await done;
  await page.getByText("interrupted").waitFor();
  expect(await games()).toBe((await space.json("report")).games);
});

test("a game is replayed by keyboard, each position has a link, and markup stays text", async (context) => {
  const space = workspace();
  const name = "<img src=x onerror=fail()></script><b>";
  space.write("a.pdn", `[White "${name}"] [Black "B"] 32-28 19-23 {<i>note</i>} 28x19 2-0`);
  await space.succeed("import a.pdn");
  const page = await openPage(context, `${await ownSite(space)}#/games`);
  await page.getByRole("link", { name }).click();
  await page.getByRole("link", { name: "Analyse", exact: true }).waitFor();
  for (const key of ["End", "ArrowLeft"]) await page.keyboard.press(key);
  await page.getByText("<i>note</i>").waitFor();
  await page.waitForURL(/ply=2/);
  await page.reload();
  await page.getByRole("link", { name: "Analyse", exact: true }).click();
  await page.locator(".engine-lines li", { hasText: /2\.\s*28x19/ }).waitFor();
  await page.goBack();
  await page.getByRole("heading", { name }).waitFor();
  expect([
    page.url().replace(/.*#/, ""),
    await page.locator("main img, main b, main i").count(),
  ]).toEqual(["/games/1/0/0?ply=2", 0]);

  await space.succeed([
    "match",
    `classic:name=${name}`,
    "random",
    "--nodes",
    "50",
    "--pairs",
    "12",
  ]);
  await space.succeed("report --html");
  await page.goto(pathToFileURL(space.path("run-2.html")).href);
  await page
    .locator("figure", { hasText: "Elo, with its 95% interval" })
    .locator("canvas")
    .waitFor();
  expect([await page.locator("h1").textContent(), await page.locator("img").count()]).toEqual([
    expect.stringContaining(name),
    0,
  ]);
});

test("a game with a capture that has two routes is played, outlasts a reload, and is saved", async (context) => {
  const page = await openPage(context, `#/play?fen=${TWO_ROUTES}`);
  await says(page, "You must capture");
  await square(page, 47).click();
  await square(page, 36).click();
  await page.getByRole("button", { name: "47x38x20x9x36" }).click();
  await page.locator(".moves button").nth(1).waitFor();
  await page.reload();
  await page.getByRole("button", { name: "Take back" }).click();

  // The other way, jump by jump and by keyboard.
  await says(page, "You must capture");
  for (const landing of [47, 38, 24]) await square(page, landing).press("Enter");
  await page.locator(".moves button").nth(1).waitFor();
  await says(page, "Your move");
  await answering(page, "accept", () => button(page, "Resign").click());
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save as PDN" }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(
    /\[Result "0-2"\].*1\. 47x38x24x13x36 \d/s,
  );
});

test("a problem is solved by dragging, after a mistake and a hint, and is remembered", async (context) => {
  const page = await openPage(context, "#/problems");
  const [{ id, fen, line }] = await problemsOf(page);
  await page.getByRole("link", { name: id, exact: true }).click();
  await shows(page, fen);
  await type(page, wrongMove({ fen, line }));
  await says(page, "Try again");
  await page.getByRole("button", { name: "Hint" }).click();
  await says(page, `Look at the piece on ${Number.parseInt(line[0], 10)}`);

  for (const move of line.filter((_, ply) => ply % 2 === 0)) {
    await page.getByRole("button", { name: "Hint", disabled: false }).waitFor();
    const squares = move.split(/[-x]/);
    await square(page, squares[0]).dragTo(square(page, squares.at(-1)));
    await page.locator(".moves").getByText(move).first().waitFor();
  }
  await says(page, "Solved!");
  await page.goto("#/problems");
  await page.reload();
  await page.locator("a.solved").waitFor();
  expect(await page.locator("a.solved").allTextContents()).toEqual([id]);
});
