import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { parseFen } from "../../src/notation/fen.js";
import { seededRandom } from "../support/arbitrary.js";
import { define, scriptedHub } from "../support/engines.js";
import { localEngine } from "../support/local-engine.js";
import { ROOT, workspace } from "../support/workspace.js";

/** It plays out the captures after each move, and weighs what `engines/features.ts` counts. */
const READER = `
import { readFileSync } from "node:fs";
import { features } from "./features.ts";

export const options = [{ name: "table", type: "text", default: "weights.txt" }];

export default function ({ table }) {
  const weights = new Map(readFileSync(table, "utf8").split("\\n").map((line) => line.split(" ")));
  const best = (position) =>
    position.legalMoves().map((move) => ({ move, score: -score(position.play(move)) }))
      .reduce((a, b) => (b.score > a.score ? b : a));
  function score(position) {
    const [move] = position.legalMoves();
    if (move === undefined) return -10000;
    if (move.captures.length > 0) return best(position).score;
    return Object.entries(features(position))
      .reduce((sum, [name, amount]) => sum + amount * Math.round(weights.get(name) ?? 0), 0);
  }
  return { think: ({ position }) => best(position) };
}`;

/** The results follow `man` and `edge` alike. `label` makes a line's first field. */
function featureLines(label = (result, _man) => String(result)) {
  const random = seededRandom(7);
  return Array.from({ length: 20_000 }, (_, group) => {
    const [man, edge] = [0, 0].map(() => Math.floor(5 * random()) - 2);
    const result = Number(random() < 1 / (1 + Math.exp(-0.5 * (man + edge))));
    return `${label(result, man)} ${group} man:${man} edge:${edge}`;
  }).join("\n");
}

const weightOf = (text, name) => Number(new RegExp(`^${name} (.*)$`, "m").exec(text)[1]);

test("an engine reads its fitted weights through an option, and beats its old ones on unseen openings", async () => {
  const space = workspace();
  mkdirSync(space.path("reader"));
  copyFileSync(join(ROOT, "engines/features.ts"), space.path("reader/features.ts"));
  space.write("reader/reader.ts", READER);
  // The old weights have the name of the new ones, in the folder where the engine looks first.
  space.write("reader/weights.txt", "man -100");
  define(space, "mine", { protocol: "module", module: "../reader/reader.ts", cwd: "../reader" });
  await space.succeed("selfplay classic --games 400 --depth 1 --book balanced --seed 1");

  const report = await space.json(
    "tune texel mine --features reader/features.ts --unit man=100 --score-share 0.5 --epochs 5 --out weights.txt --option table --verify --book balanced --sprt 0,100 --seed 1",
  );
  expect(report).toMatchObject({
    file: "weights.txt",
    engine: join("engines", "mine-tuned.toml"),
    verification: {
      keep: true,
      match: {
        settings: { book: { size: 6000 - 200 } },
        pairings: [{ first: "mine-tuned", second: "mine" }],
      },
    },
  });
  expect(localEngine(space.path(report.engine)).player.definition.options).toEqual({
    table: space.path("weights.txt"),
  });
});

test("weights that a Hub engine plays no better with are not kept", async () => {
  const space = workspace();
  scriptedHub(space);
  space.write("features.txt", featureLines());
  const { status, stdout, stderr } = await space.run(
    "tune texel mine --features features.txt --out w.txt --verify --pairs 2 --exit-verdict --log talk.log",
  );
  expect(stderr).toContain("the test may use openings that are in features.txt");
  expect(stdout).toContain("Do not keep it");
  expect(status).not.toBe(0);
  expect(space.read("talk.log")).toMatch(/set-param name=weights value=.*w\.txt/);
});

