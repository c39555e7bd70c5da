// The site that `publish --play` writes, in real browsers and on a server that only has files.

import { cpSync, mkdtempSync, readdirSync, renameSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, describe, expect, test } from "vitest";
import { removeScratch } from "../../src/system/busy-files.js";
import { INSECURE_HOST, press, realBrowsers, sees, staticHost } from "../support/static-host.js";
import { workspace } from "../support/workspace.js";

const newProfile = realBrowsers();

const SAVED = "This site also works offline.";
const MATCH = "match classic random --pairs 1 --nodes 50 --seed 1";

/** The last move allows the Haarlem shot, which begins with 22-27. */
const PDN = '[White "Ada"] [Black "Bo"] 1. 33-28 18-22 2. 39-33 *';

/** The site is published once, and copied for each test. */
const stock = mkdtempSync(join(tmpdir(), "damarena-"));
afterAll(() => removeScratch(stock));

async function hosted(folders = ["www"], caching?, missing?) {
  const space = workspace();
  if (readdirSync(stock).length === 0) await space.succeed(["publish", "--play", "--out", stock]);
  for (const folder of folders) cpSync(stock, space.path(folder), { recursive: true });
  return { space, host: await staticHost(space.path("www"), caching, missing) };
}

const goTo = (page, hash) => page.evaluate((address) => location.assign(address), hash);
const cacheNames = (page) => page.evaluate(() => caches.keys());
const hasPlies = (page, plies) =>
  page.waitForFunction(
    (count) => document.querySelectorAll(".moves button").length === count,
    {},
    plies,
  );

async function move(page, text) {
  await page.waitForSelector(
    "::-p-xpath(//button[.='Hint'][not(@disabled)][not(@aria-disabled='true')])",
  );
  await page.type('[aria-label="Type a move"]', `${text}\n`);
}

async function playGames(page) {
  // White's only man has one move, after which the engine chooses between two captures.
  await goTo(page, "#/play?fen=W:W36:B16,17,18,19,26,27");
  await sees(page, "Your move.");
  await move(page, "36-31");
  await sees(page, "neural wins");
  await press(page, "Start a new game");
  await hasPlies(page, 0);
  await move(page, "32-28");
  await hasPlies(page, 2);
}

async function solveProblem(page, { id, line }) {
  await press(page, "Problems");
  await press(page, id);
  await sees(page, "moves and wins");
  for (let ply = 0; ply < line.length; ply += 2) {
    await hasPlies(page, ply);
    await move(page, line[ply]);
  }
  await sees(page, "Solved!");
}

async function open(page, text) {
  await page.locator('[aria-label="FEN or PDN"]').fill(text);
  await press(page, "Open");
}

async function analyse(page) {
  await press(page, "Analysis");
  await open(page, PDN);
  await sees(page, "Ada – Bo", "h1");
  await page.keyboard.press("End");
  await sees(page, "22-27", ".engine-lines li:first-child button:first-of-type");
  await open(page, "W:WK1,K2,K3:B36");
  await sees(page, "exact result", ".engine");
}

describe.for(["Chromium", "Firefox"])("in %s", (browser) => {
  test("a game is played, a problem solved and a PDN analysed, under a sub-path and then offline", async (context) => {
    const [first, second] = [
      await newProfile(context, browser),
      await newProfile(context, browser),
    ];
    const { space, host } = await hosted(["www/club/damclub é"]);
    const site = `${host.url}club/damclub é/`;
    const [problem] = (await space.json("problems --kind combination --grade easy")).problems;
    const useEverything = async (page) => {
      await playGames(page);
      await solveProblem(page, problem);
      await analyse(page);
      await page.close();
    };
    await useEverything(await first(site));

    // The second visitor sees only the rules while the server runs.
    const visit = await second(`${site}index.html#/rules`);
    await sees(visit, SAVED);
    await visit.close();
    await host.stop();
    await useEverything(await second(site));
    expect(host.requests.filter((path) => !path.startsWith("/club/damclub é/"))).toEqual([]);
  });

  test("a returning visitor gets a new version whole, and an open page keeps its own", async (context) => {
    const openTab = await newProfile(context, browser);
    // Many hosts let browsers keep each file for a while.
    const { space, host } = await hosted(["www"], "max-age=600");
    const old = await openTab(`${host.url}#/rules`);
    await sees(old, SAVED);
    const oldCaches = await cacheNames(old);

    await space.succeed("problems --kind endgame --out mine.pdn");
    await space.succeed(MATCH);
    await space.succeed("publish 1 --play --problems mine.pdn --out www");
    const page = await openTab(`${host.url}#/problems`);
    await sees(page, "Endgames");
    await sees(page, SAVED);
    await host.stop();
    await old.bringToFront();
    await press(old, "Problems");
    await sees(old, "Combinations");
    await old.close();

    await expect
      .poll(async () => {
        await page.reload();
        await sees(page, "Endgames");
        await host.start();
        await page.reload();
        await host.stop();
        return (await cacheNames(page)).filter((name) => oldCaches.includes(name));
      })
      .toEqual([]);
    await sees(page, "Endgames");
    expect(await page.evaluate(() => document.body.innerText)).not.toContain("Combinations");

    // The event's games work offline too, and lead to the Analysis page.
    await press(page, "Games");
    await press(page, "classic – random");
    await press(page, "Analyse");
    await page.waitForSelector(".engine-lines button");
    await press(page, "Rules");

    await host.start();
    await space.succeed("publish 1 --out www");
    await page.reload();
    await sees(page, "classic vs random");
    await expect.poll(() => cacheNames(page)).toEqual([]);
    expect(
      await page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length),
    ).toBe(0);
  });
});

