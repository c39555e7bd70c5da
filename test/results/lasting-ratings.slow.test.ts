import { expect, test } from "vitest";
import { ratingList, runMatch } from "../../src/index.js";
import { ratingRemarks, ratingTables } from "../../src/results/wording/ratings.js";
import { fingerprintOf } from "../../src/system/content-hash.js";
import { played, stagedExecutor, stagedMatch, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

/** Scores of 75% and 62.5%. */
const [FAR, NEAR] = [400 * Math.log10(3), 400 * Math.log10(5 / 3)];

const remarks = (list) => [...ratingRemarks(list)].join(" ");
const elos = ({ ratings }) => Object.fromEntries(ratings.map(({ name, elo }) => [name, elo]));
const near = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, elo]) => [name, expect.closeTo(elo, 4)]));

/** A build beats v1 as dev, is frozen as v2, and is beaten by the next dev. */
async function releases() {
  const space = workspace();
  await stagedMatch(space.db, ["dev=two", "v1=one"], { wins: 20 });
  await stagedMatch(space.db, ["dev=three", "v2=two"], { wins: 10 });
  return space;
}

test("by name a renamed build leaves two groups, and the list says what would join them", async () => {
  const space = await releases();
  await stagedMatch(space.db, ["x", "y"], { wins: 10 });
  const list = await ratingList({ db: space.db, by: "name", anchor: "v1", anchorElo: 2000 });
  expect(list).toMatchObject({ by: "name", joinedByIdentity: [[1, 2]] });
  expect(elos(list)).toMatchObject(near({ v1: 2000, "dev@two": 2000 + FAR, v2: -NEAR / 2 }));
  expect(ratingTables(list).map(([best]) => best[2])).toEqual(["2190.8", "+44.4", "+44.4"]);
  expect(remarks(list)).toContain("relative to v1 at 2000, or in other groups to their mean at 0.");
  expect(remarks(list)).toMatch(/Groups 1 and 2 are linked .*; --by identity joins them\./);
});

test("by default the build is one player, under the name that is its own", async () => {
  const space = await releases();
  const list = await space.json("ratings --anchor v1 --anchor-elo -50.5");
  expect(elos(list)).toEqual(near({ v1: -50.5, v2: FAR - 50.5, "dev@three": FAR + NEAR - 50.5 }));
  expect(list.ratings[1]).toMatchObject({ aliases: ["dev@two"], games: 80, points: 45, group: 1 });
  expect(list.joinedByIdentity).toEqual([]);
  expect(remarks(list)).toContain("One build under several names: v2 = dev@two.");
});

test("an anchor is found by any of its names, and with a suffix that it does not yet need", async () => {
  const { db } = await releases();
  const byAlias = await ratingList({ db, by: "identity", anchor: "dev@two" });
  expect(byAlias.ratings[1]).toMatchObject({ name: "dev@two", aliases: ["v2"], elo: 0 });
  expect(elos(await ratingList({ db, runs: [1], anchor: "dev@two" }))).toEqual(
    near({ dev: 0, v1: -FAR }),
  );
});

test("an anchor stands for its build, even under a name that has no rated games", async () => {
  const space = workspace();
  const { db } = space;
  await stagedMatch(db, ["dev=two", "v1=one"], { wins: 20 });
  await stagedMatch(db, ["v2=two", "dev=two"], {});
  await stagedMatch(db, ["x", "y"], { nodes: 7 });
  const list = await ratingList({ db, anchor: "v2" });
  expect(elos(list)).toEqual(near({ v2: 0, v1: -FAR }));
  expect(list.ratings[0].aliases).toEqual(["dev"]);
  expect(await space.refusal("ratings --anchor x --variant killer")).toContain("no rated games");
});

test("a build is named by any start of its commit or its identity, in an anchor and in a filter", async () => {
  const space = workspace();
  const commit = "c04e022f9a".repeat(4);
  await stagedMatch(space.db, ["dev=1111aaaa2222", "v1=one"], { wins: 20 });
  await stagedMatch(space.db, ["dev=3333bbbb4444", "v1=one"], { wins: 10 });
  space.query(`UPDATE seats SET definition = json_set(definition, '$.protocol', 'hub',
    '$.source', json_object('engine', 'dev', 'commit', '${commit}')) WHERE seat = 0`);
  // The second build is that commit with uncommitted edits.
  space.query(`UPDATE seats SET definition = json_set(definition, '$.source.edits', 'abcd')
    WHERE run = 2 AND seat = 0`);
  for (const hash of [commit, "C04E022", "c04e022f", "1111", "1111aaaa2222"]) {
    const list = await ratingList({ db: space.db, anchor: `dev@${hash}` });
    expect(elos(list)).toMatchObject(near({ "dev@1111aaaa": 0, v1: -FAR }));
    expect((await space.json(`games 1 2 --engine dev@${hash}`)).count).toBe(40);
  }
  expect(await space.refusal("ratings --anchor v1@c04e022f")).toContain("unknown anchor");

  space.query("UPDATE players SET name = 'dev:commit=main' WHERE identity = '1111aaaa2222'");
  const list = await ratingList({ db: space.db, anchor: "dev@c04e022f" });
  expect(elos(list)).toMatchObject(near({ "dev:commit=main": 0 }));
});

