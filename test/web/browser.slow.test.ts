import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { remarks } from "../../src/results/wording/run.js";
import { findRun, insertRun } from "../../src/store/runs.js";
import { withStore } from "../../src/store/store.js";
import { verdictOf } from "../../src/web/overview.js";
import { reportPage } from "../../src/web/page.js";
import { runView } from "../../src/web/run-view.js";
import {
  answering,
  button,
  click,
  movesOn,
  ownSite,
  PHONE,
  problemsOf,
  reaches,
  says,
  sharedBrowser,
  shows,
  SIDEWAYS,
  square,
  TWO_ROUTES,
  type,
  warns,
  withStored,
  wrongMove,
} from "../support/browser.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { until, workspace } from "../support/workspace.js";

const openPage = sharedBrowser();

/** The explanation, which arrives later, has a choice whose name begins the same. */
const pairingChoice = (page) => page.getByRole("combobox", { name: "Pairing", exact: true });

async function solve(page, { line }) {
  for (const [ply, move] of line.entries()) {
    if (ply % 2 === 0) await type(page, move);
    await reaches(page, ply + 1);
  }
  await says(page, "Solved!");
}

function stagedGames(db, choices) {
  const executor = stagedExecutor(4, (game) =>
    played(game, { winner: game.number % 3 === 0 ? game.seats.white : null }),
  );
  return stagedRun(db, choices, executor);
}

