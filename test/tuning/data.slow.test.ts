import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import {
  analysePosition,
  exportPositions,
  Game,
  InputError,
  makeFen,
  parseFen,
  parseMoveText,
  readGames,
  runSelfPlay,
} from "../../src/index.js";
import { scriptedHub, startedPids, strays } from "../support/engines.js";
import { pythonWithNumpy } from "../support/numpy.js";
import { ROOT, workspace } from "../support/workspace.js";

const stock = mkdtempSync(join(tmpdir(), "damarena-"));
const STOCK_DB = join(stock, "games.sqlite");

beforeAll(async () => {
  // With so few openings, several pairs share a group, and many positions come again.
  const games = { engine: "classic:noise=20", nodes: 100, games: 24, seed: 1, db: STOCK_DB };
  await runSelfPlay({ ...games, book: "ballot", bookPlies: 1, randomPlies: 0 });
});
afterAll(() => rmSync(stock, { recursive: true, force: true }));

function spaceWithGames() {
  const space = workspace();
  mkdirSync(space.path("results"));
  copyFileSync(STOCK_DB, space.db);
  return space;
}

function canCapture(fen, variant) {
  return parseFen(fen, variant).legalMoves()[0]?.captures.length > 0;
}

/** The rows that the games should give, found through the library's rules. */
async function rowsOfGames(db) {
  const rows = [];
  const groups = new Map();
  for await (const { fen, variant, moves, searches, result, number } of readGames({ db })) {
    const opening = Math.max(0, searches.findIndex(Boolean));
    const key = searches.some(Boolean) ? `${fen} ${moves.slice(0, opening).join()}` : number;
    const group = groups.get(key) ?? groups.size + 1;
    groups.set(key, group);
    const game = new Game(parseFen(fen, variant));
    for (const [ply, move] of moves.entries()) {
      const now = makeFen(game.position);
      const quiet = ["W", "B"].every((turn) => !canCapture(turn + now.slice(1), variant));
      const points = Number(result[now[0] === "W" ? 0 : 2]);
      const score = searches[ply]?.score ?? null;
      if (ply >= opening && quiet) rows.push({ group, ply, fen: now, result: points, score, move });
      game.play(parseMoveText(game.position, move));
    }
  }
  return rows;
}

async function csvRows(space, flags = "") {
  const text = await space.succeed(`tune positions --format csv --out - ${flags}`);
  const [header, ...lines] = text.trimEnd().split("\n");
  expect(header).toBe("group,ply,fen,result,score,move");
  return lines.map((line) => {
    const [, group, ply, fen, result, score, move] = /^(\d+),(\d+),"(.*)",(\d),(.*),(.*)$/.exec(
      line,
    );
    return { group: +group, ply: +ply, fen, result: +result, score: score ? +score : null, move };
  });
}

const READ_BOTH = `
import csv, json, numpy as np

records = np.load("a.npy", mmap_mode="r")

def pieces(record, side):
    own, kings = int(record[side]), int(record["kings"])
    return ",".join("K" * (kings >> n & 1) + str(n + 1) for n in range(64) if own >> n & 1)

print(json.dumps({
    "layout": [records.offset, records.itemsize, records.dtype.descr],
    "npy": [{
        "group": int(r["group"]), "ply": int(r["ply"]), "result": int(r["result"]),
        "fen": "WB"[r["turn"]] + ":W" + pieces(r, "white") + ":B" + pieces(r, "black"),
        "score": None if r["score"] == -32768 else int(r["score"]),
        "move": f"{r['from']}-{r['to']}",
    } for r in records],
    "csv": [{
        **row, **{key: int(row[key]) if row[key] else None for key in ("group", "ply", "result", "score")}
    } for row in csv.DictReader(open("a.csv", newline=""))],
}))
`;

const runPython = (python, space, program) =>
  execFileSync(python, ["-c", program], { cwd: space.folder, encoding: "utf8" });

