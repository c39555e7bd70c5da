// A database of work that spans several runs or rounds: a lab, stages, reviews, training and Swiss
// events, each both finished and unfinished.

import { strict as assert } from "node:assert";
import { once } from "node:events";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { contentHash } from "../../src/system/content-hash.js";
import {
  damarena,
  DATABASE,
  env,
  folder,
  gamesOf,
  interrupt,
  keep,
  keepDatabase,
  query,
  start,
  TARGET,
  write,
} from "./release.js";

const CONDITIONS = "--book book.pdn --max-moves 80 --concurrency 1 --seed 1";
const FIELD = "plain plain:name=b,depth=1 plain:name=c,depth=2 material random";
const SWISS = `tournament ${FIELD} --format swiss --rounds 3 --pairs 2 ${CONDITIONS}`;
/** It is interrupted before its test, which would store the whole of the default book. */
const TRAINING =
  "tune rounds plain --name trained --rounds 1 --pairs 104 --elo-pairs 2 --sprt 0,100 " +
  `--alpha 0.3 --beta 0.3 --nodes 500 --epochs 5 --rate 0.01 ${CONDITIONS}`;

const LAB_TUNING = `name = "tuning"
kind = "spsa"
engines = ["frozen-classic"]
book = "small"
nodes = 200
pairs = 8
step-pairs = 2
max-moves = 20
seed = 1

[params.centre]
start = 0
min = -40
max = 40
`;

function stagesFile(name: string, book: string, ...nodes: number[]): string {
  const stages = nodes.map((count) => `\n[[stage]]\nnodes = ${count}\npairs = 6\n`);
  const file = `${name}.toml`;
  write(
    file,
    `name = "${name}"\nengines = ["frozen-classic", "frozen-material"]\n` +
      `book = "${book}"\nmax-moves = 20\nseed = 1\n${stages.join("")}`,
  );
  return file;
}

async function makeLab(): Promise<string> {
  cpSync(join(folder, "book.pdn"), join(folder, "openings/small.pdn"));
  const { token } = JSON.parse(damarena("lab token anna --json"));
  env["DAMARENA_TOKEN"] = token;
  const lab = start("lab serve --port 0 --concurrency 1");
  const [address] = /http:\S+\d/.exec(String(await once(lab.stdout, "data"))) ?? [];
  damarena(`lab submit ${stagesFile("ended", "small", 100, 200)} --to ${address} --wait`);

  const files = [stagesFile("begun", "small", 20_000, 100), stagesFile("waiting", "small", 100)];
  write("tuning.toml", LAB_TUNING);
  // Requests are quicker than commands, so the first test is still being played after the last.
  for (const [place, name] of [...files, "tuning.toml"].entries()) {
    const file = readFileSync(join(folder, name), "utf8");
    const answer = await fetch(`${address}/api/lab/tests`, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify({ file, priority: 5 - place }),
    });
    assert(answer.ok, await answer.text());
  }
  await interrupt(lab, "begun-2-stage1", 2);
  return token;
}

function eventOf(run: string): object {
  const { standings, rounds } = JSON.parse(damarena(`report ${run} --json`));
  return { standings, rounds };
}

/** Each run's status, with the number and the hash of its counted games. */
function runs(): object {
  const rows = query<{ name: string; status: string }>(
    "SELECT name, status FROM runs WHERE name IS NOT NULL",
  );
  return Object.fromEntries(
    rows.map(({ name, status }) => {
      const games = gamesOf(name);
      const hash = contentHash(Buffer.from(JSON.stringify(games))).slice(0, 16);
      return [name, { status, games: games.length, hash }];
    }),
  );
}

export async function makeJobs(): Promise<void> {
  rmSync(join(folder, DATABASE));
  write("engines/plain.toml", '[options]\nevaluation = "classic"\n');
  // A test that has not begun stores no kernel, so only frozen engines play it as the release does.
  for (const evaluation of ["classic", "material"]) {
    const file = `engines/frozen-${evaluation}.toml`;
    write(file, `kernel = "frozen/kernel.wasm"\n\n[options]\nevaluation = "${evaluation}"\n`);
    keep(file);
  }

  damarena(`${SWISS} --nodes 200 --name swiss-ended`);
  damarena("review swiss-ended --pairing 0 --judge frozen --depth 3 --concurrency 1");
  await interrupt(start(`${SWISS} --nodes 5000 --name swiss-begun`), "swiss-begun", 10);
  const playStages = (file: string): string => `match --config ${file} --concurrency 1`;
  damarena(playStages(stagesFile("stages-ended", "book.pdn", 100, 200)));
  const begun = playStages(stagesFile("stages-begun", "book.pdn", 100, 10_000, 200));
  await interrupt(start(begun), "stages-begun-stage2", 2);
  await interrupt(start(TRAINING), "trained-1-games");
  const token = await makeLab();

  keepDatabase("jobs/damarena.sqlite");
  keep("engines/plain.toml");
  const stored = { runs: runs(), swiss: eventOf("swiss-ended") };
  write(join(TARGET, "jobs/reviewed.pdn"), damarena("export swiss-ended --pairing 0"));

  for (const command of ["resume swiss-begun", "resume stages-begun-stage2", TRAINING])
    damarena(command);
  damarena("lab serve --port 0 --concurrency 1 --until-idle");
  const resumed = {
    runs: runs(),
    swiss: eventOf("swiss-begun"),
    tests: query(
      `SELECT submissions.name, ifnull(verdict, state) AS state
       FROM submissions JOIN jobs ON jobs.id = job ORDER BY test`,
    ),
    trained: parse(readFileSync(join(folder, "engines/trained-1.toml"), "utf8"))["options"],
  };
  const expected = { token, training: TRAINING, stored, resumed };
  write(join(TARGET, "jobs/expected.json"), `${JSON.stringify(expected, null, 2)}\n`);
}
