import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync, inflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { makeNetworks, networkFor, parseNetworks } from "../../src/engines/builtin/networks.js";
import { BuiltinEngine } from "../../src/engines/builtin/builtin-engine.js";
import { loadResources } from "../../src/engines/load-resources.js";
import { Game, parseFen, Position } from "../../src/index.js";
import { rulesKernel } from "../../src/rules/kernel-file.js";
import { Kernel } from "../../src/rules/kernel.js";
import { VARIANTS } from "../../src/rules/variant.js";
import { states } from "../support/arbitrary.js";
import { localEngine } from "../support/local-engine.js";
import { referenceScore, sampleNetwork } from "../support/reference-network.js";
import { fenOf } from "../support/reference-rules.js";
import { ROOT, workspace } from "../support/workspace.js";

const { exports } = new Kernel(rulesKernel());
const SHIPPED = readFileSync(join(ROOT, "engines/networks/international.bin"));
/** Written by the first release that had networks, and never written again. */
const RELEASED = readFileSync(join(ROOT, "test/data/networks-1.bin"));

function definitionWith(weights, evaluation = "neural") {
  const space = workspace();
  space.write("w.bin", weights);
  return space.write("mine.toml", `weights = "w.bin"\n[options]\nevaluation = "${evaluation}"`);
}

async function started(spec) {
  const { player, assets } = localEngine(spec);
  return new BuiltinEngine(player, await loadResources([player], assets));
}

function staticScore(engine, position) {
  engine.newGame({ game: new Game(position), limit: {}, seed: 0 });
  engine.kernel.load(position);
  return engine.kernel.exports.evaluation();
}

test.for([
  [
    "the shipped network",
    SHIPPED,
    inflateSync(networkFor(parseNetworks(SHIPPED, exports), "international")),
    4,
  ],
  ["a file of format 1", RELEASED, sampleNetwork(), 1],
])("%s scores as its description says", async ([, file, network, rounding]) => {
  const engine = await started(definitionWith(file));
  const agrees = (state) => {
    const error = staticScore(engine, parseFen(fenOf(state))) - referenceScore(network, state);
    expect(Math.abs(error)).toBeLessThan(rounding);
  };
  fc.assert(fc.property(states("international", { most: 40, kings: 1 }), agrees), {
    seed: 17,
    numRuns: 400,
  });
});

test("each variant is played with its own network, or else with the international one", async () => {
  const engine = await started(definitionWith(RELEASED));
  const pieces = new Map(
    [3, 12, 19, 28, 33, 39, 47].map((square) => [
      square,
      { colour: square < 25 ? "black" : "white", king: false },
    ]),
  );
  const state = { turn: "white", pieces };
  const [international, frisian] = [0, 5].map((shift) =>
    referenceScore(sampleNetwork(shift), state),
  );
  expect(Math.abs(international - frisian)).toBeGreaterThan(5);
  for (const variant of [...VARIANTS, "international"]) {
    const score = staticScore(engine, parseFen(fenOf(state), variant));
    expect(
      Math.abs(score - (["frisian", "frysk"].includes(variant) ? frisian : international)),
    ).toBeLessThan(1);
  }
});

test("a search loads its variant's network even if no game was announced", async () => {
  const game = new Game(Position.start("frisian"));
  const [told, untold] = [
    await started(definitionWith(RELEASED)),
    await started(definitionWith(RELEASED)),
  ];
  told.newGame({ game, limit: {}, seed: 0 });
  untold.newGame({ game: new Game(), limit: {}, seed: 0 });
  expect(untold.analyse(game, { depth: 5 })).toEqual(told.analyse(game, { depth: 5 }));
});

test("without a network for the variant, only the material counts", async () => {
  const onlyFrisian = new Map([[VARIANTS.indexOf("frisian"), deflateSync(sampleNetwork())]]);
  for (const spec of [
    "classic:evaluation=neural",
    definitionWith(makeNetworks(onlyFrisian, exports)),
  ]) {
    const engine = await started(spec);
    staticScore(engine, Position.start("frisian"));
    expect(staticScore(engine, parseFen("W:W31,32,K46:B1"))).toBe(400);
  }
});

