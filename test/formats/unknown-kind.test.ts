import { expect, test } from "vitest";
import { runMatch } from "../../src/index.js";
import { withStore } from "../../src/store/store.js";
import { chooseGames } from "../../src/tuning/training-games.js";
import { workspace } from "../support/workspace.js";

/** Run 1 is a match, and run 2 is of a kind that only a later release could have stored. */
async function withLadder() {
  const space = workspace();
  const match = { first: "classic", second: "material", nodes: 50, pairs: 2, concurrency: 1 };
  for (const seed of [1, 2]) await runMatch({ ...match, seed, db: space.db });
  await withStore(space.db, "write", (store) =>
    store
      .sql("UPDATE runs SET settings = json_set(settings, '$.kind', 'ladder') WHERE id = 2")
      .run(),
  );
  return space;
}

test("a run of an unknown kind is listed, and stops no work on the whole database", async () => {
  const space = await withLadder();
  expect((await space.json("runs")).runs).toMatchObject([
    { run: 1, subject: "classic vs material" },
    {
      run: 2,
      games: 4,
      score: null,
      subject: "ladder of classic, material (needs a newer damarena)",
    },
  ]);
  expect(await space.json("ratings")).toMatchObject({ runs: [1], games: 4, unknownRuns: [2] });
  const stdout = await space.succeed("ratings");
  expect(stdout.replace(/\s+/g, " ")).toContain("Left out: run 2, which only a newer damarena");
  expect((await space.succeed("export --all-runs")).match(/\[Event /g)).toHaveLength(8);
  const { runs } = await withStore(space.db, "read", (store) => chooseGames(store));
  expect(runs).toHaveLength(2);
});

test("what needs the rules of its format asks for an upgrade", async () => {
  const space = await withLadder();
  for (const command of ["report 2", "ratings 1 2", "resume 2"])
    expect(await space.refusal(command)).toContain('of the kind "ladder"; upgrade');
});
