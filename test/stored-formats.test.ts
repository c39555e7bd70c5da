// What a release stored must open in every later one. The samples are never made anew to pass a test.

import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { materialsUpTo } from "../src/endgame/material.js";
import { readTablebaseFile } from "../src/endgame/tablebase-file.js";
import { roomFor } from "../src/endgame/tablebase.js";
import { parseWeights } from "../src/engines/builtin/pattern-weights.js";
import { rulesKernel } from "../src/rules/kernel-file.js";
import { Kernel } from "../src/rules/kernel.js";
import { ROOT, workspace } from "./support/workspace.js";

const FORMATS = join(ROOT, "test/data/formats");

describe.for(readdirSync(FORMATS))("the files of version %s", (version) => {
  const folder = join(FORMATS, version);
  const sample = (name) => readFileSync(join(folder, name));
  const expected = JSON.parse(String(sample("expected.json")));

  /** A workspace with only these samples, so that nothing else can stand in for them. */
  function spaceWith(...names) {
    const space = workspace();
    for (const name of names) {
      if (name.endsWith(".gz")) space.write(name.slice(0, -3), gunzipSync(sample(name)));
      else cpSync(join(folder, name), space.path(name), { recursive: true });
    }
    return space;
  }
  const withDatabase = () => spaceWith("results/damarena.sqlite.gz");
  const gamesOf = (space, run) =>
    space.countedGames(run).map(({ moves, result }) => ({ moves, result }));

  test("the database has its runs, and the match its games with their searches", async () => {
    const space = withDatabase();
    const { runs } = await space.json("runs");
    expect(Object.fromEntries(runs.map(({ name, status }) => [name, status]))).toEqual({
      match: "finished",
      spsa: "interrupted",
      club: "finished",
    });
    expect(await space.json("report match")).toMatchObject({
      note: "kept",
      games: 4,
      pairings: [{ first: "classic", second: "sample", ...expected.match.score }],
    });
    expect(await space.succeed("export match --scores")).toBe(String(sample("expected.pdn")));
  });

  test("an imported game keeps its names, comments and variations", async () => {
    const pdn = await withDatabase().succeed("export club");
    expect(pdn).toContain('[Black "Zoë"]');
    expect(pdn).toMatch(/1\. 32-28 \{the usual move\}.* 19-23 \(1\.\.\. 18-23\) 2\. 28x19 14x23/);
  });

  test("the match is extended with the games that its own version would play", async () => {
    const space = withDatabase();
    expect(await space.json("resume match --pairs 4")).toMatchObject({ status: "finished" });
    expect(gamesOf(space, 1)).toEqual(expected.match.extended);
  });

  test("the SPSA run is finished with the games that its own version would play", async () => {
    const space = withDatabase();
    expect(await space.json("resume spsa")).toMatchObject({
      status: "finished",
      games: 24,
      parameters: [{ moved: version === "0.1.0" ? null : false }],
    });
    expect(gamesOf(space, 2)).toEqual(expected.spsa.finished);
    const out = version === "0.1.0" ? "tuned.toml" : "engines/tuned.toml";
    expect(space.read(out)).toContain("centre");
  });

  test("the frozen engine keeps its identity, and searches as it did", async () => {
    const space = spaceWith("engines", "engines/frozen/kernel.wasm.gz");
    const { engines } = await space.json("engine list frozen");
    expect(engines[0].identity).toBe(expected.frozen.identity);
    expect(await space.json("analyse --engine frozen")).toMatchObject(expected.frozen.analysis);
  });

  test("the definition and its weights mean the same to today's kernel as to their own", async () => {
    const space = spaceWith("engines", "engines/frozen/kernel.wasm.gz");
    expect((await space.json("engine list sample")).engines).toMatchObject([
      { name: "sample", protocol: "builtin", limit: "depth=3" },
    ]);
    // Far apart, and one ply deep, the sides leave a search nothing to do but evaluate.
    const scoreOf = async (engine) =>
      (await space.json(`analyse --engine ${engine}:depth=1 --fen W:W36,38,42,44,49:B2,6,9,13,15`))
        .score;
    const score = await scoreOf("frozen");
    expect(score).toEqual(expect.any(Number));
    expect(await scoreOf("sample")).toBe(score);
  });

  test("the weights count from -50 to 50", () => {
    const weights = parseWeights(sample("engines/sample.bin"), new Kernel(rulesKernel()).exports);
    expect(weights.length).toBeGreaterThan(101);
    expect(weights.findIndex((weight, index) => weight !== (index % 101) - 50)).toBe(-1);
  });

  // Version 0.1.0 had no networks.
  test.for(expected.network ?? [])("the network scores $fen as it did", async ({ fen, score }) => {
    const analysis = await spaceWith("engines").json(
      `analyse --engine network --depth 1 --fen ${fen}`,
    );
    expect(analysis.score).toBe(score);
  });

  test("the book's lines open the games of a match", async () => {
    const space = spaceWith("book.pdn");
    await space.succeed(
      "match random random:name=other --book book.pdn --order sequential --pairs 16",
    );
    const openings = space
      .countedGames()
      .filter(({ number }) => number % 2 === 0)
      .map(({ moves }) => `${moves.split(" ").slice(0, 8).join(" ")} *\n`);
    expect(openings.join("")).toBe(space.read("book.pdn"));
  });

  test("the endgame tables hold what today's do, in the same places", () => {
    const entries = () =>
      materialsUpTo(2).map((material) => {
        const { whole } = roomFor(material);
        readTablebaseFile(material, whole);
        return [material.name, Buffer.from(whole).toString("hex")];
      });
    const today = entries();
    vi.stubEnv("DAMARENA_CACHE", join(folder, "cache"));
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(today).toHaveLength(3);
    expect(entries()).toEqual(today);
  });

  test("the collection has its problems and their solutions", async () => {
    const { problems } = await spaceWith("problems.pdn").json("problems --file problems.pdn");
    expect(problems).toMatchObject(expected.problems);
  });
});
