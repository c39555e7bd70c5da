import { expect, test } from "vitest";
import { workspace } from "../support/workspace.js";

const FIELD = "pattern classic material random classic:depth=1,name==A1";
const SWISS_FLAGS = "--format swiss --rounds 4 --nodes 200 --seed 3";

test.for([
  ["--single", 2],
  ["--pairs 2", 8],
] as const)("a Swiss event with %s repeats at any concurrency", async ([meeting, bye]) => {
  const space = workspace();
  const [one, other] = [
    await space.json(`tournament ${FIELD} ${SWISS_FLAGS} ${meeting} --concurrency 1`),
    await space.json(`tournament ${FIELD} ${SWISS_FLAGS} ${meeting} --concurrency 3`),
  ];
  expect(space.countedGames(2)).toEqual(space.countedGames(1));
  expect(other.standings).toEqual(one.standings);
  expect(one.standings.reduce((sum, { points }) => sum + points, 0)).toBe(2 * one.games + 4 * bye);
  // The second run only repeats the first.
  expect(await space.json("ratings")).toMatchObject({
    games: one.games,
    replays: one.games,
  });
});

test("an event of single games is shown, exported and rated as such", async () => {
  const space = workspace();
  const text = await space.succeed(
    `tournament ${FIELD} --single --book start --nodes 200 --tie-breaks direct --seed 587038004`,
  );
  expect(text).toContain("5 rounds of single games");
  // Three engines share a place, so the rounds refer to a column of numbers.
  expect(text).toMatch(/Standings +Points +Buchholz +S-B +No\. +R1 +R2 +R3 +R4 +R5\n/);
  expect(text).toMatch(/5 +random +0 +20 +0 +5 +\db0 /);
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
  ["--tie-breaks direct,buchholz,direct", '--tie-breaks: "direct" is given twice'],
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
  space.query(`UPDATE pairings SET tally = json_set(tally, '$.wins', 0, '$.draws', 0, '$.losses', 0)
    WHERE pairing = 1`);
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
