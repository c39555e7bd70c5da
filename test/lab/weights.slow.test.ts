import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { stringify } from "smol-toml";
import { expect, test } from "vitest";
import { contentHash } from "../../src/system/content-hash.js";
import { BRIEF, ENDLESS, serveLab, tokenIn } from "../support/lab.js";
import { redisServer } from "../support/redis.js";
import { until, workspace } from "../support/workspace.js";
import { trainable } from "../tuning/mock-training.js";

// The engine reads its weights as the depth of its search, and has depth 0 without them.
const WEIGHTS = "2 private weights";
const HASH = contentHash(WEIGHTS);
const TEST = { engines: ["mine", "mine"], nodes: 1, pairs: 5, seed: 1, book: "ballot" };
const MB = 2 ** 20;

const cacheIn = (space) => ({ DAMARENA_CACHE: space.path("cache") });

async function labThatTakesWeights(flags = "--concurrency 1") {
  const space = trainable(workspace(), { upload: true, file: "net.bin" });
  const token = await tokenIn(space, "ci");
  const start = () => serveLab(space, token, `--port 0 --public ${flags}`, cacheIn(space));
  space.write("new.bin", WEIGHTS);
  space.write("test.toml", stringify(TEST));
  return { space, token, start, lab: await start() };
}

/** The games of the same match without a lab, with the weights given as an option. */
async function expectedMoves(space) {
  const engines = `mine:weights=${space.path("new.bin")} mine`;
  const settings = "--nodes 1 --pairs 5 --seed 1 --book ballot --concurrency 1";
  await space.succeed(`match ${engines} ${settings} --db direct.db`);
  return movesOf(space, 1, space.path("direct.db"));
}

const movesOf = (space, run, db?) => space.countedGames(run, db).map(({ moves }) => moves);

function upload(lab, token, settings, weights = WEIGHTS) {
  const body = new FormData();
  body.set("file", stringify(settings));
  body.set("weights", new Blob([weights]), "../../escaped.bin");
  const headers = { Authorization: `Bearer ${token}` };
  return until(async () => {
    const response = await fetch(`${lab.url}/api/lab/uploads`, { method: "POST", headers, body });
    return response.status !== 429 && { status: response.status, ...(await response.json()) };
  });
}

test("only the first engine plays with the weights, though the lab restarts and loses its cache", async () => {
  const { space, token, start, lab } = await labThatTakesWeights();
  await lab.submit(BRIEF);
  await lab.ended(1);
  await upload(lab, token, { ...TEST, pairs: 1_000_000 });
  await until(async () => (await lab.games(2)) > 0);
  await lab.submit(ENDLESS, 1);
  await until(async () => (await lab.games(3)) > 0);
  space.write("other.bin", `${WEIGHTS}, once more`);
  const submitted = await lab.command("submit test.toml --weights other.bin --priority=-1");
  expect(submitted.status, submitted.stderr).toBe(0);
  lab.child.kill("SIGKILL");
  await lab.done;
  rmSync(space.path("cache"), { recursive: true });
  // Deleting a run also deletes the stored files that nothing needs.
  await space.succeed("runs delete 1");

  const again = await start();
  const before = await again.games(2);
  await again.change("tests/3/cancel");
  await until(async () => (await again.games(2)) > before);
  await again.change("tests/2/cancel");
  const ended = await again.ended(4);
  expect(ended).toMatchObject({ state: "finished", error: null });
  expect(movesOf(space, ended.runs[0])).toEqual(await expectedMoves(space));
  expect(await again.test(2)).toMatchObject({
    weights: HASH,
    engines: [expect.stringMatching(`^mine\\+${HASH.slice(0, 7)}`), "mine"],
  });
  expect(space.read(`cache/weights/${HASH}/net.bin`)).toBe(WEIGHTS);
  expect(readdirSync(space.folder, { recursive: true }).join()).not.toContain("escaped");
  expect(readFileSync(space.db, "latin1")).not.toContain("escaped");

  const run = `runs/${ended.runs[0]}`;
  for (const path of ["lab/tests/4", `jobs/${ended.job}`, run, `${run}/games/0/0`, "ratings"]) {
    const { status, json: seen } = await again.call(path, undefined, {});
    expect(status, path).toBe(200);
    expect(JSON.stringify(seen), path).not.toMatch(/private weights|net\.bin/);
  }
});

