// A changed snapshot is a change that scripts see. `npx vitest run test/surface -u` accepts one.

import { expect, test } from "vitest";
import { commandsIn } from "../support/command-list.js";
import { defineFromGit, gitHub, serveLab, tokenIn } from "../support/lab.js";
import { redisServer } from "../support/redis.js";
import { skipOnWindows } from "../support/system.js";
import { until, workspace } from "../support/workspace.js";

const QUICK = "--book ballot --seed 1 --concurrency 1";
const PLAY = `--nodes 30 --pairs 2 ${QUICK}`;

/** Any fit improves on it, so there is always a result to verify. */
const SPOILED = "classic:edge=100,centre=-100";
const FIT = `--epochs 2 --rate 0.003 --sprt 0,100 --nodes 30 ${QUICK}`;

/** Each command's arguments. It may use what earlier ones made. */
const CALLS = {
  match: `classic random --sprt 0,5 --resign --draw ${PLAY}`,
  stats: "--penta 5,162,1043,195,4 --sprt 0,5",
  "engine list": "",
  "engine check": "random",
  "book build": "--engine classic --positions 2 --nodes 100 --concurrency 1 --out own.pdn",
  "book generate": "--kind balanced --size 2 --nodes 100 --seed 1 --concurrency 1 --out book.pdn",
  analyse: "--depth 2",
  solve: "--fen W:W28:B23 --tablebase 2",
  "tablebase build": "--pieces 2",
  "tablebase probe": "--fen W:W28:B23",
  problems: "",
  "problems play": "c1",
  "problems test": "random --file problem.pdn --nodes 10",
  "problems generate": "--combinations 0 --endgames 1 --seed 1",
  perft: "--depth 2 --divide",
  bench: "material --nodes 100",
  completion: "bash",
  gauntlet: `classic random material --sprt 0,5 --screen ${PLAY}`,
  tournament: `classic random --format knockout ${PLAY}`,
  selfplay: `classic --games 240 --nodes 30 --name games ${QUICK}`,
  resume: "1 --pairs 3",
  import: "games.pdn --name club",
  "engine freeze": "classic base",
  "tune spsa": `classic --params params.toml --out nudged --verify ${PLAY}`,
  "tune rounds": `${SPOILED} --rounds 1 --games 240 ${FIT}`,
  runs: "",
  report: "1 --history",
  explain: "2 --out turns.pdn",
  ratings: "1",
  games: "1",
  explore: "",
  review: "1 --judge classic --depth 2",
  rerun: "1/0/0",
  export: "1",
  publish: "1",
  "book info": "ballot --runs 1 --engine random",
  "tune texel": `${SPOILED} --runs games --out fitted --verify ${FIT}`,
  "tune positions": "--runs games --out positions.txt",
  "db backup": "copy.sqlite",
  "runs rename": "1 first",
  "runs annotate": "1 kept",
  "runs delete": "club",
  "db merge": "copy.sqlite",
  "db compact": "",
  rate: "random --margin 200 --seed 1 --concurrency 1",
  "lab token": "ci",
  "lab tokens": "",
  "lab revoke": "ci",
};

/** These ask a lab, in which a test of a commit is waiting. */
const LAB_CALLS = {
  "lab submit": "test.toml",
  "lab pause": "1",
  "lab priority": "1 2",
  "lab resume": "1",
  "lab list": "",
  "lab show": "1",
  "lab cancel": "1",
};

/** These run until they are stopped. `engine serve` speaks its protocol, and prints no document. */
const SERVERS = ["serve", "lab serve", "worker", "engine serve"];

/** Their keys are data, such as the names of an engine's options. */
const TABLES = new Set(["endings", "forfeits", "options"]);

/** The fields of each object in `value`, by its path. Reports are gathered in `reports`. */
function gather(value, path, fields, reports) {
  if (Array.isArray(value)) {
    for (const item of value) gather(item, `${path}[]`, fields, reports);
    return;
  }
  if (typeof value !== "object" || value === null) return;
  const add = (keys) => fields.set(path, new Set([...(fields.get(path) ?? []), ...keys]));
  if (TABLES.has(path.split(".").at(-1))) return add(["(any name)"]);
  add(Object.keys(value));
  const isReport = "pairings" in value && "status" in value;
  const [base, into] = isReport ? ["", reports] : [path, fields];
  for (const [key, inner] of Object.entries(value)) gather(inner, `${base}.${key}`, into, reports);
}