test("what would spoil the test is refused before the fit", async () => {
  const space = workspace();
  scriptedHub(space);
  space.write("features.txt", featureLines());
  const refusal = (words) => space.refusal(`tune texel --features features.txt ${words}`);
  expect(await refusal("--out w.txt --verify")).toContain("needs the engine");
  expect(await refusal("--out w.txt classic")).toContain("classic is built in");
  expect(await refusal("--out w.txt mine --option weight")).toContain('did you mean "weights"?');
  expect(await refusal("--out w.txt mine --option tt-size")).toContain("choose from weights");
  expect(await refusal("--out w.txt greedy")).toContain("it has no option for text");
  expect(await refusal("--out w.txt mine:weights=w.txt")).toContain("itself would read w.txt");
  expect(await refusal('--out w".txt mine')).toContain("cannot hold the quote");
  expect(existsSync(space.path("w.txt"))).toBe(false);
});

test("the option of a [training] table is the default, even as an argument, and without --verify the engine is only written", async () => {
  const space = workspace();
  const path = scriptedHub(space);
  const { args } = localEngine(path).player.definition;
  const training = { command: ["train"], format: "text", option: "net" };
  scriptedHub(space, {}, { args: [...args, "--net={net}"], options: { net: "old.txt" }, training });
  space.write("features.txt", featureLines());
  const { engine, verification } = await space.json(
    "tune texel mine --features features.txt --out w.txt",
  );
  expect(localEngine(space.path(engine)).player.definition.options.net).toBe(space.path("w.txt"));
  expect([verification, space.storedGames()]).toEqual([null, 0]);
});

test("a module is fitted to the scores that a file made from the same games has", async () => {
  const space = workspace();
  await space.succeed("selfplay classic --games 400 --depth 1 --seed 1");
  space.write(
    "lead.mjs",
    `export function features(position) {
      const colours = Array.from({ length: 50 }, (_, at) => position.pieceAt(at + 1)?.colour).filter(Boolean);
      return { lead: 2 * colours.filter((colour) => colour === position.turn).length - colours.length };
    }`,
  );
  const { features } = await import(pathToFileURL(space.path("lead.mjs")).href);
  const positions = await space.succeed("tune positions --format scored --out -");
  space.write(
    "lead.txt",
    positions.replace(/\S+$/gm, (fen) => `lead:${features(parseFen(fen)).lead}`),
  );
  const lossOf = async (file, share) =>
    (
      await space.json(
        `tune texel --features ${file} --score-share ${share} --epochs 2 --out ${file}-${share}`,
      )
    ).loss.after;
  const blended = await lossOf("lead.mjs", 1);
  expect(blended).toBeCloseTo(await lossOf("lead.txt", 1), 6);
  expect(blended).not.toBeCloseTo(await lossOf("lead.txt", 0), 3);
});

test("the scores in a file of features take their share of the labels", async () => {
  const space = workspace();
  // The scores know nothing of `edge`, so its weight goes as the results' share does.
  space.write(
    "scored.txt",
    featureLines((result, man) => `${result}:${100 * man}`),
  );
  const edgeAt = async (share) => {
    await space.succeed(
      `tune texel --features scored.txt --l2 0 --score-share ${share} --out ${share}.txt`,
    );
    return weightOf(space.read(`${share}.txt`), "edge");
  };
  expect(await edgeAt(0)).toBeCloseTo(0.5, 1);
  expect(await edgeAt(0.5)).toBeCloseTo(0.23, 1);
  expect(await edgeAt(1)).toBeCloseTo(0, 1);

  space.write("plain.txt", featureLines());
  expect(
    await space.refusal("tune texel --features plain.txt --score-share 0.5 --out w.txt"),
  ).toContain("RESULT:SCORE");
  for (const label of ["1:", ":5", "1:x", "1:2:3", "2:50"]) {
    space.write("bad.txt", `1:5 1 man:1\n${label} 2 man:1`);
    expect(await space.refusal("tune texel --features bad.txt --out w.txt")).toContain(
      "bad.txt:2: expected a result",
    );
  }
});
