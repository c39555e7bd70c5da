import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { ladderRatings } from "../../src/engines/ladder.js";
import { runJob } from "../../src/index.js";
import { misreading } from "../support/engines.js";
import { redisServer } from "../support/redis.js";
import { skipOnWindows } from "../support/system.js";
import { until, workspace } from "../support/workspace.js";

const QUICK = "--seed 1 --concurrency 1";
/** Plays like level 5, but has another identity. */
const DISGUISED = "pattern:randomMoves=32 --nodes 64";

const FIRST_MOVE =
  "export default () => ({ think: ({ position }) => ({ move: position.legalMoves()[0] }) });";

/** A module engine that takes the move after which its opponent can capture the most. */
const GIVES_AWAY = `export default () => ({
  think({ position }) {
    const lost = (move) => position.play(move).legalMoves()[0]?.captures.length ?? -1;
    return { move: position.legalMoves().reduce((a, b) => (lost(b) > lost(a) ? b : a)) };
  },
});`;

test("a disguised level gets its own rating, and a smaller margin keeps the earlier games", async () => {
  const space = workspace();
  const wide = await space.json(`rate ${DISGUISED} --margin 100 ${QUICK}`);
  const narrow = await space.json(`rate ${DISGUISED} --margin 60 --note more ${QUICK}`);
  expect(narrow).toMatchObject({ status: "rated", opponent: "ladder:level=5", limit: "nodes=64" });
  expect(narrow.margin).toBeLessThanOrEqual(60);
  expect(Math.abs(narrow.rating - ladderRatings()[4].rating)).toBeLessThanOrEqual(narrow.margin);
  // A match between equal engines that never draw needs 129 games for this margin.
  expect(narrow.games).toBeLessThanOrEqual(2 * 129);
  expect(narrow.games).toBeGreaterThan(wide.games);
  expect(narrow.matches.slice(0, wide.matches.length)).toEqual(wide.matches);
  expect(space.storedGames()).toBe(narrow.games);

  const { stdout, stderr } = await space.run("resume");
  expect(stderr).toContain("This answer comes from stored games");
  const text = stdout.replaceAll("\n", " ");
  expect(text).toContain(
    `is rated ${narrow.rating} ± ${narrow.margin} after ${narrow.games} games`,
  );
  expect(text).toContain("leaves out the ladder's own error");
});

test("an interrupted rating resumes to the same answer, even after its engine's file is edited", async (context) => {
  skipOnWindows(context, "signals");
  const [space, undisturbed] = [workspace(), workspace()];
  for (const each of [space, undisturbed]) each.write("engines/mine.toml", "depth = 1\n");
  const command = `rate mine --margin 15 ${QUICK}`;
  const { child, done } = space.start(`${command} --json`);
  await until(() => space.storedGames() > 0);
  child.kill("SIGINT");
  expect(JSON.parse((await done).stdout)).toMatchObject({ status: "interrupted", rating: null });

  space.write("engines/mine.toml", "depth = 1\n[options]\nrandomMoves = 100\n");
  expect(await space.json("resume")).toEqual(await undisturbed.json(command));
});

test("an engine that plays to lose is below the ladder", async () => {
  const space = workspace();
  space.write("loser.mjs", GIVES_AWAY);
  const result = await space.json(`rate loser.mjs ${QUICK}`);
  expect(result).toMatchObject({ status: "below", rating: null, margin: null, level: 1 });
  expect(result.bound).toBeLessThan(-250);
  expect(await space.succeed("resume")).toContain("is below the ladder");
});

test("an engine that forfeits its games gets no rating", async () => {
  const space = workspace();
  space.write("broken.mjs", "export default () => ({ think() { throw new Error('oops'); } });");
  const { status, stderr } = await space.run(`rate broken.mjs ${QUICK}`);
  expect(status).toBe(1);
  expect(stderr).toMatch(/broken is not rated: (\d+) of \1 games were forfeited/);
  const [, suggested] = /"damarena (report \d+)"/.exec(stderr);
  expect(await space.succeed(suggested)).toContain("damarena rerun");
});

