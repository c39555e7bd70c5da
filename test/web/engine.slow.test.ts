// The rules and the engine in the browser, and the files that they come from.

import { existsSync } from "node:fs";
import { get } from "node:http";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { BuiltinEngine } from "../../src/engines/builtin/builtin-engine.js";
import { shippedEngine } from "../../src/engines/definitions/resolve.js";
import { loadResources } from "../../src/engines/load-resources.js";
import { withOptions } from "../../src/engines/player.js";
import { makeMoveText } from "../../src/notation/move-text.js";
import { gameOf } from "../../src/web/board-view.js";
import { LEVELS } from "../../src/web/play-levels.js";
import {
  answering,
  button,
  movesOn,
  ownSite,
  reaches,
  says,
  sharedBrowser,
  type,
  warns,
  withStored,
} from "../support/browser.js";
import { serveSite } from "../support/site.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { skipOnWindows } from "../support/system.js";
import { until, workspace } from "../support/workspace.js";

const openPage = sharedBrowser();

const OUT_OF_BOOK = ["35-30", "16-21", "30-25"];

/** Opens Play with a saved game in which the engine has Black. */
async function playing(page, { engine = "neural", level = 1, ...game }, site = "") {
  const spec = { variant: "international", fen: null, moves: [], ...game };
  const saved = { game: spec, engine, level, colour: "white", resigned: false };
  await page.goto(`${site}#/nothing`);
  await withStored(page, { "damarena.game": saved }, `${site}#/play`);
  return spec;
}

/** Removes the headers by which `serve` allows shared memory, as a static host lacks them. */
async function withoutSharedMemory(page) {
  await page.route(
    ({ pathname }) => pathname === "/",
    async (route) => {
      const response = await route.fetch();
      const { "cross-origin-embedder-policy": _, ...headers } = response.headers();
      await route.fulfill({ response, headers });
    },
  );
  await page.reload();
}

function fetchRaw(url, headers) {
  return new Promise((resolve, reject) => {
    get(url, { headers, agent: false }, resolve).on("error", reject);
  }).then(async (response) => ({
    status: response.statusCode,
    headers: response.headers,
    body: Buffer.concat(await response.toArray()),
  }));
}

async function siteWithAGame() {
  const space = workspace();
  await stagedRun(
    space.db,
    { pairs: 1 },
    stagedExecutor(4, (game) => played(game, { winner: null })),
  );
  return space;
}

