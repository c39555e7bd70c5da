// A secret and the folders of this machine are planted wherever a run or a test stores text. Nothing
// that a stranger can get may hold them.

import { readdirSync, readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { stringify } from "smol-toml";
import { expect, test } from "vitest";
import { SHIPPED_PROBLEMS } from "../../src/analysis/problems/collection.js";
import { withLab } from "../../src/lab/lab.js";
import { withStore } from "../../src/store/store.js";
import { labRoutes } from "../../src/web/lab/routes.js";
import { openSite } from "../../src/web/server.js";
import { define } from "../support/engines.js";
import { BRIEF, gitHub, serveLab, tokenIn } from "../support/lab.js";
import { serveSite } from "../support/site.js";
import { storeTraining } from "../support/training-job.js";
import { ROOT, workspace } from "../support/workspace.js";

const SECRET = "hunter2-swordfish";
const ENV = { PLANTED: SECRET };

/** It prints the secret from its environment, and paths in the places where C programs put them. */
const SHOUT = `console.error(process.env.PLANTED + "\\n" + process.cwd() + "/a.c:7: [" + process.cwd() + "] x:" + process.execPath);`;

/** A Hub engine that starts well, and crashes when it has to move. */
const CRASHER = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  if (line === "hub") console.log('id name=crasher version=1\\nparam name=key value=none type=string\\nwait');
  if (line === "init") console.log("ready");
  if (line === "ping") console.log("pong");
  if (line.startsWith("go")) { ${SHOUT} process.exit(3); }
});`;

function leaksIn(text, space) {
  // JSON doubles the backslashes of a Windows path, and a URL turns them round.
  const flat = (words) => words.replace(/[\\/]+/g, "/").replace(/\/$/, "");
  const planted = [SECRET, space.folder, ROOT, process.execPath, `"${hostname()}"`];
  return planted.filter((word) => flat(text).includes(flat(word)));
}

/** A file's text, with that of any gzip stream that it holds in base64. */
function unpacked(file) {
  const text = readFileSync(file, "utf8");
  const streams = text.match(/H4sI[A-Za-z0-9+/=]+/g) ?? [];
  return [text, ...streams.map((stream) => gunzipSync(Buffer.from(stream, "base64")))].join("\n");
}

/** Runs 1 to 4: a match with crashes, its export imported, a fit and a tuning. Also a training job. */
async function plantRuns(space) {
  const program = space.write("my engines/crasher.cjs", CRASHER);
  const command = { protocol: "hub", command: process.execPath, args: [program, SECRET] };
  define(space, "crasher", { ...command, version: SECRET, options: { key: SECRET } });
  const book = space.write("my books/two.pdn", "32-28 *\n\n33-28 *\n");
  const key = `key=${space.path(SECRET)}`;
  const flags = ["--book", book, "--pairs", "2", "--depth", "1", "--concurrency", "1"];
  const match = await space.run(["match", `crasher:${key}`, "random", ...flags], { env: ENV });
  expect(match.status, match.stderr).toBe(0);
  expect(space.query("SELECT detail FROM games")[0].detail).toContain(SECRET);

  const pdn = (await space.succeed("export 1 --out -")).replaceAll('[Round "', '[Round "9.');
  await space.succeed(["import", space.write("my games/old.pdn", pdn.replace("random", "other"))]);
  const params = space.write("params.toml", "[params.noise]\nstart = 7\nmin = 0\nmax = 50\n");
  const tuning = "tune spsa classic --pairs 16 --nodes 20 --concurrency 1".split(" ");
  await space.succeed([...tuning, "--params", params, "--out", space.path("tuned/tuned.toml")]);

  const text = `${SECRET} in ${space.folder}`;
  const fit = { kind: "texel", subject: space.path("f.txt"), runs: [3], out: space.path("w.txt") };
  const quoted = (value) => `'${JSON.stringify(value).replaceAll("'", "''")}'`;
  space.query(`INSERT INTO runs (uid, status, error, started, settings)
    VALUES ('fit', 'failed', ${quoted(text)}, '2031-03-07T12:00:00.000Z', ${quoted(fit)})`);
  // These stand for the workers of a queue, and for fields that a later release adds.
  const workers = [{ name: hostname(), pentanomial: [2, 0, 0, 0, 0], forfeitedPairs: 2 }];
  space.query(`UPDATE pairings SET tally = json_set(tally, '$.workers', json(${quoted(workers)}))`);
  space.query(`UPDATE games SET worker = '${SECRET}' WHERE run = 1`);
  space.query(`UPDATE runs SET settings = json_set(settings, '$.later', '${SECRET}')`);
  space.query(`UPDATE seats SET definition = json_set(definition, '$.later', '${SECRET}')`);
  space.query(`INSERT INTO reviews SELECT run, pairing, number, 'id', 'depth=1',
    'judge:key=${SECRET}', 1, '[]' FROM games WHERE run = 1`);
  await withStore(space.db, "write", (store) => {
    const file = space.path("net.toml");
    const runs = { games: 3, fit: 4, test: 1 };
    storeTraining(store, { file, engine: `net:${key}`, state: "failed", failure: text }, [
      { runs, file, output: text },
    ]);
  });
}

