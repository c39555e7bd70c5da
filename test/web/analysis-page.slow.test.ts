import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  answering,
  button,
  click,
  ownSite,
  PHONE,
  says,
  sharedBrowser,
  shows,
  square,
  warns,
  withStored,
} from "../support/browser.js";
import { centreOf, swipe } from "../support/touch.js";
import { workspace } from "../support/workspace.js";

const openPage = sharedBrowser();

const written = (page) => page.locator(".sheet .played").allTextContents();
const hasMoves = (page, moves) => expect.poll(() => written(page)).toEqual(moves.split(" "));
const current = (page, move) => page.locator(".sheet [aria-current]").getByText(move).waitFor();
const engineIs = (page, state) => page.locator(`.engine[data-state="${state}"]`).waitFor();
const savedList = (page) => page.getByRole("list", { name: "Saved analyses" }).locator("li");
const link = (page, name) => page.getByRole("link", { name, exact: true });

/** Most tests need no engine, and are quicker without it. */
async function quietPage(context, address = "#/analysis", device = {}) {
  const page = await openPage(context, "#/analysis?fen=W:W28:B", device);
  await page.getByRole("switch", { name: "Engine" }).uncheck();
  await page.goto(address);
  return page;
}

async function paste(page, text) {
  await page.getByLabel("FEN or PDN").fill(text);
  await button(page, "Open").click();
}

const chooseFile = (page, buffer) =>
  page
    .getByLabel("Open a file")
    .setInputFiles({ name: "games.pdn", mimeType: "text/plain", buffer });

async function downloaded(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await file.path(), "utf8");
}

test("a tree is built, edited, undone, reloaded, linked and saved", async (context) => {
  const page = await quietPage(context);
  await click(page, 32, 28, 19, 23);
  await page.keyboard.press("ArrowLeft");
  await click(page, 18, 23);
  await page.getByLabel("Comment").pressSequentially("<b>fl & more</b>");
  await button(page, "!?").click();
  await button(page, "Promote").click();
  await hasMoves(page, "32-28 18-23!? 19-23");
  await button(page, "Delete move").click();
  await hasMoves(page, "32-28 19-23");
  await page.keyboard.press("Control+z");
  await hasMoves(page, "32-28 18-23!? 19-23");
  await page.keyboard.press("ArrowDown");
  await current(page, "19-23");

  await page.reload();
  await current(page, "19-23");
  const pdn = await downloaded(page, "Save as PDN");
  expect(pdn).toBe('[GameType "20"]\n\n1. 32-28 18-23!? {<b>fl & more</b>} (1... 19-23) *\n\n');

  await button(page, "Copy link").click();
  const address = await page.locator(".copied input").inputValue();
  const other = await openPage(context, address);
  await current(other, "19-23");
  expect(await downloaded(other, "Save as PDN")).toBe(pdn);
});

test("bad input is explained in place, and the work stays on the board", async (context) => {
  const page = await quietPage(context);
  await click(page, 32, 28, 19, 23, 37, 32);
  await warns(page, "37-32 is not legal: white must capture with 28x19");
  await paste(page, "W:W31,31:B1");
  await warns(page, "square 31 is listed twice");
  await paste(page, '[White "A"]\n\n1. 31-27 19-23\n2. 27-16 *');
  await warns(page, "line 4: move 2: 27-16 is not legal");
  expect(await page.getByLabel("FEN or PDN").inputValue()).toContain("27-16");
  await chooseFile(page, Buffer.alloc(8 * 1024 * 1024 + 1, " "));
  await warns(page, "games.pdn cannot be opened: a PDN is limited to 8 MB");
  await page.goto("#/analysis?moves=31-27+31-26");
  await warns(page, "This link cannot be opened: move 1: 31-26 is not legal");
  await hasMoves(page, "32-28 19-23");
});

