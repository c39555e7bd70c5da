import { expect, test } from "vitest";
import { runMatch } from "../../src/index.js";
import { workspace } from "../support/workspace.js";

const match = ({ db }, first, options = {}) =>
  runMatch({
    first,
    second: "material",
    nodes: 50,
    pairs: 10,
    seed: 1,
    concurrency: 1,
    db,
    ...options,
  });

test("builds that share a name stay apart, and a replayed run counts once", async () => {
  const space = workspace();
  await match(space, "classic:king=310,name=dev");
  await match(space, "classic:king=320,name=dev");
  await match(space, "classic:king=320,name=dev", { pairs: 15 });
  const list = await space.json("ratings --anchor material");
  expect(list).toMatchObject({ games: 50, replays: 20, runs: [1, 2, 3] });
  const versions = list.ratings.filter(({ name }) => /^dev@\w{8}$/.test(name));
  expect(new Set(versions.map(({ games }) => games))).toEqual(new Set([20, 30]));
  expect((await space.json("ratings 3")).games).toBe(30);
  const { name, identity } = list.ratings.find((player) => player.name === "material");
  expect((await space.json(`games 1 --engine ${name}@${identity.slice(0, 8)}`)).count).toBe(20);
  expect(await space.refusal("ratings --anchor dev")).toContain("2 versions are called dev");
});

test("other limits and variants come in only when asked", async () => {
  const space = workspace();
  await match(space, "classic", { variant: "killer" });
  await match(space, "classic", { nodes: 60 });
  await match(space, "classic", { seed: 2 });
  expect(await space.json("ratings")).toMatchObject({
    runs: [3],
    leftOut: { variants: [1], limits: [2] },
  });
  expect((await space.json("ratings --mix limits")).runs).toEqual([2, 3]);
  expect((await space.json("ratings --mix limits,variants")).runs).toEqual([1, 2, 3]);
  expect((await space.json("ratings --variant killer")).runs).toEqual([1]);

  await match(space, "random", { nodes: 70 });
  expect((await space.json("ratings")).runs).toEqual([4]);
  expect((await space.json("ratings --anchor classic")).runs).toEqual([3]);
});

test("imported players are rated, and their names stay text in CSV and Markdown", async () => {
  const space = workspace();
  const game = (round, result, white = '=SUM(A1), \\"x\\"') =>
    `[Round "${round}"] [White "${white}"] [Black "a|<b>"] 32-28 ${result}\n`;
  space.write("club.pdn", game(1, "2-0") + game(2, "1-1") + game(3, "*") + game(4, "0-2", "?"));
  await space.succeed("import club.pdn");
  // 75% is 190.85 Elo.
  const rows = (await space.succeed("ratings --format csv")).split("\n");
  expect(rows[1]).toMatch(/^1,"'=SUM\(A1\), ""x""",,95.42,,[\d.]+,false,2,1.5$/);
  expect(rows[2]).toContain("a|<b>,,-95.42,");
  expect(await space.succeed("ratings --format markdown")).toContain("| a\\|\\<b\\> | -95.4 |");
});