describe("waiting and failing", () => {
  test("with an empty table cache the stored solution needs no tables, and another move says what it waits for", async (context) => {
    const space = workspace();
    const { output } = space.start("serve --port 0 --json", {
      env: { DAMARENA_CACHE: space.path("cache") },
    });
    const site = JSON.parse(await until(() => output.stdout)).url;
    const page = await openPage(context, `${site}#/problems/c1`);
    const [problem] = await problemsOf(page, site);
    await button(page, "Hint").click();
    await says(page, "Look at the piece");
    await solve(page, problem);
    expect(existsSync(space.path("cache/tables"))).toBe(false);

    await button(page, "Start again").click();
    const move = wrongMove(problem);
    await type(page, move);
    await says(page, `Checking ${move}…`);
    await page.getByText("Loading endgame tables").waitFor();
    await until(() => existsSync(space.path("cache/tables")));
    await button(page, "Start again").click();
    await says(page, "moves and wins");
  });

  test("after a failed search the engine is not said to think, and it moves once the server answers", async (context) => {
    const page = await openPage(context, "#/play");
    await page.route("**/engine/weights/*", (route) => route.abort());
    await page.reload();
    await type(page, "32-28");
    await warns(page, "The server does not answer");
    await says(page, "neural could not move");
    await page.unrouteAll();
    await reaches(page, 2);
    await says(page, "Your move");
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("a failed action is tried again on request", async (context) => {
    const page = await openPage(context, "#/problems/e1");
    const problem = (await problemsOf(page)).find(({ id }) => id === "e1");
    await page.route(
      "**/engine/tables/*",
      (route) => route.fulfill({ status: 502, body: "<html>" }),
      { times: 1 },
    );
    await type(page, wrongMove(problem));
    await warns(page, "cannot be loaded (status 502)");
    await button(page, "Try again").click();
    await says(page, /That (only draws|loses)/);
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("every page says that the server is down, and recovers", async (context) => {
    const space = workspace();
    await stagedGames(space.db, { pairs: 1 });
    const site = await ownSite(space);
    const page = await openPage(context, `${site}#/nothing`);
    const pages = {
      runs: "table",
      "runs/1": ".overview",
      games: "table",
      "games/1/0/0": ".board",
      rules: ".trail",
      play: ".fields",
      problems: ".tiles",
    };
    let down = true;
    await page.route(/\/(api|engine)\//, (route) => (down ? route.abort() : route.continue()));
    for (const [address, content] of Object.entries(pages)) {
      down = true;
      await page.goto(`${site}#/${address}`);
      await warns(page, "The server does not answer");
      const pieces = await page.locator(".board").first().locator(".piece").count();
      // Play can draw its board, because the Rules page has loaded the rules.
      expect(pieces).toBe(["rules", "play"].includes(address) ? 40 : 0);
      down = false;
      // The page may have tried again by itself, and then the button is gone.
      await page.evaluate(() =>
        document.querySelector<HTMLElement>(".error-message button")?.click(),
      );
      await page.locator(content).first().waitFor({ state: "attached" });
      await page.getByRole("alert").waitFor({ state: "detached" });
    }
  });

  test("Play lists the engines that cannot be played, and does not offer one that was remembered", async (context) => {
    const page = await openPage(context, "#/rules");
    const menu = await (await page.request.get("/engine/engines.json")).json();
    const engines = menu.engines.filter(({ name }) => name !== "pattern");
    const broken = ["pattern"];
    await page.route("**/engine/engines.json*", (route) =>
      route.fulfill({ json: { ...menu, engines, broken } }),
    );
    await page.goto("#/play");
    await page.getByText("pattern cannot be played").waitFor();
    expect(await page.getByLabel("Engine").inputValue()).toBe(engines[0].name);
  });
});

describe("remembering", () => {
  test("two tabs add to the same solved problems", async (context) => {
    const one = await openPage(context, "#/problems/c1");
    const [two, overview] = [await one.context().newPage(), await one.context().newPage()];
    await two.goto("#/problems/c2");
    await overview.goto("#/problems");
    const problems = await problemsOf(one);
    await solve(one, problems[0]);
    await solve(two, problems[1]);
    await overview.locator("a.solved").nth(1).waitFor();
    await overview.reload();
    await overview.locator(".tiles").first().waitFor();
    expect(await overview.locator("a.solved").allTextContents()).toEqual(["c1", "c2"]);
  });

  test("two tabs keep a game each, and a new tab takes up the latest", async (context) => {
    const one = await openPage(context, "#/play");
    const two = await one.context().newPage();
    await two.goto("#/play");
    for (const [page, move] of [
      [one, "32-28"],
      [two, "35-30"],
    ]) {
      await type(page, move);
      await reaches(page, 2);
    }
    const three = await one.context().newPage();
    await Promise.all([one.reload(), two.reload(), three.goto("#/play")]);
    const firstMove = (page) => page.locator(".moves button").first().textContent();
    expect(await Promise.all([one, two, three].map(firstMove))).toEqual([
      "32-28",
      "35-30",
      "35-30",
    ]);
  });

  test("what the first release stored is taken up, and what is damaged is passed over", async (context) => {
    const page = await openPage(context, "#/rules");
    const [{ fen }] = await problemsOf(page);
    const game = { variant: "killer", fen: null, moves: ["32-28", "19-23"] };
    const sitting = { game, engine: "classic", level: 2, colour: "white", resigned: false };
    await withStored(
      page,
      { "damarena.game": sitting, "damarena.problems": { [fen]: "solved" } },
      "#/problems",
    );
    expect(await page.locator("a.solved").textContent()).toBe("c1");
    await page.goto("#/play");
    await page.getByText("against classic at level 2, in killer").waitFor();
    await reaches(page, 2);
    expect(await movesOn(page)).toEqual(game.moves);

    await withStored(
      page,
      { "damarena.game": { game: 7 }, "damarena.problems": "x" },
      "#/problems",
    );
    await page.getByText("You have solved 0").first().waitFor();
    await page.goto("#/play");
    await says(page, "Your move.");
  });

  test("a linked position is shown at once, and a game under way is given up only after a question", async (context) => {
    const page = await openPage(context, "#/play");
    await type(page, "35-30");
    await reaches(page, 2);
    await says(page, "Your move");
    const game = await movesOn(page);
    expect(await answering(page, "dismiss", () => button(page, "Resign").click())).toMatch(
      /Resign/,
    );
    expect(
      await answering(page, "dismiss", () => button(page, "Start a new game").click()),
    ).toMatch(/Give up/);

    await page.goto("#/play?fen=B:W46:B5");
    await shows(page, "B:W46:B5");
    await answering(page, "dismiss", () => type(page, "5-10"));
    await page.getByRole("link", { name: "Back to your game" }).click();
    await reaches(page, 2);
    await says(page, "Your move");
    expect(await movesOn(page)).toEqual(game);

    await page.goBack();
    await shows(page, "B:W46:B5");
    await answering(page, "accept", () => type(page, "5-10"));
    await page.waitForURL(/#\/play$/);
    await page.reload();
    await reaches(page, 2);
    expect(await movesOn(page)).toEqual(["5-10", "46-41"]);
  });

  test("a message goes when the state that it spoke of has changed", async (context) => {
    const page = await openPage(context, "#/play");
    await type(page, "35-30");
    await reaches(page, 2);
    await button(page, "Hint").click();
    await says(page, "Look at the piece");
    await type(page, "1-2");
    await warns(page, "not legal");
    await answering(page, "accept", () => button(page, "Resign").click());
    await says(page, "You resigned");
    expect((await page.getByRole("status").textContent()).trim()).toBe(
      "You resigned. neural wins.",
    );
    expect(await page.getByRole("alert").count()).toBe(0);

    await page.goto("#/problems/c1");
    await button(page, "Hint").click();
    await says(page, "Look at the piece");
    await button(page, "Start again").click();
    await page.getByText("Look at the piece").waitFor({ state: "detached" });
  });

  test("Back returns to the chosen pairing and to the place on the page", async (context) => {
    const space = workspace();
    await stagedGames(space.db, { kind: "round-robin", engines: 3, pairs: 6 });
    const page = await openPage(context, `${await ownSite(space)}#/runs/1`, PHONE);
    await page.getByText("The figures behind this").waitFor();
    await pairingChoice(page).selectOption("2");
    await page.getByRole("link", { name: "See the games" }).click();
    const last = page.locator(".games a").last();
    await last.scrollIntoViewIfNeeded();
    const scrolled = () => page.evaluate(() => scrollY);
    const place = await scrolled();
    expect(place).toBeGreaterThan(300);
    await last.click();
    await page.getByRole("link", { name: "Analyse", exact: true }).waitFor();
    expect(await scrolled()).toBe(0);
    await page.goBack();
    await expect.poll(scrolled).toBe(place);
    await page.goBack();
    expect(await pairingChoice(page).inputValue()).toBe("2");
  });
});

describe("the board", () => {
  test("a square that ends one capture and lies on the way of another plays neither", async (context) => {
    const page = await openPage(context, "#/play?fen=W:WK49:B11,12,25,33,43");
    await says(page, "You must capture");
    await click(page, 49, 16);
    await page.getByText("Which way?").waitFor();
    expect(await movesOn(page)).toEqual([]);
    await click(page, 7, 29, 47);
    await reaches(page, 1);
    expect((await movesOn(page))[0]).toBe("49x47");
  });

  test("a refused move is explained, and a right click plays none", async (context) => {
    const page = await openPage(context, "#/play?fen=W:W38,40:B5,12,22,32,34");
    await says(page, "You must capture");
    await click(page, 38);
    await square(page, 7).click({ button: "right" });
    await click(page, 40, 29);
    await warns(page, "must take the most, which is 3 men here, and this takes 1 man");
    expect(await movesOn(page)).toEqual([]);
  });

  test("the diagram of Breakthrough shows a move that makes a king", async (context) => {
    const page = await openPage(context, "#/rules");
    const card = page.locator(".card", {
      has: page.getByRole("heading", { name: "Breakthrough" }),
    });
    await card.locator(".trail").first().waitFor();
    const rows = await card
      .locator(".trail circle")
      .evaluateAll((ends) => ends.map((end) => end.getAttribute("cy")));
    expect(rows).toEqual(["0.5", "0.5"]);
  });

  test("the keyboard's focus is never dropped", async (context) => {
    const page = await openPage(context, "#/problems/c1");
    const focused = () =>
      page.evaluate(() =>
        document.activeElement.matches("button")
          ? document.activeElement.textContent
          : document.activeElement.tagName,
      );
    await says(page, "moves and wins");
    await page.getByRole("button", { name: "Hint", disabled: false }).press("Enter");
    await says(page, "Look at the piece");
    expect(await focused()).toBe("Hint");
    await button(page, "Solution").press("Enter");
    await says(page, "That was the solution");
    expect(await focused()).toBe("Solution");
    await page.getByRole("link", { name: "Next problem" }).press("Enter");
    await page.getByRole("heading", { name: "Problem c2" }).waitFor();
    expect(await focused()).toBe("MAIN");

    await page.goto(`#/play?fen=${TWO_ROUTES}`);
    await says(page, "You must capture");
    for (const number of [47, 36]) await square(page, number).press("Enter");
    await page.getByText("Which way?").waitFor();
    expect(await focused()).toMatch(/47x38x\S+x36$/);
    await page.keyboard.press("Enter");
    await reaches(page, 1);
    expect(await focused()).toBe("rect");
  });

  test.for([
    ["upright", PHONE, 370],
    ["sideways", SIDEWAYS, 290],
  ])(
    "on a phone held %s the whole board is in view, and each way of a capture is drawn",
    async ([, device, least], context) => {
      const page = await openPage(context, "#/play", device);
      await page.getByLabel("FEN").fill(TWO_ROUTES);
      await button(page, "Start a new game").tap();
      await shows(page, TWO_ROUTES);
      await says(page, "You must capture");
      const { y, width, height } = await page.locator(".board").boundingBox();
      expect(width).toBeGreaterThan(least);
      expect([y >= 0, y + height <= device.viewport.height]).toEqual([true, true]);

      for (const number of [47, 36]) await square(page, number).tap();
      const way = button(page, "47x38x20x9x36");
      const box = await way.boundingBox();
      expect(box.y + box.height).toBeLessThanOrEqual(device.viewport.height);
      expect(await way.locator(".taken").count()).toBe(4);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(
        device.viewport.width,
      );
      await way.tap();
      await reaches(page, 1);
    },
  );
});

describe("runs and games", () => {
  test("the empty Games page fills, a pairing without pairs keeps its chooser, and a deleted run goes", async (context) => {
    const space = workspace();
    const site = await ownSite(space);
    const page = await openPage(context, `${site}#/games`);
    await page.getByText("No runs yet").waitFor();
    await stagedGames(space.db, { kind: "gauntlet", engines: 3, pairs: 1 });
    await page.locator("td a").first().waitFor();

    await page.goto(`${site}#/games/1`);
    await page.locator("td a").nth(3).waitFor();
    for (const address of ["games/1/x/y", "games?after=x", "runs?before=x", "runs/1/2"]) {
      await page.goto(`${site}#/${address}`);
      await warns(page, "There is no such page.");
    }

    // As if the second pairing had not begun.
    for (const table of ["pairings", "checkpoints"])
      space.query(`DELETE FROM ${table} WHERE pairing = 1`);
    await page.goto(`${site}#/runs/1`);
    await pairingChoice(page).selectOption("1");
    await page.getByText("too few complete pairs").waitFor();
    await pairingChoice(page).selectOption("0");
    await space.succeed("runs delete 1");
    await warns(page, "no runs yet");
    expect(await page.locator("h1, .badge").count()).toBe(0);
  });

  test("every run and every player can be chosen, however many there are", async (context) => {
    const space = workspace();
    const games = Array.from(
      { length: 501 },
      (_, game) => `[White "a${game}"] [Black "z${game}"] 32-28 2-0`,
    );
    space.write("many.pdn", games.join("\n"));
    await space.succeed("import many.pdn");
    await stagedGames(space.db, { pairs: 1 });
    await withStore(space.db, "create", (store) =>
      store.write(() => {
        for (let run = 0; run < 99; run++)
          insertRun(store, {
            settings: { kind: "import", files: [] },
            name: null,
            note: null,
            status: "finished",
          });
      }),
    );
    const site = await ownSite(space);
    const page = await openPage(context, `${site}#/games`);
    await button(page, "List earlier runs").click();
    await page.getByLabel("Run").selectOption("1");
    await page.getByLabel("Player: type any of 1,002 names").fill("z99");
    await page.keyboard.press("Enter");
    await page.waitForURL(/engine=z99/);
    await expect.poll(() => page.locator("td a").allTextContents()).toEqual(["a99 – z99"]);
    await page.goto(`${site}#/runs/1`);
    await page.getByText("More than 300 players are not rated here").waitFor();
    const ratings = page.getByRole("link", { name: "See the ratings" });
    expect(await ratings.getAttribute("href")).toBe("#/ratings?runs=1");
  });

  test("the report of a run that is being played is dated, and does not say that it is running", async (context) => {
    const space = workspace();
    await stagedGames(space.db, { pairs: 2 });
    const view = await withStore(space.db, "read", (store) => runView(store, findRun(store), null));
    const report = { ...view.report, status: "running", started: "2031-03-07T12:00:00.000Z" };
    const file = space.write(
      "run.html",
      reportPage({
        ...view,
        report,
        verdict: verdictOf(report),
        remarks: [...remarks(report, null)],
      }),
    );
    const page = await openPage(context, pathToFileURL(file).href, { timezoneId: "UTC" });
    expect(await page.locator(".badge").allTextContents()).toEqual(["unfinished"]);
    expect(await page.getByText(/running|still being played/).count()).toBe(0);
    expect(await page.locator("a").count()).toBe(0);
    expect(await page.locator("main").textContent()).toMatch(
      /Started 2031-03-07 12:00\. This report was written \d{4}-\d\d-\d\d \d\d:\d\d, before the run had ended\./,
    );
  });
});
