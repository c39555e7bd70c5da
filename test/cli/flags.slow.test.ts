// Commands run in this process, on real files. A flag has an effect if it changes the command's
// answer or a file. The settings of a run have their own tests, in test/settings.

import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { parseCommandLine } from "../../src/cli/command-line.js";
import { flagName } from "../../src/input/flag.js";
import { ALL_SETTINGS } from "../../src/run/run-settings.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { FIT_SETTINGS } from "../../src/tuning/texel.js";
import { commandsIn } from "../support/command-list.js";
import { runInProcess } from "../support/in-process.js";
import { redisServer } from "../support/redis.js";
import { MAIN, ROOT, until, workspace } from "../support/workspace.js";
import { BASES, EFFECTS, ONLY_SPEED, REFUSED, TESTED_IN, WARNED } from "./flag-cases.js";

const root = fs.mkdtempSync(join(tmpdir(), "damarena-"));
const [stock, folder] = [join(root, "stock"), join(root, "work")];

beforeAll(async () => {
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
    runInProcess(MAIN, line.split(" "), stock).then(({ status, stderr }) =>
      expect(status, stderr).toBe(0),
    );
  const quick = "--book ballot --seed 1 --concurrency 1 --pairs 3";
  await run(`match material random --nodes 50 ${quick}`);
  await run(`match classic random --nodes 60 --sprt 0,1 ${quick}`);
  await run("problems --grade hard --out problems-of-mine.pdn");
  const db = openSqlite(join(stock, "results/damarena.sqlite"));
  db.exec(`UPDATE runs SET status = 'interrupted' WHERE id = 2;
    UPDATE games SET standing = 'surplus' WHERE run = 1 AND number = 5`);
  db.close();
  for (const name of ["other.db", "third.db", "reviewed.db"])
    fs.copyFileSync(join(stock, "results/damarena.sqlite"), join(stock, name));
  await run(`selfplay classic --nodes 30 ${quick} --pairs 110 --db selfplay.db`);
  await run(`selfplay material --nodes 30 ${quick} --pairs 10 --db selfplay.db`);
  await run("lab token old --db tokens.db");
  await run("review 1 --judge material --depth 1 --db reviewed.db");
  await run(`match classic random --nodes 60 --variant killer ${quick} --db other.db`);
  await run(`match material random --nodes 70 ${quick} --db other.db`);
});

afterAll(() => fs.rmSync(root, { recursive: true, force: true }));

const VARYING = new Set([
  "seconds",
  "uid",
  "started",
  "db",
  "token",
  "nodesPerSecond",
  "positionsPerSecond",
  "meanMoveMs",
  "longestMoveMs",
]);

/** What is new in the folder. A database is described by what it says of its runs. */
function changes() {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).toSorted();
  return names.flatMap((name) => {
    // The index of positions is no answer, and would make any --fen seem to have an effect.
    const file = join(folder, name);
    if (!fs.statSync(file).isFile() || name.endsWith(".index")) return [];
    const [bytes, before] = [fs.readFileSync(file), join(stock, name)];
    if (fs.existsSync(before) && bytes.equals(fs.readFileSync(before))) return [];
    // A page says when it was written.
    if (name.endsWith("index.html")) return [[name]];
    if (!/\.(db|sqlite)$/.test(name)) return [[name, bytes.toString()]];
    const db = openSqlite(file);
    const rows = ["name, note FROM runs", "name FROM players", "DISTINCT variant FROM games"].map(
      (query) => db.prepare(`SELECT ${query}`).all(),
    );
    db.close();
    return [[name, rows]];
  });
}

/** Texts have times in them, so the JSON is compared, unless the flag is about the text. */
async function tried(line, asText = false) {
  fs.rmSync(folder, { recursive: true, force: true });
  fs.cpSync(stock, folder, { recursive: true });
  const words = [...line.split(" ").filter(Boolean), ...(asText ? [] : ["--json"])];
  const { status, stdout, stderr } = await runInProcess(MAIN, words, folder);
  const data = asText || stdout === "" ? stdout : JSON.parse(stdout);
  const outcome = JSON.stringify([status, data, changes()], (key, value) =>
    VARYING.has(key) && (key !== "db" || typeof value !== "string") ? undefined : value,
  );
  return { outcome, refusal: status === 2 ? stderr : undefined, said: stderr, data };
}

