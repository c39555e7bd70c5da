import { expect, test } from "vitest";
import { workspace } from "../support/workspace.js";

const MATCH = "match random material --nodes 20 --book ballot --concurrency 1";

test("runs can be renamed, annotated and deleted, and a dry run deletes nothing", async () => {
  const space = workspace();
  await space.succeed(`${MATCH} --pairs 500 --book balanced`);
  await space.succeed(`${MATCH} --pairs 2 --name kept`);
  expect(await space.refusal("runs rename 1 kept")).toContain("already called");
  await space.succeed("runs rename 1 old");
  await space.succeed("runs annotate kept useful");

  expect(await space.succeed("runs delete old --dry-run")).toContain(
    "Would delete run 1, random vs material, with 1,000 games",
  );
  expect(space.storedGames()).toBe(1004);
  await space.succeed("runs delete old");
  expect((await space.json("runs")).runs).toMatchObject([{ run: 2, name: "kept", note: "useful" }]);
  const { bytes, bytesBefore } = await space.json("db compact");
  expect(bytes).toBeLessThan(bytesBefore / 2);
  expect((await space.json("resume kept --pairs 3")).games).toBe(6);
});

test("a merge adds what is new, once, and the runs can be resumed", async () => {
  const space = workspace();
  const merge = async () =>
    (await space.json("db merge laptop.sqlite")).runs.map(
      ({ outcome, games }) => `${outcome} ${games}`,
    );
  space.write("a.pdn", "32-28 2-0");
  space.write("b.pdn", "32-28 2-0 31-27 0-2");
  await space.succeed(`${MATCH} --pairs 2 --name night`);
  await space.succeed("db backup laptop.sqlite");
  expect(await space.refusal("db backup laptop.sqlite")).toContain("exists");
  await space.succeed("import a.pdn --name day");
  await space.succeed("resume --pairs 5 --db laptop.sqlite");
  await space.succeed(`match classic random --nodes 20 --pairs 3 --name day --db laptop.sqlite`);
  await space.succeed("import b.pdn --db laptop.sqlite");

  expect(await merge()).toEqual(["updated 6", "added 6", "added 1"]);
  expect(await merge()).toEqual(["present 0", "present 0", "present 0"]);
  expect(space.countedGames(1)).toEqual(space.countedGames(1, space.path("laptop.sqlite")));
  expect((await space.json("report 3")).pairings).toEqual(
    (await space.json("report 2 --db laptop.sqlite")).pairings,
  );
  expect(await space.json("resume 3 --pairs 4")).toMatchObject({ name: "day (2)", games: 8 });
  expect(await space.refusal("db merge a.pdn")).toContain("not a damarena database");
});