describe("playing", () => {
  test("each engine plays in the browser the moves that it plays in Node with the same seeds", async (context) => {
    const page = await openPage(context, "#/nothing");
    await page.addInitScript(() => {
      let seed = 0;
      crypto.getRandomValues = (array) => array.fill(++seed);
    });
    await page.reload();
    let seed = 0;
    for (const [name, level, variant] of [
      ["neural", 6, "international"],
      ["neural", 1, "frisian"],
      ["neural", 5, "international"],
      ["pattern", 4, "killer"],
      ["classic", 3, "international"],
      ["material", 2, "international"],
      ["random", 1, "international"],
    ]) {
      const spec = await playing(page, { engine: name, level, variant, moves: ["31-26"] });
      await reaches(page, 2);

      const { player, assets } = shippedEngine(name);
      const { limit, options } = LEVELS[level - 1];
      const resources = await loadResources([player], assets);
      const engine = new BuiltinEngine(withOptions(player, options), resources);
      engine.newGame({ limit: {}, seed: ++seed });
      const game = gameOf(spec);
      const expected = makeMoveText(game.position, engine.analyse(game, limit).line[0]);
      expect((await movesOn(page))[1], `${name} at level ${level}`).toBe(expected);
    }
    expect(await page.getByLabel("Engine").locator("option").allTextContents()).toEqual([
      "neural",
      "pattern",
      "classic",
      "material",
      "random",
    ]);
  });

  test("the board works before the weights arrive, after less than 400 kB, and only one network is loaded", async (context) => {
    const page = await openPage(context, "about:blank");
    const weights = [];
    const sizes: Promise<{ responseBodySize: number }>[] = [];
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route("**/engine/weights/*", async (route) => {
      weights.push(new URL(route.request().url()).pathname);
      await released;
      await route.continue();
    });
    page.on("requestfinished", (request) => sizes.push(request.sizes()));
    await page.goto("/#/play?variant=frisian");
    await type(page, "31-26");
    await reaches(page, 1);
    await says(page, "neural is loading");
    const bytes = (await Promise.all(sizes)).reduce((sum, size) => sum + size.responseBodySize, 0);
    expect(bytes).toBeGreaterThan(50_000);
    expect(bytes).toBeLessThan(400_000);

    release();
    await reaches(page, 2);
    expect(weights).toEqual(["/engine/weights/neural-frisian.bin"]);
  });

  test.for([
    ["with", true],
    ["without", false],
  ])(
    "%s shared memory, the page answers during a search, and a new search replaces it",
    async ([, shared], context) => {
      const page = await openPage(context, "#/nothing");
      // Level 8 gets a search that never ends by itself.
      await page.addInitScript(() => {
        // oxlint-disable-next-line typescript/unbound-method -- it is called with its receiver
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (order) {
          if (order.job.limit?.moveMs === 1500) order.job = { ...order.job, limit: {} };
          this.addEventListener(
            "message",
            ({ data }) => (globalThis.reached = data.analysis?.depth),
          );
          postMessage.call(this, order);
        };
      });
      await (shared ? page.reload() : withoutSharedMemory(page));
      expect(await page.evaluate(() => crossOriginIsolated)).toBe(shared);
      let workers = 0;
      page.on("worker", () => workers++);
      await playing(page, { level: 8, moves: OUT_OF_BOOK });
      await page.waitForFunction(() => globalThis.reached > 10);
      await says(page, "neural is thinking");

      await page.getByLabel("Level").selectOption("1");
      await page.getByLabel("You play").selectOption("black");
      await answering(page, "accept", () => button(page, "Start a new game").click());
      await says(page, "Your move");
      expect(await movesOn(page)).toHaveLength(1);
      expect(workers).toBe(shared ? 1 : 2);
      await expect.poll(() => page.workers().length).toBe(1);
    },
  );

  test.for([
    ["with", true, 2],
    ["without", false, 0],
  ])(
    "%s shared memory, a timed level gets the threads of serve --threads that the browser allows",
    async ([, shared, helpers], context) => {
      const site = await serveSite(workspace(), "--threads 3");
      const page = await openPage(context, `${site}#/nothing`);
      if (!shared) await withoutSharedMemory(page);
      const started = () =>
        page.workers().filter((worker) => worker.url().includes("helper.js?edition="));
      await playing(page, { level: 6, moves: ["32-28"] }, site);
      await reaches(page, 2);
      expect(started()).toHaveLength(0);

      await playing(page, { level: 8, moves: ["33-28", "18-22", "39-33"] }, site);
      await reaches(page, 4);
      expect((await movesOn(page))[3]).toBe("22-27");
      expect(started()).toHaveLength(helpers);
    },
  );

  test("only the timed levels of neural play from its book", async (context) => {
    const page = await openPage(context, "#/nothing");
    await page.evaluate(() => {
      // oxlint-disable-next-line typescript/unbound-method -- it is called with its receiver
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (order) {
        globalThis.jobs.add(order.job.kind);
        postMessage.call(this, order);
      };
    });
    for (const { game, jobs } of [
      { game: { level: 8, moves: ["32-28"] }, jobs: ["bookMove"] },
      { game: { level: 7, moves: OUT_OF_BOOK }, jobs: ["bookMove", "search"] },
      { game: { level: 6, moves: ["32-28"] }, jobs: ["search"] },
      { game: { level: 7, moves: ["32-28"], engine: "pattern" }, jobs: ["search"] },
    ]) {
      await page.evaluate(() => (globalThis.jobs = new Set()));
      await playing(page, game);
      await reaches(page, game.moves.length + 1);
      expect(await page.evaluate(() => [...globalThis.jobs])).toEqual(jobs);
    }
  });

  test("a damaged file of weights is reported, and is then downloaded again", async (context) => {
    const page = await openPage(context, "#/nothing");
    await page.route("**/engine/weights/*", (route) => route.fulfill({ body: "<html>" }));
    await playing(page, { moves: ["32-28"] });
    await warns(page, "neural-international.bin is damaged");
    await page.unrouteAll();
    await reaches(page, 2);
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("a damaged kernel is not blamed on the browser, and is then downloaded again", async (context) => {
    const page = await openPage(context, "#/nothing");
    await page.route("**/engine/kernel.wasm*", (route) => route.fulfill({ body: "<html>" }));
    await page.goto("#/play");
    await warns(page, "engine/kernel.wasm is damaged");
    await page.unrouteAll();
    await says(page, "Your move");
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("a page from before an upgrade of the server gets no file of the new version", async (context) => {
    const page = await openPage(context, "#/play");
    await says(page, "Your move");
    // From here on, the server has another edition than the page.
    const statuses = [];
    await page.route("**/engine/**", async (route) => {
      const url = route.request().url().replace("edition=", "edition=old");
      const response = await route.fetch({ url });
      statuses.push(response.status());
      await route.fulfill({ response });
    });
    await type(page, "32-28");
    await warns(page, "reload the page");
    await page.goto("#/problems");
    await warns(page, "another version of damarena, so reload the page");
    expect(new Set(statuses)).toEqual(new Set([410]));

    await page.unrouteAll({ behavior: "wait" });
    await page.reload();
    await page.goto("#/play");
    await reaches(page, 2);
  });

  test.for([
    ["#/play?fen=W:W51:B1", "square 51"],
    ["#/play?variant=chess", 'unknown variant "chess"'],
  ])("%s is explained, and a new game can be started", async ([address, reason], context) => {
    const page = await openPage(context, address);
    await warns(page, reason);
    await page.getByLabel("FEN").fill("");
    await button(page, "Start a new game").click();
    await says(page, "Your move");
    expect(await page.getByRole("alert").count()).toBe(0);
  });
});

test.for([
  ["WebAssembly", () => delete globalThis.WebAssembly],
  ["SIMD", () => (WebAssembly.validate = () => false)],
  ["Web Workers", () => delete globalThis.Worker],
])("a browser without %s says so, and still shows games", async ([missing, remove], context) => {
  const site = await ownSite(await siteWithAGame());
  const page = await openPage(context, "about:blank");
  await page.addInitScript(remove);
  for (const address of ["play", "problems/c1", "explore", "analysis", "rules"]) {
    await page.goto(`${site}#/${address}`);
    await warns(
      page,
      new RegExp(`cannot run the rules and the engine, because .*${String(missing)}`),
    );
    await page.goto(`${site}#/games/1/0/0`);
    await page.locator(".replay .piece").first().waitFor();
    expect(await page.getByRole("alert").count()).toBe(0);
  }
});

test("stored games load no engine, and a report carries none", async (context) => {
  const space = await siteWithAGame();
  await space.succeed("report 1 --html run.html");
  expect(space.read("run.html")).not.toMatch(/WebAssembly|new Worker|engine\/kernel/);

  const page = await openPage(context, pathToFileURL(space.path("run.html")).href);
  await page.locator(".overview").waitFor();
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(`${await ownSite(space)}#/games/1/0/0`);
  await page.locator(".replay .piece").first().waitFor();
  expect(fetched.filter((url) => url.includes("/engine/"))).toEqual([]);
});

test("a file is sent compressed, and sent again only if it has changed", async () => {
  const space = workspace();
  await space.succeed("problems --grade hard --out hard.pdn");
  const [before, after] = await Promise.all([
    serveSite(space),
    serveSite(space, "--problems hard.pdn"),
  ]);
  const gzip = { "accept-encoding": "gzip, deflate, br" };
  const statuses = [];
  for (const path of ["engine/kernel.wasm", "engine/problems.json"]) {
    const plain = await fetchRaw(before + path, {});
    const { body, headers } = await fetchRaw(before + path, gzip);
    expect(gunzipSync(body).equals(plain.body)).toBe(true);
    expect(headers).toMatchObject({ "content-encoding": "gzip", "cache-control": "no-cache" });
    const again = await fetchRaw(after + path, { ...gzip, "if-none-match": headers.etag });
    statuses.push(again.status);
  }
  expect(statuses).toEqual([304, 200]);
});

test("a stranger is not told which folder cannot hold the endgame tables", async () => {
  const space = workspace();
  const env = { DAMARENA_CACHE: space.write("private-name", "not a folder") };
  const { output } = space.start("serve --port 0 --json", { env });
  const table = `${JSON.parse(await until(() => output.stdout)).url}engine/tables/K-K.bin`;
  const own = await fetchRaw(table, {});
  const stranger = await fetchRaw(table, { "x-forwarded-for": "192.0.2.1" });
  expect([own.status, stranger.status]).toEqual([500, 500]);
  expect(String(own.body)).toContain("private-name");
  expect(String(stranger.body)).not.toContain("private-name");
});

test("Ctrl-C ends a server quietly while it builds the endgame tables", async (context) => {
  skipOnWindows(context, "signals");
  const space = workspace();
  const env = { DAMARENA_CACHE: space.path("cache") };
  const { child, output, done } = space.start("serve --port 0 --json", { env });
  const { url } = JSON.parse(await until(() => output.stdout));
  const download = fetchRaw(`${url}engine/tables/K-K.bin`, {}).catch(() => "cut off");
  await until(() => existsSync(space.path("cache/tables")));
  child.kill("SIGINT");
  const { status, stderr } = await done;
  expect([status, await download]).toEqual([0, "cut off"]);
  expect(stderr).not.toContain("warning");
});
