// Makes a sample of each stored format in test/data/formats/VERSION, and notes what this version
// makes of them. Run it once for each release that changes a format, and keep the older folders.

import { strict as assert } from "node:assert";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { makeWeights } from "../src/engines/builtin/pattern-weights.js";
import { rulesKernel } from "../src/rules/kernel-file.js";
import { Kernel } from "../src/rules/kernel.js";
import { openSqlite } from "../src/store/sqlite.js";
import { packageFile, packageVersion } from "../src/system/package.js";

const MAIN = packageFile("dist/cli/main.js");
const TARGET = packageFile(`test/data/formats/${packageVersion()}`);
const DATABASE = "results/damarena.sqlite";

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

const folder = mkdtempSync(join(tmpdir(), "damarena-formats-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
const options = { cwd: folder, env: { ...process.env, DAMARENA_CACHE: join(folder, "cache") } };

function damarena(command: string): string {
  const words = [MAIN, ...command.split(" ")];
  return execFileSync(process.execPath, words, { ...options, encoding: "utf8", stdio: "pipe" });
}

function write(file: string, content: string | Uint8Array): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

function keep(name: string): void {
  cpSync(join(folder, name), join(TARGET, name));
}

function keepPacked(name: string): void {
  write(join(TARGET, `${name}.gz`), gzipSync(readFileSync(join(folder, name)), { level: 9 }));
}

function gamesOf(run: number): unknown[] {
  const db = openSqlite(join(folder, DATABASE), { readonly: true });
  const query = "SELECT moves, result FROM games WHERE run = ? ORDER BY pairing, number";
  const games = db.prepare(query).all(run);
  db.close();
  return games;
}

async function interrupt(command: string, run: number): Promise<void> {
  const child = spawn(process.execPath, [MAIN, ...command.split(" ")], {
    ...options,
    stdio: "ignore",
  });
  const ended = once(child, "exit");
  while (child.exitCode === null && gamesOf(run).length < 4) await sleep(2);
  child.kill("SIGINT");
  assert.equal((await ended)[0], 130, "the run ended before it could be interrupted");
}

/** The weights repeat, which packs them into little, and lets a test know each of them. */
function makeEngines(): void {
  const kernel = new Kernel(rulesKernel()).exports;
  const weights = Int16Array.from({ length: kernel.weightCount() }, (_, at) => (at % 101) - 50);
  write(join(folder, "engines/sample.bin"), makeWeights(weights, kernel));
  write(join(folder, "engines/sample.toml"), DEFINITION);
  damarena("engine freeze sample frozen");
  for (const name of ["sample.bin", "sample.toml", "frozen.toml", "frozen/weights.bin"])
    keep(`engines/${name}`);
  keepPacked("engines/frozen/kernel.wasm");
}

function makeCollections(): void {
  damarena("book generate --kind balanced --size 16 --nodes 500 --seed 1 --out book.pdn");
  damarena("problems generate --combinations 0 --endgames 2 --seed 1 --out problems.pdn");
  const tables = ["K-K", "K-M", "M-M"].map((name) => `cache/tables/${name}.damt`);
  for (const name of ["book.pdn", "problems.pdn", ...tables]) keep(name);
}

async function makeDatabase(): Promise<void> {
  const conditions = "--book book.pdn --max-moves 20 --concurrency 1 --seed 1";
  write(join(folder, "params.toml"), PARAMS);
  write(join(folder, "club.pdn"), ARCHIVE);
  damarena(`match classic sample --pairs 2 --nodes 500 --name match --note kept ${conditions}`);
  const tuning = "--params params.toml --pairs 12 --step-pairs 2 --out tuned --name spsa";
  await interrupt(`tune spsa classic ${tuning} --nodes 10000 ${conditions}`, 2);
  damarena("import club.pdn --name club");
  // The run keeps the full path of its result, which means nothing on another machine.
  openSqlite(join(folder, DATABASE))
    .exec("UPDATE runs SET settings = json_set(settings, '$.spsa.out', 'tuned.toml') WHERE id = 2")
    .close();
  damarena("db compact");
  keepPacked(DATABASE);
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
    match: { score: { wins, draws, losses }, extended: gamesOf(1) },
    spsa: { finished: gamesOf(2) },
    problems,
  };
  write(join(TARGET, "expected.json"), `${JSON.stringify(expected, null, 2)}\n`);
  write(join(TARGET, "expected.pdn"), exported);
}

rmSync(TARGET, { recursive: true, force: true });
makeEngines();
makeCollections();
await makeDatabase();
noteExpectations();
console.log(`Wrote ${TARGET}`);
