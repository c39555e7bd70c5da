import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { button, ownSite, PHONE, sharedBrowser } from "../support/browser.js";
import { define } from "../support/engines.js";
import { redisServer } from "../support/redis.js";
import { ROOT, until, workspace } from "../support/workspace.js";

const openPage = sharedBrowser();

/** Plays 20-25, and then 15-20. */
const BLACK = `export default () => ({ think: ({ position, moves }) => ({
  move: position.legalMoves().find(({ from, to }) => from === (moves.length === 1 ? 20 : 15) && to === (moves.length === 1 ? 25 : 20)),
  score: -40,
}) });`;

async function repeatMsOf(site) {
  return (await (await fetch(`${site}api/runs/1/live`)).json()).repeatMs;
}

test.for(["on this machine", "on a worker"])(
  "a game %s is watched move by move",
  async (where, context) => {
    const space = workspace();
    const args = [join(ROOT, "test/support/paced-engine.js")];
    define(space, "paced", { protocol: "hub", command: process.execPath, args, cwd: ".." });
    space.write("engines/black.mjs", BLACK);
    define(space, "black", { protocol: "module", module: "black.mjs" });
    const queue = where === "on a worker" ? `--queue ${(await redisServer(context)).url}` : "";
    if (queue !== "") space.start(`worker ${queue} --concurrency 1 --time-factor 1`);
    const run = space.start(
      `tournament paced black --single --book start --tc 600+100 --max-moves 2 ${queue}`,
    );
    await until(() => run.output.stderr.includes("Run 1"));
    expect(readdirSync(space.path("results")).filter((name) => /watched|live/.test(name))).toEqual(
      [],
    );

    const site = await ownSite(space);
    const page = await openPage(context, `${site}#/runs/1`);
    const board = page.getByRole("region", { name: "paced – black" });
    await board.getByText("The game begins.").waitFor();
    const clock = board.locator(".thinking time");
    const earlier = await clock.textContent();
    await until(async () => (await clock.textContent()) !== earlier);

    space.write("go-1", "");
    await board.getByText("Last move: 1... 20-25").waitFor();
    await board.getByText("depth 11: 32-28 19-23 28x19").waitFor();
    expect(await board.locator(".score").allTextContents()).toEqual(["+0.40", "+0.15"]);
    expect(await board.locator("time").first().textContent()).toBe("11:39");
    expect(await board.locator("[data-fen]").getAttribute("data-fen")).toMatch(
      /^W:W28,31,33,.*,19,25$/,
    );
    expect(await repeatMsOf(site)).toBe(250);
    expect(await board.getByRole("link", { name: "Analyse" }).getAttribute("href")).toBe(
      "#/analysis?moves=32-28+20-25&variant=international",
    );

    space.write("go-2", "");
    await page
      .getByRole("region", { name: "Round 1" })
      .getByRole("link", { name: "paced 1-1 black" })
      .waitFor();
    expect((await run.done).status).toBe(0);
    expect(existsSync(`${space.db}-run1.live`)).toBe(false);
  },
);

test("quick games appear while they are watched, but are only glimpsed", async (context) => {
  const space = workspace();
  const run = space.start("match classic material --depth 2 --pairs 1000000 --concurrency 1");
  await until(() => space.storedGames() > 50);
  const site = await ownSite(space);
  const page = await openPage(context, `${site}#/runs/1`, PHONE);
  await page
    .locator(".live-boards")
    .getByText(/^depth 2: \d/)
    .first()
    .waitFor();
  await expect.poll(() => repeatMsOf(site)).toBe(800);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  await button(page, "Hide the boards").click();
  expect(await page.locator(".live-boards").count()).toBe(0);
  run.child.kill("SIGINT");
});

test("a published folder works as files: standings, rounds, every game and the PDN", async (context) => {
  const space = workspace();
  const name = "</script><b>&";
  await space.succeed([
    "tournament",
    `pattern:name=${name}`,
    ...`classic random --format swiss --single --nodes 300 --seed 1`.split(" "),
  ]);
  expect(await space.json("publish --out site --event Open")).toEqual({
    run: 1,
    folder: "site",
    games: 2,
  });
  const page = await openPage(context, pathToFileURL(space.path("site/index.html")).href);
  expect(await page.getByRole("row").filter({ hasText: "random" }).first().textContent()).toContain(
    "bye 2",
  );

  await page.getByRole("region", { name: "Round 1" }).getByRole("link").click();
  await page.getByRole("heading", { name: `${name} – classic` }).waitFor();
  await page.keyboard.press("End");
  const [{ plies }] = space.query("SELECT plies FROM games WHERE pairing = 0");
  await page.waitForURL(new RegExp(`ply=${plies}`));
  await page.getByRole("main").getByText("Open", { exact: true }).waitFor();
  expect(await page.getByRole("link", { name: "Analyse" }).count()).toBe(0);
  await page.getByRole("link", { name: "Next game" }).click();
  await page.getByRole("heading", { name: /random/ }).waitFor();

  await page.getByRole("link", { name: "Games", exact: true }).click();
  await page.getByRole("heading", { name: "2 games" }).waitFor();
  await page.getByLabel("Player").selectOption("random");
  await page.getByRole("heading", { name: "1 game" }).waitFor();
  expect((await space.json("import site/games.pdn --db other.db")).imported).toBe(2);

  // The site of another run replaces this one, with none of its games left over.
  await space.succeed("match classic random --pairs 2 --nodes 50 --seed 1");
  await space.succeed("publish --out site --force");
  expect(readdirSync(space.path("site/games"))).toEqual(["0-0.js", "0-1.js", "0-2.js", "0-3.js"]);
  expect(await space.refusal("publish --out results")).toContain("holds other files");
  await page.goto(`${pathToFileURL(space.path("site/index.html")).href}?again`);
  await page.getByRole("link", { name: "4 won" }).click();
  await page.getByRole("heading", { name: "4 games" }).waitFor();
});
