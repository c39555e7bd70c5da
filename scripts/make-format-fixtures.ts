// Makes a sample of each stored format in test/data/formats/VERSION, and notes what this release
// makes of them. Run it once for each release that changes a format, and keep the older folders.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { networkIn } from "../src/engines/builtin/kernel-weights.js";
import { makeNetworks, withNetworkOf } from "../src/engines/builtin/networks.js";
import { makeWeights } from "../src/engines/builtin/pattern-weights.js";
import { rulesKernel } from "../src/rules/kernel-file.js";
import { Kernel } from "../src/rules/kernel.js";
import { makeJobs } from "./make-format-fixtures/jobs.js";
import {
  damarena,
  DATABASE,
  gamesOf,
  interrupt,
  keep,
  keepDatabase,
  keepPacked,
  start,
  TARGET,
  write,
} from "./make-format-fixtures/release.js";

const DEFINITION = `name = "sample"
about = "pattern tables that count from -50 to 50"
weights = "sample.bin"
depth = 3

[options]
evaluation = "pattern"
`;

const PARAMS = "[params.centre]\nstart = 0\nmin = -40\nmax = 40\n";

const ARCHIVE = `[White "Anna"]
[Black "Zoë"]
[Result "0-2"]

1. 32-28 {the usual move} 19-23 (1... 18-23) 2. 28x19 14x23 0-2
`;

/** A network begins with so many floats, and the rest of it is signed bytes. */
const DENSE_WEIGHTS = 580;

/** The sides are far apart, so a search of one ply only evaluates. */
const QUIET_POSITIONS = ["W:W36,38,42,44,49:B2,6,9,13,15", "B:W37,39,41,43,45,48:B1,3,8,12,14"];

/** The weights repeat, which packs them into little, and lets a test know each of them. */
function makeEngines(): void {
  const kernel = new Kernel(rulesKernel()).exports;
  const weights = Int16Array.from({ length: kernel.weightCount() }, (_, at) => (at % 101) - 50);
  write("engines/sample.bin", makeWeights(weights, kernel));
  write("engines/sample.toml", DEFINITION);
  damarena("engine freeze sample frozen");
  for (const name of ["sample.bin", "sample.toml", "frozen.toml", "frozen/weights.bin"])
    keep(`engines/${name}`);
  keepPacked("engines/frozen/kernel.wasm");
}

/** These weights repeat too. */
function makeNetwork(): void {
  const kernel = new Kernel(rulesKernel()).exports;
  const network = networkIn(kernel);
  for (let at = 0; at < network.length; at++) network[at] = (at % 101) - 50;
  const dense = new Float32Array(network.buffer, network.byteOffset, DENSE_WEIGHTS);
  for (let at = 0; at < dense.length; at++) dense[at] = ((at % 7) - 2) / 8;
  write("engines/network.bin", makeNetworks(withNetworkOf(kernel, "international"), kernel));
  write("engines/network.toml", 'weights = "network.bin"\n\n[options]\nevaluation = "neural"\n');
  for (const name of ["network.bin", "network.toml"]) keep(`engines/${name}`);
}

function makeCollections(): void {
  damarena("book generate --kind balanced --size 16 --nodes 500 --seed 1 --out book.pdn");
  damarena("problems generate --combinations 0 --endgames 2 --seed 1 --out problems.pdn");
  const tables = ["K-K", "K-M", "M-M"].map((name) => `cache/tables/${name}.damt`);
  for (const name of ["book.pdn", "problems.pdn", ...tables]) keep(name);
}

async function makeDatabase(): Promise<void> {
  const conditions = "--book book.pdn --max-moves 20 --concurrency 1 --seed 1";
  write("params.toml", PARAMS);
  write("club.pdn", ARCHIVE);
  damarena(`match classic sample --pairs 2 --nodes 500 --name match --note kept ${conditions}`);
  const tuning = "--params params.toml --pairs 12 --step-pairs 2 --out tuned --name spsa";
  await interrupt(start(`tune spsa classic ${tuning} --nodes 10000 ${conditions}`), "spsa");
  damarena("import club.pdn --name club");
  keepDatabase(DATABASE);
}

function noteExpectations(): void {
  const { move, score, nodes } = JSON.parse(damarena("analyse --engine frozen --json"));
  const { identity } = JSON.parse(damarena("engine list frozen --json")).engines[0];
  const { wins, draws, losses } = JSON.parse(damarena("report match --json")).pairings[0];
  const exported = damarena("export match --scores");
  const { problems } = JSON.parse(damarena("problems --file problems.pdn --json"));
  damarena("resume match --pairs 4");
  damarena("resume spsa");
  const expected = {
    frozen: { identity, analysis: { move, score, nodes } },
    match: { score: { wins, draws, losses }, extended: gamesOf("match") },
    spsa: { finished: gamesOf("spsa") },
    problems,
    network: QUIET_POSITIONS.map((fen) => {
      const analysis = damarena(`analyse --engine network --depth 1 --fen ${fen} --json`);
      return { fen, score: JSON.parse(analysis).score };
    }),
  };
  write(join(TARGET, "expected.json"), `${JSON.stringify(expected, null, 2)}\n`);
  write(join(TARGET, "expected.pdn"), exported);
}

rmSync(TARGET, { recursive: true, force: true });
makeEngines();
makeNetwork();
makeCollections();
await makeDatabase();
noteExpectations();
await makeJobs();
console.log(`Wrote ${TARGET}`);