test("a file of thousands of games is a list that can be searched", async (context) => {
  const page = await quietPage(context);
  const games = Array.from({ length: 5000 }, (_, index) => {
    const moves = index === 1 ? "1. 32-22" : "1. 33-28 18-23";
    return `[White "René ${index}"]\r\n[Black "B"]\r\n${moves} 1-1\r\n\r\n`;
  });
  await chooseFile(page, Buffer.from(games.join(""), "latin1"));
  const list = page.getByRole("list", { name: "Games" });
  await list.getByText("2. René 1 – B, 1-1", { exact: true }).click();
  await warns(page, "line 7: move 1: 32-22 is not legal");
  expect(await list.locator("li").count()).toBe(51);
  await page.getByLabel("Find among 5,000 games").fill("rené 4999 5000");
  await button(page, "5000. René 4999 – B, 1-1").click();
  await page.reload();
  await page.getByRole("heading", { name: "René 4999 – B" }).waitFor();
  await hasMoves(page, "33-28 18-23");
});

test("a position is set up on a phone, and played by finger", async (context) => {
  const page = await quietPage(context, "#/analysis", {
    ...PHONE,
    viewport: { width: 360, height: 664 },
  });
  const drag = async (from, to) =>
    swipe(page, await centreOf(square(page, from)), await centreOf(square(page, to)));
  const fits = () => page.evaluate(() => document.documentElement.scrollWidth <= 360);
  await button(page, "Set up").tap();
  await button(page, "Empty the board").tap();
  await square(page, 3).tap();
  await warns(page, "a white man cannot stand on 3, where it would be a king");
  await drag(3, 33);
  await warns(page, "black has no pieces");
  await button(page, "Black king").tap();
  await square(page, 5).tap();
  await page.getByLabel("Side to move").selectOption("black");
  await page.getByLabel("Variant").selectOption("killer");
  await shows(page, "B:W33:BK5");
  expect(await fits()).toBe(true);
  await page.reload();
  await button(page, "Analyse this position").tap();
  expect(await link(page, "Play from here").getAttribute("href")).toBe(
    "#/play?fen=B%3AW33%3ABK5&variant=killer",
  );
  await drag(5, 46);
  await shows(page, "W:W33:BK46");
  expect(await fits()).toBe(true);
  await button(page, "Previous move").tap();
  await link(page, "Play from here").tap();
  await page.getByText(/You have black, .* in killer/).waitFor();
});

test("neither a link nor a second tab destroys earlier work", async (context) => {
  const page = await quietPage(context);
  await click(page, 32, 28);
  await page.goto("#/analysis?moves=31-27+19-23&ply=1");
  await current(page, "31-27");
  await link(page, "Your work").click();
  await hasMoves(page, "32-28");
  await page.goBack();
  await current(page, "31-27");
  await click(page, 17, 21);
  await hasMoves(page, "31-27 19-23 17-21");
  await page.reload();
  await savedList(page)
    .getByRole("button", { name: /^32-28/ })
    .click();

  const second = await page.context().newPage();
  await second.goto(page.url());
  await savedList(second)
    .getByRole("button", { name: /^32-28/ })
    .click();
  for (const [tab, move] of [
    [page, [18, 23]],
    [second, [20, 25]],
  ]) {
    await button(tab, "Last position").click();
    await click(tab, ...move);
    await savedList(page).getByText(move.join("-")).waitFor();
    await savedList(second).getByText(move.join("-")).waitFor();
  }
  await page.reload();
  await hasMoves(page, "32-28 18-23");
  await hasMoves(second, "32-28 20-25");
  expect(await savedList(page).count()).toBe(3);
});

test("a full storage is reported, and the work survives a reload and is stored when there is room", async (context) => {
  const page = await quietPage(context);
  await paste(page, `{${"old ".repeat(100)}} 1. 31-26 *`);
  await hasMoves(page, "31-26");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await button(page, "New").click();
  await click(page, 32, 28);
  await warns(page, "storage is full");
  expect(await answering(page, "accept", () => page.reload())).toBe("");
  await hasMoves(page, "32-28");
  expect(await downloaded(page, "Download")).toContain("1. 32-28 *");

  await answering(page, "accept", () => button(page, "Delete 31-26").click());
  await page.getByRole("alert").waitFor({ state: "detached" });
  const next = await page.context().newPage();
  await next.goto(page.url());
  await hasMoves(next, "32-28");
});

