import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { bracketOf } from "../../src/results/wording/bracket.js";
import { button, ownSite, sharedBrowser } from "../support/browser.js";
import { workspace } from "../support/workspace.js";

const openPage = sharedBrowser();
const publishedIn = (space) => pathToFileURL(space.path("site/index.html")).href;
const textsOf = async (locator) =>
  (await locator.allTextContents()).map((text) => text.replaceAll(/\s+/g, " ").trim());
const tiesIn = (page, name) =>
  textsOf(page.getByRole("region", { name, exact: true }).locator("li"));
const roundsListed = (page) => textsOf(page.locator("table.games tbody td:first-child"));

/** The second seed plays at random, so the third seed reaches the final. */
const KNOCKOUT =
  "tournament pattern:name=a,depth=4 random:name=b material:name=c,depth=2 --format knockout --pairs 1 --depth 1 --seed 1";

test("a knockout has a bracket, and its games have rounds, when served and when published", async (context) => {
  const space = workspace();
  await space.succeed(KNOCKOUT);
  await space.succeed("publish --out site");
  const page = await openPage(context, "about:blank");
  for (const address of [`${await ownSite(space)}#/runs/1`, publishedIn(space)]) {
    await page.goto(address);
    await page.getByRole("heading", { name: "Bracket" }).waitFor();
    expect(await tiesIn(page, "Semi-finals")).toEqual(["1 a bye", "2 b 0 3 c 4"]);
    expect(await tiesIn(page, "Final")).toEqual(["1 a 4 3 c 0"]);
    await page.getByRole("region", { name: "Final", exact: true }).getByRole("link").click();
    await expect.poll(() => roundsListed(page)).toEqual(["2", "2"]);
    await page.getByRole("link", { name: "a – c" }).click();
    await page.getByText("round 2, game 0").waitFor();
  }
});

test("the bracket of an unfinished knockout shows the ties that are still to come", async () => {
  const report = await workspace().json(KNOCKOUT);
  const [semiFinal] = report.pairings;
  const open = { ...semiFinal, tie: { round: 1, winner: null, decidedBy: null } };
  const [first, final] = bracketOf({ ...report, pairings: [open] });
  expect(first.ties[1].sides.map(({ advances }) => advances)).toEqual([false, false]);
  expect(final.ties).toEqual([
    {
      pairing: 1,
      sides: [{ name: "a", seed: 1, points: null, advances: false }, null],
      remark: "",
    },
  ]);
});

test("a published event has its name on every page, and names the filter in use", async (context) => {
  const space = workspace();
  await space.succeed(
    "tournament pattern:depth=4 random material:depth=2 classic --format berger --pairs 1 --depth 1 --seed 1 --name club",
  );
  await space.succeed("publish --out site");
  const page = await openPage(context, publishedIn(space));
  await page.getByRole("heading", { name: /^club/, level: 1 }).waitFor();

  const event = "Open <b>2027</b>";
  await space.succeed(["publish", "--out", "site", "--event", event]);
  await page.reload();
  await page.getByRole("heading", { name: event, level: 1 }).waitFor();
  await page.getByRole("link", { name: "Games", exact: true }).click();
  await expect.poll(() => page.title()).toBe(`Games · ${event}`);
  await page.getByRole("navigation").getByText(event).waitFor();
  expect((await roundsListed(page)).join("")).toBe("111122223333");

  // The list does not claim to use a filter that it does not have.
  await page.goto(`${publishedIn(space)}#/games?pairing=2&engine=random&outcome=lost&minPlies=900`);
  await button(page, "Remove: lost").waitFor();
  expect(await textsOf(page.locator(".chip .clipped"))).toEqual([
    expect.stringMatching(/^round 2, \S+ vs \S+$/),
    "lost",
  ]);
  await page.getByRole("button", { name: "Remove: round 2" }).click();
  await expect.poll(() => page.url()).toMatch(/#\/games\?engine=random&outcome=lost$/);
});

test("imported games keep the rounds of their tags", async (context) => {
  const space = workspace();
  const game = (round, move) => `[Round "${round}"]\n[White "a"]\n[Black "b"]\n1. ${move} 2-0\n\n`;
  space.write("club.pdn", game("7", "32-28") + game("?", "33-28"));
  await space.succeed("import club.pdn");
  await space.succeed("publish --out site");
  const page = await openPage(context, `${publishedIn(space)}#/games`);
  await expect.poll(() => roundsListed(page)).toEqual(["7", ""]);
});
