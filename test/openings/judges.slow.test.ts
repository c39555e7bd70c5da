import { expect, test } from "vitest";
import { served } from "../support/engines.js";
import { messagesIn, workspace } from "../support/workspace.js";

test("another program judges a book by its own scores", async () => {
  const space = workspace();
  // Its man is worth ten of ours, so no other judge would put a lead in this window.
  served(space, "mine", "material:man=1000,noise=0");
  const judge = "--engine mine --depth 4";
  await space.succeed(
    `book generate --size 12 --min-score 900 --max-score 1100 ${judge} --seed 1 --out a.pdn`,
  );
  expect(await space.json(`book info a.pdn ${judge}`)).toMatchObject({
    openings: 12,
    lead: { least: 1000, most: 1000 },
  });
  expect(
    (await space.json("book info a.pdn --engine material:noise=0 --depth 4")).lead.median,
  ).toBe(100);
});

test("forced moves are played out for a judge, and one that gives no scores is warned of", async () => {
  const space = workspace();
  served(space, "mine", "material:noise=0");
  // Black must take, and White back. In the second, that is the end of the game.
  space.write("forced.pdn", '[FEN "B:W28,37,41,50:B1,23"] * [FEN "W:W28:B23"] *');
  const judged = await space.run("book info forced.pdn --engine mine --depth 2 --json");
  expect(messagesIn(judged.stderr)).toBe("");
  expect(JSON.parse(judged.stdout).lead).toMatchObject({ least: 200, most: 10_000 });

  const { status, stderr } = await space.run("book info ballot --engine random");
  expect([status, stderr.match(/random gives no score after/g).length]).toEqual([0, 1]);
});

test("a user's own engine called neural does not become the default", async () => {
  const space = workspace();
  space.write("engines/neural.toml", 'protocol = "hub"\ncommand = "./not-built"\n');
  served(space, "mine", "material");
  await space.succeed("match classic material --pairs 1 --depth 1 --max-moves 2");
  for (const command of [
    "analyse --depth 2",
    "bench --depth 2",
    "review --depth 2",
    "book info ballot --depth 2",
    "book generate --engine mine --kind balanced --size 2 --depth 2 --out a.pdn",
  ])
    expect(await space.run(command), command).toMatchObject({ status: 0 });
});

test("stored games show that level openings tell engines apart better than lost ones", async () => {
  const space = workspace();
  const generate = "book generate --kind balanced --size 150 --nodes 2000 --seed 1";
  await space.succeed(`${generate} --out level.pdn`);
  await space.succeed(`${generate} --plies 24 --min-score 500 --max-score 2000 --out lost.pdn`);
  space.write("both.pdn", space.read("level.pdn") + space.read("lost.pdn"));
  // The weaker engine comes first, which must not turn the lead round.
  await space.succeed(
    "match pattern:nodes=300,name=weak pattern --nodes 1500 --pairs 300 --book both.pdn --seed 1",
  );
  const { bands } = await space.json("book info both.pdn --all-runs --nodes 2000");
  expect(bands.reduce((sum, { pairs }) => sum + pairs, 0)).toBe(300);
  const [level, lost] = [bands[0], bands.at(-1)];
  expect(level.mostLead).toBeLessThanOrEqual(15);
  expect(level.nElo - level.margin).toBeGreaterThan(0);
  expect(lost.leastLead).toBeGreaterThanOrEqual(500);
  expect(lost.oneSided).toBeGreaterThan(0.9 * lost.pairs);
});