test("the engine shows lines that can be played, rests in a hidden tab, and can be turned off", async (context) => {
  // Black is three men down, and the score is for White.
  const page = await openPage(context, "#/analysis?fen=B:W31-50:B1-17");
  const lines = page.locator(".engine-lines li");
  await lines.nth(2).getByRole("button").nth(1).waitFor();
  const hide = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await hide(true);
  await engineIs(page, "resting");
  expect(await page.locator(".engine .score").textContent()).toMatch(/^\+[1-9]/);
  expect(Number(await page.getByRole("meter").getAttribute("aria-valuenow"))).toBeGreaterThan(70);
  expect(await page.locator(".arrow").count()).toBeGreaterThan(0);
  const moves = (await lines.first().getByRole("button").allTextContents()).slice(0, 2);
  await lines.first().getByRole("button").nth(1).click();
  await hasMoves(page, moves.map((text) => text.replace(/^\d+[.…]/, "")).join(" "));

  await page.getByLabel("Number of lines").selectOption("1");
  await hide(false);
  await engineIs(page, "thinking");
  expect(await lines.count()).toBe(1);
  await page.getByRole("switch").uncheck();
  await engineIs(page, "off");
  expect(await page.locator(".arrow, .score-bar").count()).toBe(0);
});

test("an endgame has an exact result for the position and for each move", async (context) => {
  // A king on the long diagonal stops a lone man.
  const page = await openPage(context, "#/analysis?fen=W:W28,K46:B5");
  await page.locator(".engine").getByText("exact result").waitFor();
  expect(await page.locator(".engine .score").textContent()).toMatch(/^White wins in \d+$/);
  expect(await page.locator(".exact-moves button").count()).toBe(5);
  // Black's king stands on the long diagonal, where it takes a king that steps onto it.
  await page.goto("#/analysis?fen=W:WK47:BK5");
  await page.locator(".engine .score").getByText("Draw").waitFor();
  await button(page, "47-42 draws").waitFor();
  await engineIs(page, "finished");
  await button(page, "47-41 loses in 1").click();
  await click(page, 5, 46);
  await says(page, "Black wins");
});

test("a win in the tables is not called exact when the loser can repeat the position", async (context) => {
  const address = "#/analysis?fen=W:WK5,K12,K50:BK1&moves=12-3+1-6+3-12+6-1+12-3+1-6+3-12";
  const page = await openPage(context, `${address}&ply=3`);
  await page.locator(".engine").getByText("exact result").waitFor();
  expect(await page.locator(".engine .score").textContent()).toBe("White wins in 2");
  // After the last move, 6-1 gives the first position for the third time.
  await button(page, "Last position").click();
  await page
    .locator(".engine small")
    .getByText(/^depth \d\d/)
    .waitFor();
  expect(await page.locator(".engine .score").textContent()).toBe("0.00");
  await page.getByRole("switch").uncheck();
});

test("Undo never reaches into an earlier analysis", async (context) => {
  const page = await quietPage(context);
  await click(page, 32, 28, 19, 23);
  await paste(page, "1. 31-27 *");
  await hasMoves(page, "31-27");
  await click(page, 33, 29);
  await hasMoves(page, "31-27 33-29");
  for (let press = 0; press < 5; press++) await page.keyboard.press("Control+z");
  await hasMoves(page, "31-27");
  expect(await savedList(page).getByText("32-28 19-23").count()).toBe(1);
});

test("the keys work after a file is chosen, and after the engine's switch", async (context) => {
  const page = await quietPage(context);
  await page.getByLabel("Open a file").focus();
  await chooseFile(page, Buffer.from("1. 32-28 19-23 *"));
  await hasMoves(page, "32-28 19-23");
  await page.keyboard.press("ArrowRight");
  await current(page, "32-28");
  await page.getByRole("switch").focus();
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => page.locator(".sheet [aria-current]").textContent()).toBe("19-23");
});

test("the players and the event can be named for the PDN", async (context) => {
  const page = await quietPage(context);
  await paste(page, '[event "Old"] [Round "3"] [Black "B"] 1. 32-28 *');
  await hasMoves(page, "32-28");
  const field = (name) => page.getByRole("textbox", { name, exact: true });
  await field("White").pressSequentially('Jan "F" de Vries');
  await field("Black").fill("");
  await field("Event").fill("Club");
  await page.reload();
  await page.getByRole("heading", { name: 'Jan "F" de Vries – ?' }).waitFor();
  expect(await downloaded(page, "Save as PDN")).toContain(
    '[Event "Club"]\n[Round "3"]\n[White "Jan \\"F\\" de Vries"]\n[GameType "20"]\n',
  );
});