/** The routes of a lab, as its own server lists them. */
function routesOfLab(space) {
  const [db, ignore] = [space.path("empty.sqlite"), () => {}];
  const caps = { threads: 1, hashMb: 1, tablebasePieces: 0 };
  const hooks = { say: ignore, warn: ignore, signal: new AbortController().signal };
  return withLab({ db, threads: 1, caps, ...hooks }, async (lab) => {
    const site = await openSite({
      db,
      host: "127.0.0.1",
      port: 0,
      problems: SHIPPED_PROBLEMS,
      lab: labRoutes(lab, { public: true }),
      onWarning: ignore,
    });
    await site.close();
    return site.routes.filter(({ path }) => !path.endsWith("*"));
  });
}

const VALUES = {
  run: [1, 2, 3, 4, 5, 6, 99, "nothing"],
  test: [1, 2, 3, 99],
  job: [1, 2, 3, 4, 5, 6, 7, 99],
  pairing: [0],
  number: [0, 1, 99],
};
const QUERIES = ["", "?engine=nobody", "?anchor=nobody", "?runs=99", "?run=99", "?uncounted=true"];

/** A parameter that is not known here is tried with 1. */
function addressesOf(path) {
  const [parameter, name] = /:(\w+)/.exec(path) ?? [];
  if (parameter === undefined) return QUERIES.map((query) => path + query);
  return (VALUES[name] ?? [1]).flatMap((value) => addressesOf(path.replace(parameter, value)));
}

/** Each answer by its request, with the status and the headers before the body. */
async function answersOf(url, routes, headers = {}) {
  const answers = new Map();
  for (const { method, path } of routes) {
    for (const address of addressesOf(path)) {
      const response = await fetch(url + address, {
        method: method === "ALL" ? "GET" : method,
        // Searching the answers can take so long that the server closes an idle connection unnoticed.
        headers: { "Content-Type": "application/json", Connection: "close", ...headers },
        body: method === "POST" ? "{}" : undefined,
      });
      const head = `${response.status} ${JSON.stringify([...response.headers])}`;
      answers.set(`${method} ${address}`, `${head}\n${await response.text()}`);
    }
  }
  return answers;
}

const leaking = (answers, space) =>
  [...answers].filter(([, text]) => leaksIn(text, space).length > 0).map(([request]) => request);