test("the shipped network takes a man for about 100, and knows which leads are drawn", async () => {
  const engine = await started("neural");
  const scoreOf = (fen) => staticScore(engine, parseFen(fen));
  expect(scoreOf("W:W31-50:B1-19")).toSatisfy((score) => score > 70 && score < 140);
  // Three kings cannot catch one, and four can.
  const expectedPoints = (fen) => 1 / (1 + Math.exp(-scoreOf(fen) / 70));
  expect(expectedPoints("B:WK47,K48,K49:BK1")).toBeGreaterThan(0.35);
  expect(expectedPoints("B:WK47,K48,K49,K16:BK1")).toBeLessThan(0.1);
});

test("the shipped networks take at most 12 MB, and each file has only its own variant's", () => {
  const folder = join(ROOT, "engines/networks");
  const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
  for (const [name, bytes] of files)
    expect([...parseNetworks(bytes, exports).keys()].map((at) => `${VARIANTS[at]}.bin`)).toEqual([
      name,
    ]);
  const { player, assets } = localEngine("neural");
  const joined = assets.get(player.definition.weights);
  expect(parseNetworks(joined, exports).size).toBe(files.length);
  expect(joined.length).toBeLessThan(12e6);
});

const resealed = (bytes) => {
  bytes.writeUInt32LE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
  return bytes;
};

test.for([
  ["cut short", (bytes) => bytes.subarray(0, -9), "cut short or damaged"],
  ["only a header", (bytes) => bytes.subarray(0, 7), "cut short or damaged"],
  ["a changed byte", (bytes) => bytes.fill(1, 900, 901), "cut short or damaged"],
  ["a length too great", (bytes) => resealed(bytes.fill(9, 23, 24)), "cut short or damaged"],
  ["another layout", (bytes) => resealed(bytes.fill(9, 8, 9)), "made for another network"],
  ["a later format", (bytes) => bytes.fill(9, 4, 5), "a newer damarena"],
  ["pattern's", () => PATTERN_WEIGHTS, "for the neural"],
])("a spoiled file of networks is refused: %s", ([, spoil, message]) => {
  const file = definitionWith(spoil(Buffer.from(RELEASED)));
  expect(() => localEngine(file)).toThrow(new RegExp(`w.bin: .*${String(message)}`));
});

function definitionWithFiles(files, evaluation = "neural") {
  const space = workspace();
  for (const [index, bytes] of files.entries()) space.write(`${index}.bin`, bytes);
  const names = JSON.stringify(files.map((_, index) => `${index}.bin`));
  return space.write("mine.toml", `weights = ${names}\n[options]\nevaluation = "${evaluation}"`);
}

const SINGLES = [...parseNetworks(RELEASED, exports)].map((entry) =>
  makeNetworks(new Map([entry]), exports),
);

test("a file for each variant, in any order, makes the same engine as one file with them all", () => {
  const { definition } = localEngine(definitionWith(RELEASED)).player;
  for (const files of [SINGLES, SINGLES.toReversed(), [RELEASED]])
    expect(localEngine(definitionWithFiles(files)).player.definition).toEqual(definition);
});

const PATTERN_WEIGHTS = readFileSync(join(ROOT, "engines/ladder/weights.bin"));

test.for([
  ["no file", [], "neural", "weights: name at least one file"],
  [
    "a variant twice",
    [RELEASED, SINGLES[1]],
    "neural",
    "two of the files have a network for frisian",
  ],
  [
    "a damaged file",
    [SINGLES[0], SINGLES[1].subarray(0, -1)],
    "neural",
    "1.bin: the weights are cut",
  ],
  ["two tables of patterns", [PATTERN_WEIGHTS, PATTERN_WEIGHTS], "pattern", "takes only one file"],
])("a list of weights is refused if it has %s", ([, files, evaluation, message]) => {
  expect(() => localEngine(definitionWithFiles(files, evaluation))).toThrow(message);
});

test("a running engine refuses an evaluation whose weights it lacks", async () => {
  const engine = await started("neural");
  expect(() => engine.configure({ evaluation: "pattern" })).toThrow("only for the neural");
  expect(engine.configure({ evaluation: "classic" })).toBe(true);
});

test("networks are refused for the pattern evaluation, and left behind by a change to it", () => {
  expect(() => localEngine(definitionWith(RELEASED, "pattern"))).toThrow("for the pattern");
  expect(localEngine("neural:evaluation=pattern").player.definition.weights).toBeUndefined();
  expect(localEngine("pattern:evaluation=neural").player.definition.weights).toBeUndefined();
});
