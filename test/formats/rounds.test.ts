import fc from "fast-check";
import { expect, test } from "vitest";
import { bergerRound } from "../../src/formats/rounds/berger.js";
import { drawSwissRound } from "../../src/formats/rounds/swiss-draw.js";
import { placesOf, pointFigures, tieBreakCriteria } from "../../src/stats/tie-breaks.js";
import { seededRandom } from "../support/arbitrary.js";
import { checkEvent, swissEvent } from "../support/rounds.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

const written = (boards) =>
  boards.map(({ first, second }) => `${first + 1}-${second + 1}`).join(" ");

test("the rounds for six are those of the Berger table in FIDE's handbook", () => {
  expect([0, 1, 2, 3, 4, 5].map((round) => written(bergerRound(6, round)))).toEqual([
    "1-6 2-5 3-4",
    "6-4 5-3 1-2",
    "2-6 3-1 4-5",
    "6-5 1-4 2-3",
    "3-6 4-2 5-1",
    "6-1 5-2 4-3",
  ]);
});

test("from 2 to 100 engines, all meet once in a Berger cycle, with even colours", () => {
  for (let seats = 2; seats <= 100; seats++) {
    const length = seats - 1 + (seats % 2);
    const rounds = Array.from({ length }, (_, round) => bergerRound(seats, round));
    const { excess, longestRun, byes } = checkEvent(seats, rounds);
    expect({ excess, byes, runs: longestRun <= 2 }).toEqual({
      excess: 1 - (seats % 2),
      byes: seats % 2,
      runs: true,
    });
  }
});