test("no answer of a public lab gives a stranger a secret or a path", async () => {
  const space = workspace();
  await plantRuns(space);
  const hub = gitHub(space);
  space.write("dev/crasher.cjs", CRASHER);
  hub.push("main", "builds", "Build");
  hub.push("broken", "broken", "Do not build");
  const build = `${SHOUT} process.exit(Number(require("fs").readFileSync("source.txt", "utf8") === "broken"))`;
  define(space, "mine", {
    protocol: "hub",
    repository: hub.url,
    build: [process.execPath, "-e", build],
    command: process.execPath,
    args: ["crasher.cjs", SECRET],
  });
  const token = await tokenIn(space, "ci");
  const flags = ["--port 0 --public --concurrency 1 --db", space.db].join(" ");
  const lab = await serveLab(space, token, flags, ENV);
  for (const engine of ["mine:commit=broken", "mine:commit=main", "classic"]) {
    const file = `# ${SECRET}\n${stringify({ ...BRIEF, engines: [engine, "random"] })}`;
    await lab.ended((await lab.change("tests", { file })).test);
  }

  const routes = await routesOfLab(space);
  const answers = await answersOf(lab.url, routes);
  expect(leaking(answers, space)).toEqual([]);
  expect([...answers].filter(([, text]) => text.startsWith("5"))).toEqual([]);
  expect(answers.get("GET /api/lab/tests/1")).toContain('"state":"error"');
  expect(answers.get("GET /api/runs/1")).toContain("crasher:key=… #1 lost by crash");
  expect(answers.get("GET /api/runs/1/games.pdn")).toContain("{Black wins: crash}");
  for (const run of [1, 2, 5])
    expect(answers.get(`GET /api/runs/${run}/games/0/0`)).toContain('"reason":"crash"');
  // The name that a stranger sees is the one to filter by.
  const filter = `engine=${encodeURIComponent("crasher:key=… #1")}`;
  expect((await lab.call(`runs/1/games?${filter}`, undefined, {})).count).toBe(4);

  expect((await lab.test(1)).error).toContain(SECRET);
  for (const run of [1, 5])
    expect((await lab.call(`runs/${run}/games/0/0`)).forfeit.stderrTail).toContain(SECRET);
  const { id } = (await lab.call("runs")).jobs.find(({ kind }) => kind === "rounds");
  expect((await lab.call(`jobs/${id}`)).training.rounds[0].output).toContain(SECRET);
  expect((await lab.call("runs")).database).toBe(space.db);

  // Errors about the database name its path.
  space.query("PRAGMA user_version = 999");
  expect((await lab.call("runs/1")).error).toContain(space.db);
  expect(leaking(await answersOf(lab.url, routes), space)).toEqual([]);
});

test("a published site and an HTML report hold no secret and no path, and have the licences", async () => {
  const space = workspace();
  await plantRuns(space);
  for (const run of [1, 2, 3, 4]) {
    await space.succeed(`report ${run} --html --db ${space.db}`);
    await space.succeed(`publish ${run} --out sites/${run} --db ${space.db}`);
  }
  const files = readdirSync(space.folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    /^(run-|sites).*\.\w+$/.test(name),
  );
  const texts = new Map(files.map((name) => [name, unpacked(space.path(name))]));
  expect(leaking(texts, space)).toEqual([]);
  expect(texts.get(join("sites", "1", "games", "0-0.js"))).toMatch(/reason.{3,5}crash/);
  expect(texts.get("run-1.html")).toContain("book two.pdn");

  const licence = (name) => readFileSync(join(ROOT, "node_modules", name), "utf8");
  for (const page of ["run-1.html", join("sites", "1", "index.html")])
    for (const name of ["preact/LICENSE", "uplot/LICENSE", "../LICENSE"])
      expect(texts.get(page)).toContain(licence(name));
  const bundled = readFileSync(join(ROOT, "dist/LICENSES.txt"), "utf8");
  for (const name of ["assemblyscript/LICENSE", "assemblyscript/NOTICE", "preact/LICENSE"])
    expect(bundled).toContain(licence(name));
});

test("plain serve shows everything to its own machine, and only public fields through a proxy", async () => {
  const space = workspace();
  await plantRuns(space);
  const url = (await serveSite(space, `--db ${space.db}`)).slice(0, -1);
  const routes = (await routesOfLab(space)).filter(({ method }) => method === "GET");
  const forwarded = await answersOf(url, routes, { "X-Forwarded-For": "192.0.2.1" });
  expect(leaking(forwarded, space)).toEqual([]);
  expect(await (await fetch(`${url}/api/runs/1/games/0/0`)).text()).toContain(SECRET);
});