test("another variant's network is saved when it is first used, and missed clearly until then", async (context) => {
  const openTab = await newProfile(context, "Chromium");
  const { host } = await hosted();
  const page = await openTab(`${host.url}#/analysis?variant=frisian`);
  await page.waitForSelector(".engine-lines button");
  await sees(page, SAVED);
  await page.waitForFunction(
    async () => {
      const stored = await Promise.all(
        (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
      );
      return stored.flat().some(({ url }) => url.includes("frisian"));
    },
    { polling: 50 },
  );
  expect(host.requests.filter((path) => path.includes("losing"))).toEqual([]);

  await host.stop();
  await page.reload();
  await page.waitForSelector(".engine-lines button");
  await goTo(page, "#/analysis?variant=losing");
  await sees(page, "network for this variant is not saved on this device");
  await goTo(page, "#/play?variant=killer&fen=W:W31-50:B1-20");
  await sees(page, "in killer");
  await sees(page, "network for this variant is not saved on this device");
});

test("two sites on one host keep their own caches and saved work", async (context) => {
  const openTab = await newProfile(context, "Chromium");
  const { space, host } = await hosted(["www", "www/youth"]);
  const page = await openTab(`${host.url}#/play`);
  await move(page, "32-28");
  await hasPlies(page, 2);
  await sees(page, SAVED);
  await page.goto(`${host.url}youth/#/play`);
  await sees(page, "Your move.");
  await hasPlies(page, 0);
  await sees(page, SAVED);

  await space.succeed(MATCH);
  await space.succeed("publish 1 --out www");
  await page.goto(host.url);
  await sees(page, "classic vs random");
  await expect
    .poll(() => cacheNames(page))
    .toEqual(Array(2).fill(expect.stringContaining("/youth/")));
  await host.stop();
  await page.goto(`${host.url}youth/#/play`);
  await move(page, "33-28");
  await hasPlies(page, 2);
});

test("a site that was removed leaves nothing in the browser, also if its host answers 403", async (context) => {
  const openTab = await newProfile(context, "Chromium");
  const { space, host } = await hosted(["www"], "no-store", 403);
  const page = await openTab(`${host.url}#/rules`);
  await sees(page, SAVED);
  renameSync(space.path("www"), space.path("removed"));
  await page.reload();
  await sees(page, "There is no such file.");
  await expect.poll(() => cacheNames(page)).toEqual([]);
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistration())).toBeUndefined();
});

test("a partly uploaded site is not saved, and a later visit saves whatever is missing", async (context) => {
  const openTab = await newProfile(context, "Chromium");
  const { space, host } = await hosted();
  const [folder] = /damarena-play-\w+/.exec(space.read("www/index.html"));
  const file = `www/${folder}/engine/problems.json`;
  renameSync(space.path(file), space.path("whole.json"));
  space.write(file, '{"problems":[');
  const page = await openTab(`${host.url}#/rules`);
  await sees(page, "could not be saved for offline use");
  expect(await page.evaluate(() => navigator.serviceWorker.controller)).toBeNull();
  renameSync(space.path("whole.json"), space.path(file));
  await page.reload();
  await sees(page, SAVED);

  await page.evaluate(async () => {
    for (const name of await caches.keys()) await caches.delete(name);
  });
  await page.reload();
  await page.waitForFunction((site) => caches.match(site), { polling: 50 }, host.url);
  await host.stop();
  await goTo(page, "#/problems");
  await page.reload();
  await sees(page, "Combinations");
});

test("without a secure context the site works online, and from the disk it shows the event", async (context) => {
  const openTab = await newProfile(context, "Chromium");
  const { space, host } = await hosted([]);
  await space.succeed(MATCH);
  await space.succeed("publish 1 --play --out www");
  const page = await openTab(host.url.replace("127.0.0.1", INSECURE_HOST));
  await sees(page, "Offline use needs an https address");
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await playGames(page);

  await page.goto(pathToFileURL(space.path("www/index.html")).href);
  await press(page, "Games");
  await press(page, "classic – random");
  await page.waitForSelector("[data-fen]");
  for (const name of ["Analyse", "Play", "Problems"]) {
    await press(page, name);
    await sees(page, "needs a web server");
    await press(page, "Results");
    await sees(page, "classic vs random");
  }
});