const commands = await Promise.all(
  commandsIn().map(async ([words, load]) => [words, await load()] as const),
);
const flagsOf = (command) => Object.entries(Object.assign({}, ...Object.values(command.flags)));

const PLAYS = /^(match|gauntlet|tournament|selfplay|resume|rate|bisect|tune (texel|spsa|rounds))$/;

function isTestedElsewhere(words, key, flag) {
  if (PLAYS.test(words) && flag === ALL_SETTINGS[key]) return true;
  // These become keys of the submitted file, which lab/submit.slow.test.ts tries.
  if (words === "lab submit" && flag === ALL_SETTINGS[key]) return true;
  // These are tried with `tune texel`.
  if (words === "tune rounds" && flag === FIT_SETTINGS[key]) return true;
  if (ONLY_SPEED.includes(`${words} ${key}`)) return true;
  const files = TESTED_IN[`${words} ${key}`] ?? TESTED_IN[words];
  if (files === undefined) return false;
  const text = files.map((file) => fs.readFileSync(join(ROOT, "test", file), "utf8")).join();
  expect
    .soft(text.includes(`--${flagName(key)}`), `${files} tries ${words} --${flagName(key)}`)
    .toBe(true);
  return true;
}

const requiredOperands = ({ operands }) =>
  operands.split(" ").filter((word) => /^[A-Z]/.test(word));

test.for(commands.filter(([, command]) => flagsOf(command).length > 0))(
  "each flag of %s has an effect, or is said to have none",
  async ([words, command]) => {
    const before = new Map();
    for (const [key, flag] of flagsOf(command)) {
      if (isTestedElsewhere(words, key, flag)) continue;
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
      const asText = key === "format" && words !== "tune positions";
      const known = `${plain} ${asText}`;
      if (!before.has(known))
        before.set(known, [await tried(plain, asText), await tried(plain, asText)]);
      const [first, second] = before.get(known);
      // Or any flag would seem to have an effect.
      expect.soft(second.outcome, plain).toBe(first.outcome);
      const line = `${words} ${alone} ${beside} --${flagName(key)} ${value}`;
      const { outcome, refusal, said } = await tried(line, asText);
      expect.soft(refusal ?? "accepted", line).toMatch(refused ?? /^accepted$/);
      const named = said.includes(`--${flagName(key)} has no effect`);
      expect.soft(named || outcome !== first.outcome, line).toBe(true);
    }
  },
);

const pairs = (table) => table.flatMap(([line, flags]) => flags.map((flag) => [line, flag]));

/** A real queue stands in for `QUEUE`. */
async function withQueue(line, context) {
  return line.includes("QUEUE") ? line.replace("QUEUE", (await redisServer(context)).url) : line;
}

test.for(pairs(REFUSED))("%s refuses %s", async ([line, flag], context) => {
  const [firstWord] = /[a-z]+/.exec(flag);
  const { refusal } = await tried(await withQueue(`${line} ${flag}`, context));
  expect(refusal?.toLowerCase()).toContain(firstWord);
});

/** Starts a command, and returns its standard error once it has ended or has said all that is awaited. */
async function saidBy(line, awaited) {
  const space = workspace();
  fs.cpSync(stock, space.folder, { recursive: true });
  const { output, done } = space.start(line);
  let ended = false;
  void done.then(() => (ended = true));
  await until(() => ended || awaited.every((words) => output.stderr.includes(words)));
  return output.stderr;
}

test.for(WARNED)("%s warns of %s", async ([line, flags], context) => {
  const warnings = flags.map((flag) => `${flag.split(" ")[0]} has no effect`);
  const said = await saidBy(await withQueue([line, flags].flat().join(" "), context), warnings);
  for (const warning of warnings) expect(said).toContain(warning);
});

test("a run file's keys are checked like flags", async () => {
  const { said } = await tried(
    "match classic material --book ballot --pairs 1 --nodes 9 --config idle.toml",
  );
  expect(said).toContain("--time-margin has no effect");
});

const GAME_FLAGS = `--depth 1 --nodes 40 --time-margin 0.5 --hang-timeout 7 --resign moves=2 --draw moves=2 --max-moves 30 --tablebase 2 --book balanced --order sequential --seed 7`;
const SESSION_FLAGS = "--concurrency 1 --startup-timeout 7 --max-fault-rate 7";
const SESSION = { concurrency: 1, concurrencyGiven: true, startupMs: 7000, maxFaultRate: 7 };

