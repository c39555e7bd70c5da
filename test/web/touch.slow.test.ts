import { expect, test } from "vitest";
import {
  movesOn,
  ownSite,
  PHONE,
  reaches,
  says,
  sharedBrowser,
  square,
  TWO_ROUTES,
} from "../support/browser.js";
import { centreOf, swipe } from "../support/touch.js";
import { workspace } from "../support/workspace.js";

const openPage = sharedBrowser();

const scrollOf = (page) => page.evaluate(() => scrollY);

async function drag(page, from, to, beforeLifting) {
  const [start, end] = [await centreOf(square(page, from)), await centreOf(square(page, to))];
  await swipe(page, start, end, beforeLifting);
}

/** Swipes up from an element, and waits until the page has scrolled. */
async function scrollFrom(page, locator) {
  const start = await centreOf(locator);
  await swipe(page, start, { x: start.x + 4, y: start.y - 90 }, () =>
    page.waitForFunction(() => scrollY > 30),
  );
}

async function playing(context, query = "", device = PHONE) {
  const page = await openPage(context, `#/play${query}`, device);
  await says(page, "Your move.");
  return page;
}

test.for([
  ["White", "", 32, 28],
  ["Black, on a flipped board,", "?fen=B:W31-50:B1-20", 19, 23],
])("%s drags a piece by finger, and the page stays still", async ([, query, from, to], context) => {
  const page = await playing(context, query);
  await drag(page, from, to, async () => {
    await page.locator(`[data-target="${to}"]`).waitFor();
    const piece = await centreOf(page.locator(".board .piece").last());
    const finger = await centreOf(square(page, to));
    expect(Math.hypot(piece.x - finger.x, piece.y - finger.y)).toBeLessThan(8);
  });
  await reaches(page, 1);
  expect((await movesOn(page))[0]).toBe(`${from}-${to}`);
  expect(await scrollOf(page)).toBe(0);
});

test.for([
  ["a target of the selected piece", 28],
  ["a piece that cannot move", 43],
])("a swipe from %s scrolls, and plays nothing", async ([, start], context) => {
  const page = await playing(context);
  await square(page, 32).tap();
  await page.locator('[data-target="28"]').waitFor();
  await scrollFrom(page, square(page, start));
  await square(page, 27).tap();
  await reaches(page, 1);
  expect((await movesOn(page))[0]).toBe("32-27");
});

test("a piece that is dropped outside the board goes back, and a dragged capture asks for its route", async (context) => {
  const page = await playing(context, `?fen=${TWO_ROUTES}`);
  const king = await centreOf(square(page, 47));
  await swipe(page, king, { x: king.x, y: king.y + 90 });
  await page.locator(".mark.chosen").waitFor({ state: "detached" });
  await drag(page, 47, 36);
  await page.getByText("Which way?").waitFor();
  expect(await movesOn(page)).toEqual([]);
});

test("on the graph a swipe up only scrolls, and a tap or a sideways drag picks a move", async (context) => {
  const space = workspace();
  await space.succeed("match material random --depth 2 --pairs 1 --seed 1");
  const page = await openPage(context, `${await ownSite(space)}#/games/1/0/0?ply=1`, PHONE);
  const graph = page.locator(".graph > svg");
  const ply = () => Number(/ply=(\d+)/.exec(page.url())[1]);
  await graph.tap();
  await page.waitForURL(() => ply() > 1);
  const middle = await centreOf(graph);
  await swipe(page, middle, { x: 1, y: middle.y - 5 });
  await page.waitForURL(/ply=0/);
  expect(await scrollOf(page)).toBe(0);

  await scrollFrom(page, graph);
  expect(await page.evaluate(() => location.hash)).toMatch(/ply=0$/);
});