test("a bound that sets its player apart from nobody is not shown", async () => {
  const { db } = workspace();
  await stagedMatch(db, ["a", "b"], { wins: 20, losses: 10 });
  await stagedMatch(db, ["a", "brief"], { wins: 2, pairs: 1 });
  await stagedMatch(db, ["b", "weak"], { wins: 40 });
  const [rows] = ratingTables(await ratingList({ db }));
  expect(Object.fromEntries(rows.map(([, name, elo]) => [name, elo]))).toMatchObject({
    brief: "-",
    weak: expect.stringMatching(/^at most -\d/),
  });
});

test("nothing is promised where the shared build only ever won in the other group", async () => {
  const { db } = workspace();
  await stagedMatch(db, ["a=same", "b"], { wins: 10 });
  await stagedMatch(db, ["c", "d"], { wins: 10 });
  await stagedMatch(db, ["copy=same", "c"], { wins: 40 });
  for (const by of ["name", "identity"]) {
    const { ratings, joinedByIdentity } = await ratingList({ db, by });
    expect([ratings.at(-1).group, joinedByIdentity]).toEqual([2, []]);
  }
});

test("players with few games leave the list, and their games still link the others", async () => {
  const { db } = workspace();
  await stagedMatch(db, ["p", "q"], { pairs: 2 });
  await stagedMatch(db, ["q", "r"], { pairs: 2 });
  await stagedMatch(db, ["q", "s"], { pairs: 2 });
  await stagedMatch(db, ["q", "t"], { pairs: 2 });
  await stagedMatch(db, ["a", "guest"], { wins: 20 });
  await stagedMatch(db, ["guest", "b"], { wins: 20 });
  await stagedMatch(db, ["a", "a"], { pairs: 30 });
  await stagedMatch(db, ["b", "b"], { pairs: 30 });
  const options = { db, mix: ["self-play"], minGames: 100, anchorElo: 1500 };
  const list = await ratingList(options);
  expect(elos(list)).toEqual(near({ a: 1500 + FAR, b: 1500 - FAR }));
  expect(list).toMatchObject({ unlisted: 6, games: 216, ratings: [{ group: 1 }, { group: 1 }] });
  expect(remarks(list)).toContain("Not listed: 6 players with fewer than 100 games");

  const anchored = await ratingList({ ...options, anchor: "guest" });
  expect(Object.keys(elos(anchored))).toEqual(["a", "guest", "b"]);
  const nobody = await ratingList({ ...options, minGames: 101 });
  expect(nobody.ratings).toEqual([]);
  expect(remarks(nobody)).toMatch(/^From 216 games.*Not listed: 8 players/);
});

test("by identity a run replayed under another name counts once", async () => {
  const { db } = workspace();
  const settings = { db, second: "material", nodes: 20, pairs: 3, seed: 1, concurrency: 1 };
  for (const first of ["classic", "classic:name=copy"]) await runMatch({ ...settings, first });
  expect(await ratingList({ db, by: "name" })).toMatchObject({ games: 12, replays: 0 });
  expect(await ratingList({ db, by: "identity" })).toMatchObject({ games: 6, replays: 6 });
});

test("two names of a build in one tournament repeat each other's games, and meet in self-play", async () => {
  const { db } = workspace();
  const identities = ["same", "same", "other"];
  const executor = stagedExecutor(1, (game) => {
    const { white, black } = game.seats;
    const fingerprint = fingerprintOf(`${identities[white]} ${identities[black]} ${game.number}`);
    const result = played(game);
    return { ...result, record: { ...result.record, fingerprint } };
  });
  const engines = ["a=same", "b=same", "c=other"];
  await stagedRun(db, { kind: "round-robin", engines, pairs: 3 }, executor);
  expect(await ratingList({ db, by: "name" })).toMatchObject({
    games: 18,
    leftOut: { "self-play": [] },
  });
  expect(await ratingList({ db, by: "identity" })).toMatchObject({
    games: 6,
    replays: 6,
    leftOut: { "self-play": [1] },
    ratings: [{ games: 6 }, { games: 6 }],
  });
});

test("imported players have no identity, and stay apart", async () => {
  const space = workspace();
  space.write("club.pdn", '[White "Anna"] [Black "Bart"] 32-28 1-1\n');
  await space.succeed("import club.pdn");
  expect(elos(await ratingList({ db: space.db, by: "identity" }))).toEqual(
    near({ Anna: 0, Bart: 0 }),
  );
});

test.for([
  [{ by: "identiy" }, /^by: .*did you mean "identity"/],
  [{ mix: ["limits", "limits"] }, /^mix: "limits" is given twice/],
  [{ minGames: -1 }, /^minGames: expected a whole number/],
  [{ anchorElo: Number.NaN }, /^anchorElo: expected a number/],
])("%o is refused", async ([options, message]) => {
  await expect(ratingList(options)).rejects.toThrow(message);
});