test("a finished run keeps its weights through a deletion and a merge, for rerun and resume", async () => {
  const { space, token, lab } = await labThatTakesWeights();
  await lab.submit(BRIEF);
  await lab.ended(1);
  await upload(lab, token, { ...TEST, pairs: 1 });
  await lab.ended(2);
  lab.child.kill("SIGKILL");
  await lab.done;
  const withEmptyCache = async (command) => {
    rmSync(space.path("cache"), { recursive: true, force: true });
    const { status, stdout, stderr } = await space.start(command, { env: cacheIn(space) }).done;
    expect(status, stderr).toBe(0);
    return stdout;
  };
  await withEmptyCache("runs delete 1");
  await withEmptyCache(`db merge ${space.db} --db merged.db`);
  expect(JSON.parse(await withEmptyCache("rerun 1/0/0 --json --db merged.db")).same).toBe(true);
  await withEmptyCache("resume 2 --pairs 5");
  expect(movesOf(space, 2)).toEqual(await expectedMoves(space));
  await withEmptyCache("runs delete 2");
  expect(space.query("SELECT hash FROM assets")).toEqual([]);
});

test("uploaded weights reach a worker", async (context) => {
  const redis = await redisServer(context);
  const { space, lab } = await labThatTakesWeights(`--queue ${redis.url}`);
  const own = trainable(workspace(), { file: "net.bin" });
  own.start(`worker --queue ${redis.url} --concurrency 1 --time-factor 1`, { env: cacheIn(own) });
  const { status, stderr } = await lab.command("submit test.toml --weights new.bin --wait");
  expect(status, stderr).toBe(0);
  expect(own.read(`cache/weights/${HASH}/net.bin`)).toBe(WEIGHTS);
  expect(movesOf(space, 1)).toEqual(await expectedMoves(space));
});

test("an upload is refused, and nothing is stored, without permission, a token or room", async () => {
  const { space, token, lab } = await labThatTakesWeights();
  const errorOf = async (settings, weights?) =>
    (await upload(lab, token, { ...TEST, ...settings }, weights)).error;
  expect(await errorOf({ engines: ["pattern", "mine"] })).toContain("upload = true");
  expect(await errorOf({ engines: ["mine:weights=1", "mine"] })).toContain("leave it out");
  expect(await errorOf({ kind: "rounds", engines: ["mine"] })).toContain("cannot bring weights");
  expect(await errorOf({}, "")).toContain("the file is empty");

  /** Sends only the headers, so an answer shows that the lab did not wait for the body. */
  async function answerTo(headers) {
    const sent = request(`${lab.url}/api/lab/uploads`, { method: "POST", headers });
    sent.on("error", () => {}).flushHeaders();
    const [response] = await once(sent, "response");
    const answer = [response.statusCode, (await json(response)).error];
    sent.destroy();
    return answer;
  }
  expect(await answerTo({})).toEqual([401, "this needs a token"]);
  expect((await answerTo({ Authorization: "Bearer wrong" }))[0]).toBe(401);
  expect(await answerTo({ Authorization: `Bearer ${token}`, "Content-Length": 258 * MB })).toEqual([
    413,
    "a file of weights is limited to 256 MB",
  ]);
  const submit = "submit test.toml --weights new.bin";
  truncateSync(space.path("new.bin"), 256 * MB + 1);
  expect((await lab.command(submit)).stderr).toMatch(/new\.bin.*256 MB/);
  truncateSync(space.path("new.bin"), 20 * MB);
  expect((await lab.command(submit, "")).stderr).toContain("this needs a token");
  trainable(space);
  expect((await lab.command(submit)).stderr).toContain("upload = true");
  expect(space.query("SELECT hash FROM assets UNION SELECT test FROM submissions")).toEqual([]);
});