test("a deleted first match is played again by the engine that was rated", async () => {
  const space = workspace();
  space.write("engines/mine.toml", "depth = 1\n");
  const before = await space.json(`rate mine --margin 200 ${QUICK}`);
  await space.succeed("runs delete 1");
  space.write("engines/mine.toml", "depth = 1\n[options]\nrandomMoves = 100\n");
  const { stdout, stderr } = await space.run("resume --json");
  expect(JSON.parse(stdout)).toMatchObject({ rating: before.rating, games: before.games });
  expect(stderr).not.toContain("stored games");
  const seated = "SELECT DISTINCT player FROM seats WHERE seat = 0";
  expect(space.query(seated)).toHaveLength(1);
});

test("the same engine continues its rating after it has moved to another folder", async () => {
  const space = workspace();
  const old = space.write("old/mine.mjs", FIRST_MOVE);
  const wide = await space.json(`rate old/mine.mjs --margin 200 ${QUICK}`);
  rmSync(old);
  space.write("new/mine.mjs", FIRST_MOVE);
  const narrow = await space.json(`rate new/mine.mjs --margin 110 ${QUICK}`);
  expect(narrow.games).toBeGreaterThan(wide.games);
  expect(narrow.matches.slice(0, wide.matches.length)).toEqual(wide.matches);
});

test("an engine that searches far beyond its limit is rated with a caution", async () => {
  const space = workspace();
  misreading(space, "mine", "material", { nodes: 4 });
  const command = `--nodes 200 --margin 200 ${QUICK}`;
  expect(await space.json(`rate mine ${command}`)).toMatchObject({ overran: true });
  expect(await space.json(`rate material ${command}`)).toMatchObject({ overran: false });
});

test("a level that forfeits does not raise the rating", async () => {
  const space = workspace();
  await space.succeed(`rate random --margin 200 ${QUICK}`);
  // A real hang would depend on the machine's speed.
  space.query(`UPDATE pairings SET tally = json_set(tally, '$.endings.hang',
    json('{"wins":1,"draws":0,"losses":0}')) WHERE run = 1`);
  const { status, stderr } = await space.run("resume");
  expect(status).toBe(1);
  expect(stderr).toMatch(
    /random is not rated: in run 1, ladder:level=\d+ lost by .*--hang-timeout/,
  );
});

test("a timed rating warns before it mixes workers' clocks with its own", async (context) => {
  const { url } = await redisServer(context);
  const space = workspace();
  const command = "rate random --movetime 0.001 --time-margin 60 --seed 1";
  await space.succeed(`${command} --margin 200 --concurrency 1`);
  const { output } = space.start(`${command} --margin 20 --queue ${url}`);
  await until(() => /^Run /m.test(output.stderr));
  expect(output.stderr).toContain("the rating now mixes games on workers' stretched clocks");
});

test("rated games are played under the conditions of the published ratings", async () => {
  const space = workspace();
  await space.succeed(`rate random --margin 200 ${QUICK}`);
  const { variant, adjudication, book } = (await space.json("report")).settings;
  expect({ variant, adjudication, book: book.name }).toEqual({
    variant: "international",
    adjudication: {
      resign: null,
      draw: null,
      maxMoves: 300,
      drawClaims: true,
      repetitionByVariant: true,
      skipForced: true,
    },
    book: "closed",
  });
});

test("rated games become training data only if their runs are named", async () => {
  const space = workspace();
  await space.succeed(`rate material --nodes 100 --margin 200 ${QUICK}`);
  expect(await space.refusal("tune positions --out all.txt")).toContain("no games to learn from");
  await space.succeed("tune positions --runs 1 --out first.txt");
  expect(space.read("first.txt")).not.toBe("");
});

test("a level can be rated against itself, and a user's own ladder is not used", async () => {
  const space = workspace();
  space.write("engines/ladder.toml", 'levels = ["nodes=64,randomMoves=100"]\n');
  const result = await space.json(`rate ladder:level=1 --margin 150 ${QUICK}`);
  expect(result).toMatchObject({ status: "rated", opponent: "ladder:level=1" });
  expect(result.matches[0].level).toBeGreaterThan(1);
});

test("settings that would change the scale are refused", async () => {
  const space = workspace();
  expect(await space.refusal("rate classic --book ballot")).toContain("--book");
  expect(await space.refusal("rate classic --margin 1")).toContain("--margin");
  for (const setting of [{ variant: "frisian" }, { resign: true }, { pairs: 5 }]) {
    await expect(runJob("rate", { engine: "classic", db: space.db, ...setting })).rejects.toThrow(
      "under the ladder's own conditions",
    );
  }
});
