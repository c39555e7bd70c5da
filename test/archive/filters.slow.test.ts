import { expect, test } from "vitest";
import { findGames, readGames } from "../../src/index.js";
import { scanText } from "../../src/notation/pdn-stream.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";
import { clubSpace, TRANSPOSED } from "./club.js";

const CASES: [object, number[]][] = [
  [{ engine: "Anna", outcome: "won" }, [0, 3]],
  [{ engine: "Anna", outcome: ["lost", "drawn"] }, [1, 2, 5]],
  [{ engine: "Anna", colour: "black" }, [1, 3]],
  [{ engine: "Anna", opponent: "René", outcome: "lost", colour: "white" }, [5]],
  [{ engine: ["Anna", "René"], opponent: "=Cas, jr" }, [2, 3, 4]],
  [{ engine: ["Anna", "René"], outcome: "won", colour: "black" }, [3, 5]],
  [{ search: "RENE cas" }, [4]],
  [{ search: "%" }, []],
  [{ opening: "32-28" }, [0, 2, 3]],
  [{ opening: "1.32-28 20-25 2.31-26" }, [0, 2]],
  [{ opening: "32-28, 19-23, 28-19" }, [3]],
  [{ opening: '[FEN "W:W32,K46:B1,K5"] 32-28 *' }, [5]],
  [{ opening: '[FEN "W:W31-50:B1-20"] 31-27' }, [4]],
  [{ fen: TRANSPOSED }, [0, 1, 2]],
  [{ fen: TRANSPOSED.replace("B:", "W:") }, []],
  [{ fen: TRANSPOSED, opening: "31-26" }, [1]],
  [{ fen: "W:W31-50:B1-20" }, [0, 1, 2, 3, 4]],
  [{ fen: "B:W28,K46:B1,K5" }, [5]],
  [{ fen: "B:W28,46:B1,K5" }, []],
  [{ minPlies: 4, maxPlies: 4 }, [0, 3]],
  [{ maxPlies: 1 }, [4, 5]],
];

test("a filter takes the same games in a list, an export and the library", async () => {
  const space = await clubSpace();
  for (const [filter, numbers] of CASES) {
    const flags = Object.entries(filter).flatMap(([key, values]) =>
      [values].flat().flatMap((value) => [`--${key.replace("Plies", "-plies")}`, String(value)]),
    );
    const listed = await space.json(["games", ...flags]);
    const read = [];
    for await (const { number } of readGames({ db: space.db, ...filter })) read.push(number);
    const exported = scanText(await space.succeed(["export", ...flags]));
    expect(
      [listed.games.map(({ number }) => number), listed.count, read, exported.length],
      flags.join(" "),
    ).toEqual([numbers, numbers.length, numbers, numbers.length]);
  }
});

test("a mistaken filter is refused with its cause", async () => {
  const space = await clubSpace();
  for (const [flags, cause] of [
    ["--outcome won", "name that player with --engine"],
    ["--engine Anna --opponent Rene", 'did you mean "René"'],
    ["--engine Anna --outcome win", "--outcome"],
    ["--opening 32-23", "32-23 is not legal"],
    ["--opening 32-28,1923", '"1923" is not a move'],
    ["--opening *", "not a line of moves"],
    ["--fen W:W51:B1", "square 51"],
    ["--min-plies 9 --max-plies 8", "is more than --max-plies"],
  ])
    expect(await space.refusal(`games ${flags}`)).toContain(cause);
});

test("a list is cut by its limit, and its count is not", async () => {
  const space = workspace();
  const executor = stagedExecutor(4, (game) => played(game, { winner: 0 }));
  await stagedRun(space.db, { kind: "gauntlet", engines: 3, pairs: 15 }, executor);
  await stagedRun(space.db, { pairs: 1 }, executor);
  const places = async (options) => {
    const { count, games } = await findGames({ db: space.db, ...options });
    return [count, games.map(({ run, pairing, number }) => [run, pairing, number].join("."))];
  };
  expect(await places({ runs: [1], pairing: 1, limit: 2 })).toEqual([30, ["1.1.0", "1.1.1"]]);
  expect(await places({ runs: [2, 1], limit: 3 })).toEqual([62, ["2.0.0", "2.0.1", "1.0.0"]]);
  expect(await places({ allRuns: true, limit: 0 })).toEqual([62, []]);
  expect(await space.succeed("games 1")).toContain("60 games, of which 50 shown");
  expect((await space.json("games 1")).games).toHaveLength(60);
});

test("CSV keeps a name as text, and has a header even with no game", async () => {
  const space = await clubSpace();
  const header = "run,pairing,number,white,black,result,plies,termination,reason,date,counted\n";
  expect(await space.succeed("games --result * --format csv")).toBe(
    `${header}1,0,4,"'=Cas, jr",René,*,1,,,,true\n`,
  );
  expect(await space.succeed("games --min-plies 99 --format csv")).toBe(header);
});

test("an export sets Event and Site, in played and imported games", async () => {
  const space = workspace();
  await stagedRun(
    space.db,
    { pairs: 1 },
    stagedExecutor(1, (game) => played(game)),
  );
  space.write("a.pdn", '[White "A"]\n[site "Old"]\n[Event "Old"]\n1. 32-28 *\n');
  await space.succeed("import a.pdn");
  const heads = async (...flags) =>
    scanText(await space.succeed(["export", "--all-runs", ...flags])).map(({ tags }) =>
      tags.filter(([name]) => /^(event|site)$/i.test(name)).join(),
    );
  const both = 'Event,The "Open" 2031,Site,Delft';
  expect(await heads("--event", 'The "Open"\n2031', "--site", "Delft")).toEqual([both, both, both]);
  expect((await heads("--site", "Delft")).slice(1)).toEqual([
    "Event,damarena match 1,Site,Delft",
    "Event,Old,Site,Delft",
  ]);
});

test("pairs are found by both their results, in either order, and games by their reason", async () => {
  const space = await clubSpace();
  expect((await space.json("games --engine Anna --pair-outcome won-lost")).count).toBe(0);
  // The seat that wins each game: both won, a win and a draw twice, a win each, two draws.
  const winners = [0, 0, 0, null, null, 0, 1, 0, null, null];
  const executor = stagedExecutor(1, (game) => played(game, { winner: winners[game.number] }));
  await stagedRun(space.db, { pairs: 5 }, executor);
  const numbers = async (filter) =>
    (await findGames({ db: space.db, ...filter })).games.map(({ number }) => number);
  for (const [filter, expected] of [
    [{ engine: "A", pairOutcome: "won-won" }, [0, 1]],
    [{ engine: "B", pairOutcome: "won-won" }, []],
    [{ engine: "B", pairOutcome: "lost-lost" }, [0, 1]],
    [{ engine: "A", pairOutcome: "won-drawn" }, [2, 3, 4, 5]],
    [{ engine: "B", pairOutcome: "drawn-lost", outcome: "lost" }, [2, 5]],
    [{ engine: "A", pairOutcome: "won-lost" }, [6, 7]],
    [{ engine: "A", pairOutcome: "drawn-drawn" }, [8, 9]],
    [{ reason: ["repetition", "crash"] }, [3, 4, 8, 9]],
  ])
    expect(await numbers(filter), JSON.stringify(filter)).toEqual(expected);
});
