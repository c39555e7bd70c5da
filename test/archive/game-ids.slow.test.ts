import { expect, test } from "vitest";
import { workspace } from "../support/workspace.js";

const MATCH = "match classic random --depth 1 --pairs 2 --seed 1 --concurrency 1";

test("a game's id chooses that game wherever runs choose games", async () => {
  const space = workspace();
  await space.succeed(`${MATCH} --name first`);
  await space.succeed(MATCH);
  const ids = async (operands) => (await space.succeed(`games ${operands}`)).match(/^\d\S+/gm);
  expect(await ids("1")).toEqual(["1/0/0", "1/0/1", "1/0/2", "1/0/3"]);
  expect(await ids("1/0/3 2/0/0 first/0/1 1/0/3")).toEqual(["1/0/1", "1/0/3", "2/0/0"]);
  expect(await ids("1/0/3 1 1/0/2")).toHaveLength(4);
  expect(await ids("1/0/0 1/0/1 --engine classic --colour black")).toEqual(["1/0/1"]);

  expect((await space.succeed("export 1/0/2")).match(/\[White /g)).toHaveLength(1);
  expect(await space.json("explore 1/0/2")).toMatchObject({ games: 1 });
  expect(await space.succeed("review 1/0/2 --judge classic --depth 1")).toMatch(
    /reviewed 1 game[^]*export\s+1\/0\/2/,
  );
  expect(await space.json("tune positions --runs 1/0/2 --out a.txt")).toMatchObject({ games: 1 });

  space.query("UPDATE games SET standing = 'surplus' WHERE number = 3");
  expect(await ids("1/0/3")).toEqual(["1/0/3"]);
});

test("a run whose name looks like an id is meant, and a wrong id is refused", async () => {
  const space = workspace();
  await space.succeed(`${MATCH} --name 1/0/2`);
  expect(await space.json("games 1/0/2")).toMatchObject({ count: 4 });
  expect(await space.refusal("games 1/0/4")).toMatch(/no game 1\/0\/4; "damarena games 1" lists/);
  expect(await space.refusal("export 7/0/0")).toContain("no run 7");
  expect(await space.refusal("runs delete 1/0/1")).toContain("a whole run is needed");
  expect(space.storedGames()).toBe(4);
});
