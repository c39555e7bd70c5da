// Commands run in this process. Slow work is replaced by a stand-in that notes what it was asked
// for, so a flag has an effect if it changes that, the answer, or a file.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { parseCommandLine } from "../../src/cli/command-line.js";
import { flagName } from "../../src/cli/command.js";
import { saveEngine } from "../../src/engines/definitions/save.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { InputError } from "../../src/system/errors.js";
import { commandsIn } from "../support/command-list.js";
import { MAIN, workspace } from "../support/workspace.js";
import { BASES, EFFECTS, REFUSED, WARNED } from "./flag-cases.js";

const { asked, Stop, stopAt, replacing } = vi.hoisted(() => {
  const calls = [];
  class Reached extends Error {}
  return {
    asked: calls,
    Stop: Reached,
    stopAt: async (...args) => {
      calls.push(args);
      throw new Reached();
    },
    replacing: (exports) => async (original) => ({ ...(await original()), ...exports }),
  };
});

vi.mock("../../src/cli/interrupt.js", () => ({ interruption: () => new AbortController().signal }));
vi.mock("../../src/run/session.js", () => ({
  playSession: (store, { run, players }) => stopAt(store.file, run, players),
}));
vi.mock("../../src/cluster/connect.js", () => ({ connectToQueue: async (url) => asked.push(url) }));
vi.mock("../../src/cluster/worker.js", () => ({ work: stopAt }));
vi.mock("../../src/web/server.js", () => ({
  openSite: async (options) => {
    if (options.lab === undefined) return stopAt(options);
    asked.push(options);
    return { url: "", close() {} };
  },
}));
vi.mock("../../src/web/lab/routes.js", () => ({ labRoutes: (_lab, access) => access }));
vi.mock("../../src/lab/lab.js", () => ({
  withLab: (options, use) => {
    asked.push(options);
    return use({ store: { sql: () => ({ all: () => [] }) }, scheduler: { run: stopAt } });
  },
}));
vi.mock("../../src/lab/remote.js", (original) =>
  replacing({
    RemoteLab: class {
      constructor(public origin) {}
      async ask(path, body) {
        asked.push(this.origin, path, body);
        if (path !== "tests") throw new Stop();
        return { test: 1, name: "", commits: [] };
      }
    },
  })(original),
);
vi.mock("../../src/cli/lab/wait.js", () => ({ waitFor: stopAt }));
vi.mock("../../src/analysis/bisect.js", (original) => replacing({ bisect: stopAt })(original));
vi.mock("../../src/store/lab/tokens.js", (original) =>
  replacing({
    issueToken: ({ file }) => file,
    revokeToken: ({ file }) => asked.push(file),
  })(original),
);
vi.mock("../../src/jobs/kinds/rounds.js", async (original) => {
  const real = await original();
  return { ...real, rounds: { ...real.rounds, run: (spec) => stopAt(spec) } };
});
vi.mock("../../src/tuning/fit-features.js", () => ({ fitFeatures: stopAt }));
vi.mock("../../src/tuning/weights-option.js", (original) =>
  replacing({ checkWeightsOption: ({ option }) => stopAt(option) })(original),
);
vi.mock("../../src/analysis/books/generate.js", () => ({
  generateBook: async (recipe, judge, { size }) => {
    asked.push(recipe, { ...judge, engine: judge.engine.player }, size);
    return Object.assign(["32-28 *"], { size });
  },
}));
vi.mock("../../src/analysis/books/leads.js", () => ({
  leadsAfter: async (openings, judge) => {
    asked.push({ ...judge, engine: judge.engine.player });
    return new Map(openings.map((opening) => [opening, 0]));
  },
}));
vi.mock("../../src/analysis/engine-check.js", () => ({ checkEngine: stopAt }));
vi.mock("../../src/analysis/bench.js", () => ({ bench: stopAt }));
vi.mock("../../src/analysis/analyst.js", () => ({
  withAnalyst: (engine, startOptions, use) => (
    asked.push(engine.player, startOptions),
    use(stopAt)
  ),
}));
vi.mock("../../src/analysis/analyst-pool.js", async (original) => {
  const real = await original();
  const searchEach = (items, job) => stopAt([...items], { ...job, engine: job.engine.player });
  return { ...real, searchEach };
});
vi.mock("../../src/analysis/problems/suite.js", () => ({
  tryProblem: async (_, limit, { id }) => (asked.push(limit, id), { id, solved: false }),
}));
vi.mock("../../src/engines/serve/hub-server.js", () => ({
  HubServer: function ({ name, variant }) {
    asked.push(name, variant);
    throw new Stop();
  },
}));
vi.mock("../../src/engines/external/dxp/dxp-link.js", (original) =>
  replacing({ dial: (...args) => stopAt("dial", ...args), awaitConnection: stopAt })(original),
);
vi.mock("../../src/engines/definitions/revision.js", (original) =>
  replacing({ engineAtRevision: (spec, revision) => stopAt(spec, revision) })(original),
);
vi.mock("../../src/endgame/build.js", (original) =>
  replacing({ buildTablebase: stopAt })(original),
);
vi.mock("../../src/endgame/solver.js", () => ({
  Solver: class {
    constructor(tables, options) {
      this.setUp = [tables.pieces, options];
    }
    solve({ position }, budget) {
      asked.push(this.setUp, position, budget);
      throw new Stop();
    }
  },
}));
vi.mock("../../src/analysis/problems/generate.js", () => ({
  findCombinations: async (games, { count }) => (asked.push([...games].length, count), []),
  findEndgames: async (seed, { count }) => [
    { id: `e${seed}-${count}`, kind: "endgame", grade: "easy", fen: "W:W32:B28", line: ["32x23"] },
  ],
}));
vi.mock("../../src/analysis/problems/collection.js", (original) =>
  replacing({
    findProblem: (problems) => {
      asked.push(problems.map(({ id }) => id));
      throw new Stop();
    },
  })(original),
);
vi.mock("../../src/tuning/texel.js", (original) =>
  replacing({
    fitEngine: async (store, { player, assets }, games, request) => {
      asked.push(store.file, games, request);
      await saveEngine({ definition: player.definition, assets }, request.out, "fitted");
      return { curve: [] };
    },
  })(original),
);
vi.mock("../../src/cli/text/fit.js", () => ({ fitText: () => "" }));
vi.mock("../../src/cli/playing/verdict-status.js", async (original) => {
  const real = await original();
  const followsVerdict = (...args) => (asked.push(real.followsVerdict(...args)), asked.at(-1));
  return { ...real, followsVerdict };
});