test("Play gets the count of king moves from the replay, from here and from Explore", async (context) => {
  const [fen, moves] = ["W:W46,K48:BK1,5", "48-43 5-10 43-49 10-15 49-44 15-20"];
  const space = workspace();
  await space.succeed([
    "import",
    space.write("a.pdn", `[GameType "40"] [FEN "${fen}"] ${moves} *`),
  ]);
  const site = await ownSite(space);
  const counted = "W:WK44,46:BK1,20:H0:F1:+0+344";
  const fenIn = async (name) =>
    new URLSearchParams((await link(page, name).getAttribute("href")).split("?")[1]).get("fen");
  const page = await quietPage(context, `${site}#/games/1/0/0?ply=6`);
  expect(await fenIn("Play from here")).toBe(counted);
  await link(page, "Analyse").click();
  await page.getByRole("switch").uncheck();
  await button(page, "Copy FEN").click();
  expect(await page.locator(".copied input").inputValue()).toBe(counted);
  expect(await fenIn("Play from here")).toBe(counted);
  await page.goto(`${site}#/explore?${new URLSearchParams({ variant: "frisian", fen, moves })}`);
  await link(page, "Play on").click();
  await click(page, 44, 39);
  await warns(page, "44-39 is not legal");
});

test("a review can be stopped, marks a blunder, and keeps its graph through a reload", async (context) => {
  const page = await quietPage(context);
  // Black's last move lets White win men by a combination.
  const moves = "32-28 19-23 28x19 14x23 37-32 10-14 41-37 5-10 33-28 14-19";
  await paste(page, `${moves} {mine} *`);
  await hasMoves(page, moves);
  // The engine's files are held back, so that the review cannot end before it is stopped.
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/engine/**", (route) => held.then(() => route.continue()));
  await button(page, "Review the game").click();
  await page.getByRole("progressbar", { name: "Review" }).waitFor();
  await button(page, "Stop the review").click();
  release();
  expect(await page.locator(".graph").count()).toBe(0);

  await button(page, "Review the game").click();
  await page.locator(".graph").waitFor();
  await page.reload();
  await page.locator(".graph circle").first().waitFor();
  expect(await downloaded(page, "Save as PDN")).toMatch(/14-19\?\?\s\{mine\}\s\{Blunder: /);
});

test("the replay, Explore, Play, a problem and the rules lead here with their moves", async (context) => {
  const space = workspace();
  space.write(
    "a.pdn",
    '[White "Ann"] [Black "Bo"] [GameType "40"] 1. 32-28 {x} (1. 31-26 16-21) 17-21 *',
  );
  await space.succeed("import a.pdn");
  const site = await ownSite(space);
  const page = await openPage(context, `${site}#/games/1/0/0?line=1&ply=1`);
  await link(page, "Analyse").click();
  await page.getByRole("switch").uncheck();
  await page.getByRole("heading", { name: "Ann – Bo frisian" }).waitFor();
  await hasMoves(page, "32-28 31-26 16-21 17-21");
  await current(page, "31-26");

  await page.goto(`${site}#/explore?variant=frisian&moves=32-28+17-21`);
  await link(page, "Analyse").click();
  await hasMoves(page, "32-28 17-21");

  const game = { variant: "losing", fen: null, moves: ["33-28"] };
  const saved = { game, engine: "classic", level: 1, colour: "black", resigned: false };
  await withStored(page, { "damarena.game": saved }, `${site}#/play`);
  await link(page, "Analyse").click();
  await page.getByRole("heading", { name: "Analysis losing" }).waitFor();
  await current(page, "33-28");

  for (const [address, board] of [
    ["#/problems/c1", ".board-area > .board"],
    ["#/rules", ".gallery .board"],
  ]) {
    await page.goto(site + address);
    await page.locator(".study").waitFor({ state: "detached" });
    const fen = await page.locator(board).last().getAttribute("data-fen");
    await link(page, "Analyse").last().click();
    expect(await page.locator(".study .board").getAttribute("data-fen")).toBe(fen);
  }
});