function storedSettings(file) {
  const db = openSqlite(join(folder, file));
  const rows = db.prepare("SELECT settings FROM runs ORDER BY id").all();
  db.close();
  return rows.map(({ settings }) => JSON.parse(settings));
}

test.for([
  "gauntlet classic material --pairs 1",
  "tournament classic material --pairs 1",
  "selfplay classic --pairs 1",
  "tune spsa classic --params params.toml --pairs 2",
  "tune texel pattern --runs 1 --epochs 2 --verify --pairs 1",
])("%s plays by the settings that it is given", async (line) => {
  const { said } = await tried(`${line} ${GAME_FLAGS} ${SESSION_FLAGS} --db selfplay.db`);
  expect(storedSettings("selfplay.db").at(-1), said).toMatchObject({
    limit: { depth: 1, nodes: 40 },
    timeMarginMs: 500,
    hangMs: 7000,
    adjudication: { resign: { moves: 2 }, draw: { moves: 2 }, maxMoves: 30, tablebase: 2 },
    book: { name: expect.stringContaining("balanced"), order: "sequential" },
    seed: 7,
    ...SESSION,
  });
});

test.for(["tune spsa classic --params params.toml", "tune texel pattern --runs 1 --epochs 2"])(
  "%s verifies by its --sprt, and --exit-verdict gives the result",
  async (line) => {
    const flags = "--verify --sprt 1,7 --alpha 0.4 --beta 0.4 --exit-verdict";
    const { outcome, said } = await tried(
      `${line} ${flags} --nodes 20 --pairs 2 --concurrency 1 --db selfplay.db`,
    );
    expect(storedSettings("selfplay.db").at(-1).sprt, said).toMatchObject({
      elo0: 1,
      elo1: 7,
      alpha: 0.4,
    });
    const [status, { verification }] = JSON.parse(outcome);
    expect(status).toBe({ passed: 0, failed: 3 }[verification.match.outcome] ?? 4);
  },
);

test("resume changes the settings of a session", async () => {
  await tried(`resume 1 --games 8 ${SESSION_FLAGS}`);
  expect(storedSettings("results/damarena.sqlite")[0]).toMatchObject({ pairs: 4, ...SESSION });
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
    const games = async (flags) => (await tried(`export --all-runs --out a ${flags}`)).data.games;
    expect(await games("--engine material")).toBe(5);
    expect(await games("--engine material --engine classic")).toBe(11);
    expect(await games("--result 2-0 --result 1-1 --result 0-2")).toBe(11);
    const { data } = await tried("problems --grade easy --grade hard");
    expect(new Set(data.problems.map(({ grade }) => grade))).toEqual(new Set(["easy", "hard"]));
  });
});

test("- is standard output or is refused, for every flag and operand that names a file", async () => {
  for (const [words, command] of commands) {
    const operands = requiredOperands(command);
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
  // `FILE|-` says that the command reads standard input.
  for (const [words] of commands.filter(([, { operands }]) => /FILE(?!\|-)/.test(operands)))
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
    expect(found.data.games).toBe(6);
    expect(fs.readFileSync(join(folder, "a.pdn"), "utf8")).toContain(`[Date "2026.12.${day}"]`);
    expect((await exported(`--since 2026-12-${day + 1}`)).data.games).toBe(0);
    expect((await exported(`--until 2026-12-${day - 1}`)).data.games).toBe(0);
  }
  vi.unstubAllEnvs();
});

test("problems play and problems test choose problems as the list does", async () => {
  const flags = "--file problems-of-mine.pdn --kind endgame --grade hard --encoding latin1";
  const ids = (await tried(`problems ${flags}`)).data.problems.map(({ id }) => id);
  expect(ids).toContain((await tried(`problems play ${flags}`)).data.id);
  const { results } = (await tried(`problems test classic --nodes 9 ${flags}`)).data;
  expect(results.map(({ id }) => id)).toEqual(ids);
  for (const command of ["play", "test"])
    expect((await tried(`problems ${command} ${flags} --encoding nonsense`)).refusal).toContain(
      "--encoding",
    );
});

test("problems play says so when its input ends", async () => {
  const { child, done } = workspace().start("problems play c1");
  child.stdin.end();
  expect((await done).stdout).toContain("The input has ended, and c1 is not solved.");
});