const root = fs.mkdtempSync(join(tmpdir(), "damarena-"));
const [stock, folder, home] = [join(root, "stock"), join(root, "work"), process.cwd()];

beforeAll(() => {
  fs.mkdirSync(stock);
  const files = {
    "taken.txt": "",
    "taken.html": "",
    "features.txt": "",
    "run.toml": "max_moves = 9\n",
    "sprt.toml": 'sprt = "0,5"\n',
    "idle.toml": "time_margin = 1\n",
    "params.toml": "[params.centre]\nstart = 0\nmin = -9\nmax = 9\n",
    "params-2.toml": "[params.edge]\nstart = 0\nmin = -9\nmax = 9\n",
    "book.pdn": "1. 32-28 18-23 *\n\n1. 31-26 20-25 *\n",
    // Mac OS Roman is not recognised, and its dash is a letter in the encodings that are.
    "mac.pdn": Buffer.from('[FEN "W:W32,33:B18"] 1. 32\xd028 *\n', "latin1"),
    "games.pdn": Buffer.from('[White "Ren\xe9"]\n1. 32-28 2-0\n', "latin1"),
  };
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(join(stock, name), content);
  const run = (line) =>
    execFileSync(process.execPath, [MAIN, ...line.split(" ")], { cwd: stock, stdio: "pipe" });
  const quick = "--book ballot --seed 1 --concurrency 1 --pairs 3";
  run(`match material random --nodes 50 ${quick}`);
  run(`match classic random --nodes 60 --sprt 0,1 ${quick}`);
  run("problems --grade hard --out problems-of-mine.pdn");
  const db = openSqlite(join(stock, "results/damarena.sqlite"));
  db.exec(`UPDATE runs SET status = 'interrupted' WHERE id = 2;
    UPDATE games SET standing = 'surplus' WHERE run = 1 AND number = 5`);
  db.close();
  for (const name of ["other.db", "third.db", "reviewed.db"])
    fs.copyFileSync(join(stock, "results/damarena.sqlite"), join(stock, name));
  run("lab token old --db tokens.db");
  run("review 1 --judge material --depth 1 --db reviewed.db");
  run(`match classic random --nodes 60 --variant killer ${quick} --db other.db`);
  run(`match material random --nodes 70 ${quick} --db other.db`);
});

afterAll(() => {
  process.chdir(home);
  fs.rmSync(root, { recursive: true, force: true });
});