test("a Swiss event has no rematch and no second bye, up to the last round that there can be", () => {
  const event = fc.tuple(fc.integer({ min: 2, max: 14 }), fc.nat(), fc.nat());
  fc.assert(
    fc.property(event, ([seats, fewer, seed]) => {
      const rounds = seats - 1 - (fewer % 3 === 0 ? fewer % (seats - 1) : 0);
      expect(checkEvent(seats, swissEvent(seats, rounds, seededRandom(seed))).byes).toBeLessThan(2);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("a Swiss round folds each score group, keeps colours even, and gives the bye to the last", () => {
  const first = drawSwissRound({ rounds: 3, single: true, points: Array(9).fill(0), earlier: [] });
  expect(written(first)).toBe("1-5 6-2 3-7 8-4");
  // Numbers 1 to 4 have won, and 9 has had the bye. 1 and 3 had White, and 2 and 4 Black.
  const second = drawSwissRound({
    rounds: 3,
    single: true,
    points: [2, 2, 2, 2, 0, 0, 0, 0, 2],
    earlier: [first],
  });
  expect(written(second)).toBe("4-1 2-3 5-9 7-6");
});

/** From lines such as `0 1 2`: two players, and the points of the first in their game. */
function recordsOf(players, games, byes = []) {
  const records = Array.from({ length: players }, (_, player) => ({
    meetings: [],
    byes: Number(byes.includes(player)),
  }));
  for (const [one, other, points] of games.map((game) => game.split(" ").map(Number))) {
    records[one].meetings.push({ opponent: other, points });
    records[other].meetings.push({ opponent: one, points: 2 - points });
  }
  return records;
}

function ranked(records, tieBreaks) {
  const figures = pointFigures(records);
  return placesOf(
    [...records.keys()],
    [(player) => figures[player].points, ...tieBreakCriteria(records, tieBreaks)],
  );
}

// Worked out on paper. Round 1: 0 beats 2, 1 draws 3, bye 4. Round 2: 4 beats 0, 2 beats 1, bye 3.
// Round 3: 3 draws 4, 0 draws 1, bye 2. The points are 3, 2, 4, 4 and 5.
const SWISS = recordsOf(5, ["0 2 2", "1 3 1", "4 0 2", "2 1 2", "3 4 1", "0 1 1"], [2, 3, 4]);

test("Buchholz and Sonneborn-Berger leave a bye out, but count those of opponents", () => {
  expect(pointFigures(SWISS).map(Object.values)).toEqual([
    [3, 4 + 5 + 2, 2 * 4 + 2],
    [2, 4 + 4 + 3, 4 + 3],
    [4, 3 + 2, 2 * 2],
    [4, 2 + 5, 2 + 5],
    [5, 3 + 4, 2 * 3 + 4],
  ]);
  expect(ranked(SWISS, ["buchholz"])).toEqual([[4], [3], [2], [0], [1]]);
  // 2 and 3 have not met.
  expect(ranked(SWISS, ["direct"])).toEqual([[4], [2, 3], [0], [1]]);
});

test("the order of the tie-breaks decides between those who are level", () => {
  // 0 has 6 points, 1 and 2 have 4, and 3 and 4 have 3. 1 beat 2, but 2 beat the winner.
  const games = [
    "0 1 2",
    "0 2 0",
    "0 3 2",
    "0 4 2",
    "1 2 2",
    "1 3 1",
    "1 4 1",
    "2 3 1",
    "2 4 1",
    "3 4 1",
  ];
  const records = recordsOf(5, games);
  expect(pointFigures(records).map(({ sonnebornBerger }) => sonnebornBerger)).toEqual([
    20, 14, 18, 11, 11,
  ]);
  expect(ranked(records, ["sonneborn-berger", "direct"])).toEqual([[0], [2], [1], [3, 4]]);
  expect(ranked(records, ["direct", "sonneborn-berger"])).toEqual([[0], [1], [2], [3, 4]]);
});

test("a round begins only when the one before is over, and the lower seat's wins make the standings", async () => {
  const executor = stagedExecutor(4, (game) =>
    played(game, { winner: Math.min(game.seats.white, game.seats.black) }),
  );
  const report = await stagedRun(
    workspace().db,
    { kind: "berger", engines: 5, single: true, rounds: 10 },
    executor,
  );
  const rounds = executor.scheduled.map(({ pairing }) => Math.floor(pairing / 2));
  expect(rounds).toEqual(rounds.toSorted((a, b) => a - b));
  expect(report.standings.map(({ name, points, games }) => `${name} ${points}/${games}`)).toEqual([
    "A 16/8",
    "B 12/8",
    "C 8/8",
    "D 4/8",
    "E 0/8",
  ]);
  expect(report).toMatchObject({ games: 20, winner: "A", uncounted: { waiting: 0 } });
  expect(report.rounds[0]).toEqual({ round: 1, pairings: [0, 1], bye: "A" });
});

const FIELD = "pattern classic material random classic:depth=1,name==A1";
const SWISS_FLAGS = "--format swiss --rounds 4 --nodes 200 --seed 3";

test.for(["--single", "--pairs 2"])(
  "a Swiss event with %s repeats at any concurrency",
  async (meeting) => {
    const space = workspace();
    const [one, other] = [
      await space.json(`tournament ${FIELD} ${SWISS_FLAGS} ${meeting} --concurrency 1`),
      await space.json(`tournament ${FIELD} ${SWISS_FLAGS} ${meeting} --concurrency 3`),
    ];
    expect(space.countedGames(2)).toEqual(space.countedGames(1));
    expect(other.standings).toEqual(one.standings);
    expect(one.standings.reduce((sum, { points }) => sum + points, 0)).toBe(2 * one.games + 2 * 4);
    // The second run only repeats the first.
    expect(await space.json("ratings")).toMatchObject({
      games: one.games,
      replays: one.games,
    });
  },
);

test("an event of single games is shown, exported and rated as such", async () => {
  const space = workspace();
  const text = await space.succeed(
    `tournament ${FIELD} --single --book start --nodes 200 --tie-breaks direct`,
  );
  expect(text).toContain("5 rounds of single games");
  expect(text).toMatch(/Standings +Points +Buchholz +S-B +R1 +R2 +R3 +R4 +R5\n/);
  expect(text).toMatch(/5 +random +0 +20 +0 +\db0 /);
  const csv = (await space.succeed("report --format csv")).trim().split("\n");
  expect(csv[0]).toBe(
    "rank,name,games,wins,draws,losses,points,buchholz,sonnebornBerger,number,round1,round2,round3,round4,round5",
  );
  expect(csv.filter((line) => line.includes(",'=A1,"))).toHaveLength(1);

  const pdn = await space.succeed("export --out -");
  expect([...pdn.matchAll(/Round "(.*)"/g)].map(([, round]) => round).join(" ")).toBe(
    "1.1 1.2 2.1 2.2 3.1 3.2 4.1 4.2 5.1 5.2",
  );
  expect(space.query("SELECT DISTINCT opening_plies AS plies FROM games")).toEqual([{ plies: 0 }]);
  const { ratings } = await space.json("ratings");
  expect(ratings.map(({ games }) => games)).toEqual([4, 4, 4, 4, 4]);
  expect((await space.json("explain")).games).toBe(10);
});

test.for([
  ["--format swiss --rounds 3", "each of 3 engines has only 2 opponents"],
  ["--rounds 4", "give a multiple of 3"],
  ["--format swiss --sprt 0,5", "decided by points"],
  ["--format knockout --single", "only a round robin and a Swiss event"],
  ["--single --pairs 2", "each meeting is one game"],
  ["--tie-breaks bucholz", '--tie-breaks: unknown tie-break "bucholz"; did you mean "buchholz"'],
  ["--tc 60+1:30", "before each colon"],
  [`--tc ${"1/1:".repeat(10)}1`, "limited to 10 periods"],
])("a tournament with %s is refused before play", async ([flags, complaint]) => {
  const space = workspace();
  expect(await space.refusal(`tournament classic material random ${flags}`)).toContain(complaint);
  expect(space.storedGames()).toBe(0);
});

test("a replayed pair scores in an event, and is rated once", async () => {
  const space = workspace();
  const { standings, pairings } = await space.json(
    "tournament classic pattern random --format berger --pairs 3 --book start --nodes 100 --seed 1",
  );
  expect(standings.map(({ games }) => games)).toEqual([12, 12, 12]);
  expect(pairings.map(({ elo }) => elo)).toEqual([null, null, null]);
  expect(await space.json("ratings")).toMatchObject({ games: 14, replays: 4 });
});

test("a bye scores only once its round has a result", async () => {
  const space = workspace();
  await space.succeed("tournament classic pattern random --format swiss --single --nodes 100");
  space.query("DELETE FROM pairings WHERE pairing = 1");
  const { standings, rounds } = await space.json("report");
  expect(rounds).toHaveLength(2);
  expect(standings.reduce((sum, { points }) => sum + points, 0)).toBe(2 + 2);
  expect(await space.succeed("report")).toContain("bye ?");
});

test("an entrant that forfeits every game does not stop an event", async () => {
  const space = workspace();
  space.write("broken.mjs", "export default () => ({ think() { throw new Error('no'); } });");
  const { status, pairings } = await space.json(
    "tournament classic broken.mjs --single --rounds 14 --nodes 100",
  );
  expect(status).toBe("finished");
  expect(pairings.map(({ forfeitedPairs }) => forfeitedPairs)).toEqual(Array(14).fill(1));
});

test("publishing leaves the event's own words as they are", async () => {
  const space = workspace();
  await space.succeed(["match", "classic:name=a \\ b", "random", "--pairs", "1", "--nodes", "9"]);
  const tags = ["--event", 'Open \\"A\\" // day 1', "--site", "Hall A /B/ C"];
  await space.succeed(["publish", "--out", "site", ...tags]);
  const exported = await space.succeed(["export", "--scores", "--clocks", "--out", "-", ...tags]);
  expect(space.read("site/games.pdn")).toBe(exported);
});