test("NumPy maps the records, and they agree with the CSV and with the games", async (context) => {
  const python = pythonWithNumpy(context);
  const space = spaceWithGames();
  const readBoth = async (flags = "") => {
    for (const format of ["npy", "csv"])
      await space.succeed(`tune positions --format ${format} --out a.${format} --force ${flags}`);
    return JSON.parse(runPython(python, space, READ_BOTH));
  };

  const rows = await rowsOfGames(space.db);
  expect(rows.some(({ fen }) => fen.includes("K"))).toBe(true);
  expect(new Set(rows.map(({ result }) => result)).size).toBe(3);
  const { layout, npy, csv } = await readBoth();
  expect(npy).toEqual(rows);
  expect(csv).toEqual(rows);
  expect(layout.flat(2).join(" ")).toBe(
    "256 36 white <u8 black <u8 kings <u8 group <u4 ply <u2 score <i2 turn |u1 result |u1 from |u1 to |u1",
  );
  expect(await readBoth("--since 2999-01-01")).toMatchObject({ npy: [], csv: [] });

  const manual = readFileSync(join(ROOT, "docs/reference/training-data.md"), "utf8");
  await space.succeed("tune positions --format npy --out train.npy");
  const men = rows[0].fen.split(":")[1].split(",").length;
  expect(runPython(python, space, /```python\n([^`]+)```/.exec(manual)[1])).toContain(
    `${rows.length} positions; White has ${men} pieces in the first`,
  );
});

test("text is the result, the group and the FEN, and may be gzipped", async () => {
  const space = spaceWithGames();
  const rows = await rowsOfGames(space.db);
  const text = rows.map(({ result, group, fen }) => `${result / 2} ${group} ${fen}\n`).join("");
  const report = await space.json("tune positions --out a.txt.gz");
  expect(report).toMatchObject({ file: "a.txt.gz", positions: rows.length });
  expect(gunzipSync(readFileSync(space.path("a.txt.gz"))).toString()).toBe(text);
});

test("scored is that text with each score after its result", async () => {
  const space = spaceWithGames();
  const lines = (await rowsOfGames(space.db)).map(
    ({ result, score, group, fen }) =>
      `${result / 2}${score === null ? "" : `:${score}`} ${group} ${fen}\n`,
  );
  expect(await space.succeed("tune positions --format scored --out -")).toBe(lines.join(""));
});

test.for(["frisian", "killer", "breakthrough"])(
  "%s games are replayed by their rules",
  async (variant) => {
    const space = workspace();
    await space.succeed(`selfplay classic --variant ${variant} --games 6 --nodes 50 --seed 1`);
    expect(await csvRows(space)).toEqual(await rowsOfGames(space.db));
  },
);

test("imported games have no scores, may start anywhere, and may write a capture's route", async () => {
  const space = workspace();
  space.write(
    "games.pdn",
    `[FEN "B:W32,45:B6,K7"] 1... 6-11 2. 32-28 0-2

[FEN "W:WK47,50:B1,14,19,29,31,42"] 1. 47x38x24x13x36 1-6 2. 50-45 2-0

[Event "no moves"] 1-1

[Event "unfinished"] 1. 32-28 *
`,
  );
  await space.succeed("import games.pdn");
  const rows = await csvRows(space);
  expect(rows).toContainEqual({
    group: 1,
    ply: 0,
    fen: "B:W32,45:B6,K7",
    result: 2,
    score: null,
    move: "6-11",
  });
  expect(rows).toContainEqual(expect.objectContaining({ group: 2, ply: 2, move: "50-45" }));
  expect(space.query("SELECT moves FROM games")[1].moves).toMatch(/^47x38x/);
  expect(await space.json("tune positions --out a.txt")).toMatchObject({
    games: 3,
    droppedGames: 1,
    unscored: rows.length,
  });
});

const piecesIn = (fen) => fen.match(/\d+/g).length;

test("each filter drops what it says, and every move of the games is accounted for", async () => {
  const space = spaceWithGames();
  let rows = await rowsOfGames(space.db);
  const [{ plies, opening }] = space.query(
    "SELECT sum(plies) AS plies, sum(opening_plies) AS opening FROM games WHERE standing = 'counted'",
  );
  const dropped = { opening, notQuiet: plies - opening - rows.length, sample: 0 };
  const filters = {
    skipPlies: ({ ply }) => ply >= 2,
    minPieces: ({ fen }) => piecesIn(fen) >= 9,
    maxScore: ({ score }) => Math.abs(score) <= 150,
    duplicate: ({ fen }, index, all) => all.findIndex((row) => row.fen === fen) === index,
  };
  for (const [reason, passes] of Object.entries(filters)) {
    const kept = rows.filter(passes);
    dropped[reason] = rows.length - kept.length;
    expect(dropped[reason], reason).toBeGreaterThan(0);
    rows = kept;
  }

  const flags = "--skip-plies 2 --min-pieces 9 --max-score 150 --unique";
  expect(await csvRows(space, flags)).toEqual(rows);
  const report = await space.json(`tune positions --out a.txt ${flags}`);
  expect([report.positions, report.dropped]).toEqual([rows.length, dropped]);
  expect(await space.succeed(`tune positions --out b.txt ${flags}`)).toMatch(
    new RegExp(`dropped: seen before +${dropped.duplicate} `),
  );

  const draws = await csvRows(space, "--result 1-1");
  expect(draws.map(({ fen }) => fen)).toEqual(
    (await csvRows(space)).filter(({ result }) => result === 1).map(({ fen }) => fen),
  );
});

test("a seed decides the sample and the order", async () => {
  const space = spaceWithGames();
  const lines = async (flags) => (await csvRows(space, flags)).map((row) => JSON.stringify(row));
  const all = await lines("");
  const sample = await lines("--sample 0.25 --seed 1");
  expect(Math.abs(sample.length - all.length / 4)).toBeLessThan(4 * Math.sqrt(all.length * 0.1875));
  expect(all).toEqual(expect.arrayContaining(sample));
  expect(await lines("--sample 0.25 --seed 2")).not.toEqual(sample);

  const mixed = await lines("--sample 0.25 --seed 1 --shuffle");
  expect(mixed).not.toEqual(sample);
  expect(mixed.toSorted()).toEqual(sample.toSorted());
  expect(await lines("--sample 0.25 --seed 1 --shuffle")).toEqual(mixed);
});

test("new scores are those of an analysis, from any number of engines, built in or not", async () => {
  const space = spaceWithGames();
  const before = await csvRows(space, "--sample 0.03");
  const rescore = (flags) => csvRows(space, `--sample 0.03 --depth 5 --rescore ${flags}`);
  const after = await rescore("pattern --concurrency 3");
  const unscored = (rows) => rows.map((row) => ({ ...row, score: null }));
  expect(unscored(after)).toEqual(unscored(before));
  for (const { fen, score } of after.filter((_, index) => index % 8 === 0))
    expect(score).toBe((await analysePosition({ fen, engine: "pattern", depth: 5 })).score);

  expect(await rescore("pattern --concurrency 1")).toEqual(after);
  const level = after.filter(({ score }) => Math.abs(score) <= 40);
  expect(await rescore("pattern --max-score 40")).toEqual(level);

  scriptedHub(space, { on: { all: "untidy" } });
  expect(await rescore("mine")).toEqual(before.map((row) => ({ ...row, score: -125 })));
  scriptedHub(space);
  expect(await rescore("mine")).toEqual(unscored(before));
});

test("an engine that fails names the position, ends the others, and leaves the old file", async () => {
  const space = spaceWithGames();
  scriptedHub(space, { on: { 3: "crash" }, once: true });
  space.write("data/a.npy", "old");
  const { status, stderr } = await space.run(
    "tune positions --format npy --out data/a.npy --force --rescore mine --concurrency 2",
  );
  expect(status).toBe(1);
  expect(stderr).toMatch(/mine.* [WB]:W\d[^]*assertion failed/);
  expect([readdirSync(space.path("data")), space.read("data/a.npy")]).toEqual([["a.npy"], "old"]);
  expect([startedPids(space).length, strays(space)]).toEqual([2, []]);
});

test.for([
  ["--format npy --out -", "needs a plain file"],
  ["--format npy --out a.npy.gz", "needs a plain file"],
  ["--format npz --out a", 'did you mean "npy"'],
  ["--out a --sample 10", "a share above 0 and up to 1"],
  ["--out a --reason crash", '--reason: "crash" finds no positions'],
  ["--out a --termination abandoned", '--termination: "abandoned" finds no positions'],
  ["--out a --engine nobody", 'unknown player "nobody"'],
  ["--out a --format csv --rescore patern", 'did you mean "pattern"'],
  ["--out results/damarena.sqlite --force", "that is a database"],
])("tune positions %s is refused", async ([flags, complaint]) => {
  const space = spaceWithGames();
  expect(await space.refusal(`tune positions ${flags}`)).toContain(complaint);
  expect(readdirSync(space.folder)).toEqual(["results"]);
});

test("the library writes the command's file, and nothing if it is stopped", async () => {
  const space = spaceWithGames();
  const options = { db: space.db, format: "npy", unique: true, shuffle: true, seed: 3 };
  const out = space.path("data/a.npy");
  const report = await exportPositions({ ...options, out, runs: [1] });
  const printed = await space.json(
    "tune positions --format npy --unique --shuffle --seed 3 --out b",
  );
  expect(report).toEqual({ ...printed, file: out });
  expect(readFileSync(out).equals(readFileSync(space.path("b")))).toBe(true);
  await expect(exportPositions({ ...options, out })).rejects.toThrow("exists; force replaces it");
  await expect(exportPositions({ ...options, out, sampel: 1 })).rejects.toThrow(InputError);

  for (const step of ["reading", "rescoring"]) {
    const stop = new AbortController();
    const stopped = exportPositions({
      ...options,
      out: space.path("data/c.npy"),
      rescore: "classic",
      signal: stop.signal,
      onProgress: (progress) => progress.step === step && stop.abort("enough"),
    });
    await expect(stopped).rejects.toBe("enough");
  }
  expect(readdirSync(space.path("data"))).toEqual(["a.npy"]);
});

test("a reader that leaves early is no error, but the counts are said to be incomplete", async () => {
  const { child, done } = spaceWithGames().start("tune positions --format csv --out -");
  child.stdout.destroy();
  expect(await done).toMatchObject({ status: 0, stderr: expect.stringContaining("stopped early") });
});