const VARYING = new Set(["seconds", "uid", "started", "db", "statements"]);

/** What is new in the folder. A database is described by what it says of its runs. */
function changes() {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).toSorted();
  return names.flatMap((name) => {
    // The index of positions is no answer, and would make any --fen seem to have an effect.
    if (!fs.statSync(name).isFile() || name.endsWith(".index")) return [];
    const [bytes, before] = [fs.readFileSync(name), join(stock, name)];
    if (fs.existsSync(before) && bytes.equals(fs.readFileSync(before))) return [];
    // A page says when it was written.
    if (name.endsWith("index.html")) return [[name]];
    if (!/\.(db|sqlite)$/.test(name)) return [[name, bytes.toString()]];
    const db = openSqlite(name);
    const rows = ["name, note FROM runs", "name FROM players", "DISTINCT variant FROM games"].map(
      (query) => db.prepare(`SELECT ${query}`).all(),
    );
    db.close();
    return [[name, rows]];
  });
}

async function tried(line) {
  process.chdir(root);
  fs.rmSync(folder, { recursive: true, force: true });
  fs.cpSync(stock, folder, { recursive: true });
  process.chdir(folder);
  asked.length = 0;
  let [said, answer, refusal] = [""];
  const stderr = vi.spyOn(process.stderr, "write").mockImplementation((text) => !!(said += text));
  try {
    const { command, call } = await parseCommandLine(line.split(" ").filter(Boolean));
    answer = await command.run(call);
  } catch (error) {
    if (error instanceof InputError) refusal = error.message;
    else if (!(error instanceof Stop)) throw error;
  } finally {
    stderr.mockRestore();
  }
  // Some texts give a time, which differs from call to call.
  const shown = /^(ratings|games|report .*csv)/.test(line)
    ? answer
    : { ...answer, text: undefined };
  const outcome = JSON.stringify([asked, shown, changes()], (key, value) => {
    if (typeof value === "bigint") return String(value);
    return VARYING.has(key) && (key !== "db" || typeof value !== "string") ? undefined : value;
  });
  return { outcome, refusal, said, answer };
}

const commands = await Promise.all(
  commandsIn().map(async ([words, load]) => [words, await load()] as const),
);
const flagsOf = (command) => Object.entries(Object.assign({}, ...Object.values(command.flags)));

test.for(commands.filter(([, command]) => flagsOf(command).length > 0))(
  "each flag of %s has an effect, or is said to have none",
  async ([words, command]) => {
    const before = new Map();
    for (const [key] of flagsOf(command)) {
      const given = EFFECTS[`${words} ${key}`] ?? EFFECTS[key];
      expect(given, `--${flagName(key)} needs a case in flag-cases.ts`).toBeDefined();
      const {
        value,
        refused,
        beside = "",
        base = BASES[words] ?? "",
        alone = base,
      } = typeof given === "string" ? { value: given } : given;
      const plain = `${words} ${base} ${beside}`;
      if (!before.has(plain)) before.set(plain, [await tried(plain), await tried(plain)]);
      const [first, second] = before.get(plain);
      // Or any flag would seem to have an effect.
      expect.soft(second.outcome, plain).toBe(first.outcome);
      const line = `${words} ${alone} ${beside} --${flagName(key)} ${value}`;
      const { outcome, refusal, said } = await tried(line);
      expect.soft(refusal ?? "accepted", line).toMatch(refused ?? /^accepted$/);
      const named = said.includes(`--${flagName(key)} has no effect`);
      expect.soft(named || outcome !== first.outcome, line).toBe(true);
    }
  },
);

const pairs = (table) => table.flatMap(([line, flags]) => flags.map((flag) => [line, flag]));

test.for(pairs(REFUSED))("%s refuses %s", async ([line, flag]) => {
  const [firstWord] = /[a-z]+/.exec(flag);
  expect((await tried(`${line} ${flag}`)).refusal?.toLowerCase()).toContain(firstWord);
});

test.for(pairs(WARNED))("%s warns of %s", async ([line, flag]) => {
  const { said, refusal } = await tried(`${line} ${flag}`);
  expect(refusal).toBeUndefined();
  expect(said).toContain(`${flag.split(" ")[0]} has no effect`);
});

test("a run file's keys are checked like flags", async () => {
  const { said } = await tried("match classic material --book ballot --config idle.toml");
  expect(said).toContain("--time-margin has no effect");
});

const flagsIn = async (line) => (await parseCommandLine(line.split(" "))).call.flags;