function sectionOf(heading, fields: Map<string, Set<string>>) {
  const lines = [...fields].map(
    ([path, keys]) => `  ${path || "."}: ${[...keys].toSorted().join(" ")}`,
  );
  return [heading, ...lines.toSorted()].join("\n");
}

function listingOf(documents: Record<string, unknown>) {
  const reports = new Map();
  const sections = Object.keys(documents)
    .toSorted()
    .map((command) => {
      const fields = new Map();
      gather(documents[command], "", fields, reports);
      return sectionOf(command, fields);
    });
  if (reports.size > 0) sections.push(sectionOf("within any report of a run", reports));
  return `${sections.join("\n\n")}\n`;
}

test("every command has its fields listed", () => {
  expect([...Object.keys({ ...CALLS, ...LAB_CALLS }), "bisect", ...SERVERS].toSorted()).toEqual(
    commandsIn()
      .map(([words]) => words)
      .toSorted(),
  );
});

test("the commands print the JSON fields that they did", async () => {
  const space = workspace();
  space.write("games.pdn", "1. 32-28 19-23 2-0\n\n1. 32-23 *\n");
  space.write("problem.pdn", '[FEN "W:W28:B23"]\n1. 28x19 *\n');
  space.write("params.toml", "[params.centre]\nstart = 0\nmin = -40\nmax = 40\n");

  const documents = {};
  for (const [command, words] of Object.entries(CALLS)) {
    const { stdout, stderr } = await space.run(`${command} ${words} --json`);
    expect(stdout, `${command}: ${stderr}`).not.toBe("");
    documents[command] = JSON.parse(stdout);
  }

  const { output } = space.start("serve --port 0 --json");
  await until(() => output.stdout.endsWith("\n"));
  const listing = listingOf({ ...documents, serve: JSON.parse(output.stdout) });
  await expect(listing).toMatchFileSnapshot("json.txt");
});

test("a worker, and a run that it played, print the JSON fields that they did", async (context) => {
  skipOnWindows(context, "signals");
  const { url } = await redisServer(context);
  const space = workspace();
  const { child, done } = space.start(
    `worker --queue ${url} --concurrency 1 --time-factor 1 --json`,
  );
  const { workers } = await space.json(
    `match random random:name=other --pairs 1 --book ballot --queue ${url}`,
  );
  child.kill("SIGINT");
  const worker = JSON.parse((await done).stdout);
  await expect(listingOf({ match: { workers }, worker })).toMatchFileSnapshot("json-queue.txt");
});

test("rounds, stages, a lab and a bisection print the JSON fields that they did", async () => {
  const space = workspace();
  const env = { DAMARENA_CACHE: space.path("cache") };
  const json = async (words) => JSON.parse((await space.run(`${words} --json`, { env })).stdout);
  const hub = gitHub(space);
  const [good] = ["classic", "broken", "random"].map((source) => hub.push("main", source, source));
  defineFromGit(space, hub.url);
  space.write("test.toml", 'engines = ["mine", "random"]\nsprt = "0,0.1"\nnodes = 9\n');
  space.write("stages.toml", "[[stage]]\n[[stage]]\n");

  const { stages } = await json(`match classic random --config stages.toml ${PLAY}`);
  const { rounds } = await json(`tournament classic random --single ${QUICK}`);
  const documents = {
    tournament: { rounds },
    match: { stages },
    bisect: await json(`bisect mine --good ${good} --loss 100 --depth 1 ${QUICK}`),
  };
  const lab = await serveLab(space, await tokenIn(space, "ci"), "--port 0 --concurrency 1", env);
  for (const [command, words] of Object.entries(LAB_CALLS)) {
    const { stdout } = await lab.command(`${command.slice("lab ".length)} ${words} --json`);
    documents[command] = JSON.parse(stdout);
    await until(async () => (await lab.games(1)) > 0);
  }
  documents["GET /api/lab/queue"] = (await lab.call("lab/queue")).json;
  documents["GET /api/lab/catalogue"] = (await lab.call("lab/catalogue")).json;
  await expect(listingOf(documents)).toMatchFileSnapshot("json-lab.txt");
});