describe("a flag given twice", () => {
  test.for([
    ["match --nodes 1 --db a --nodes 2 --db b", { nodes: "2", db: "b" }],
    ["match --pin --pin --config a --config a", { pin: true, config: "a" }],
    ["match --pin --no-pin", { pin: false }],
    ["match --resign score=9,moves=2 --resign moves=5", { resign: "score=9,moves=5" }],
    ["match --draw score=9 --draw false", { draw: "false" }],
    ["tune texel --runs 1,2 --runs 3", { runs: "1,2,3" }],
  ])("%s", async ([line, flags]) => expect(await flagsIn(line)).toEqual(flags));

  test("is refused where a file would go unread", async () => {
    await expect(flagsIn("match --config a --config b")).rejects.toThrow("--config is given twice");
  });

  test("selects all that it names", async () => {
    const games = async (flags) =>
      (await tried(`export --all-runs --out a ${flags}`)).answer.data.games;
    expect(await games("--engine material")).toBe(5);
    expect(await games("--engine material --engine classic")).toBe(11);
    expect(await games("--result 2-0 --result 1-1 --result 0-2")).toBe(11);
    const { answer } = await tried("problems --grade easy --grade hard");
    expect(new Set(answer.data.problems.map(({ grade }) => grade))).toEqual(
      new Set(["easy", "hard"]),
    );
  });
});

test("- is standard output or is refused, for every flag and operand that names a file", async () => {
  for (const [words, command] of commands) {
    const operands = command.operands.split(" ").filter((word) => /^[A-Z]/.test(word));
    const line = [words, ...operands].join(" ");
    for (const [key, { value, prints }] of flagsOf(command)) {
      if (!value?.includes("FILE")) continue;
      const typed = `${line} --${flagName(key)} -`;
      const [flags, complaint] = prints
        ? [`${typed} --json`, "standard output;"]
        : [typed, "a file is needed"];
      await expect(flagsIn(flags), typed).rejects.toThrow(complaint);
    }
  }
  for (const [words] of commands.filter(([, { operands }]) => operands.includes("FILE")))
    await expect(flagsIn(`${words} -`), words).rejects.toThrow("a file is needed");
});

test.for([
  [["tune", "positions", "--out", "-"], /^([\d.]+ \d+ [WB]:\S+\n)+$/],
  [["report", "1", "--html", "-"], /^<!doctype html>/i],
])("%s prints the file alone, and makes none", async ([words, content]) => {
  const space = workspace();
  const { stdout, stderr } = await space.run([...words, "--db", join(stock, "third.db")]);
  expect(stdout).toMatch(content);
  expect(stderr).toContain("Wrote");
  expect(fs.readdirSync(space.folder)).toEqual([]);
});

test.for([
  ["export --since 2999-01-01", "no games of run 2 match"],
  ["export --all-runs --forfeits --out a.pdn", "no games of"],
  ["problems --file problems-of-mine.pdn --grade easy", "no problem is"],
  ["problems test --file problems-of-mine.pdn --grade easy", "no problem is"],
])("%s says that it found nothing", async ([line, words]) => {
  expect((await tried(line)).said).toContain(words);
});

test("a day is the one that the list of runs shows", async () => {
  const db = join(root, "days.db");
  fs.copyFileSync(join(stock, "third.db"), db);
  const connection = openSqlite(db).exec("UPDATE games SET date = '2026-12-25T10:30:00.000Z'");
  connection.close();
  const days = { "Pacific/Kiritimati": 26, UTC: 25, "Pacific/Pago_Pago": 24 };
  for (const [zone, day] of Object.entries(days)) {
    vi.stubEnv("TZ", zone);
    const exported = (flags) => tried(`export --db ../days.db --out a.pdn ${flags}`);
    const found = await exported(`--since 2026-12-${day} --until 2026-12-${day}`);
    expect(found.answer.data.games).toBe(6);
    expect(fs.readFileSync("a.pdn", "utf8")).toContain(`[Date "2026.12.${day}"]`);
    expect((await exported(`--since 2026-12-${day + 1}`)).answer.data.games).toBe(0);
    expect((await exported(`--until 2026-12-${day - 1}`)).answer.data.games).toBe(0);
  }
  vi.unstubAllEnvs();
});

test("problems play says so when its input ends", async () => {
  const { child, done } = workspace().start("problems play c1");
  child.stdin.end();
  expect((await done).stdout).toContain("The input has ended, and c1 is not solved.");
});
