import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { unpackSearches } from "../../src/game/searches.js";
import { define, scriptedHub, served } from "../support/engines.js";
import { serveLab, tokenIn } from "../support/lab.js";
import { redisServer } from "../support/redis.js";
import { ROOT, workspace } from "../support/workspace.js";

/** No engine would choose these moves by itself. */
const LINE = "35-30 16-21 30-25 21-26 40-35 11-16";
const SHORT = "--book start --pairs 1 --max-moves 8 --seed 1 --concurrency 1";
const BOOKED = "material:ownBook=line.pdn,name=other";

function spaceWithBook() {
  const space = workspace();
  space.write("line.pdn", `${LINE} *`);
  return space;
}

const BOTH_PLAYED_OUT = Array.from({ length: 2 }, () => [LINE, "move-limit"]);

/** The first moves of each game, and the reason for its end. */
function gamesIn(space, run = 1) {
  return space.countedGames(run).map(({ moves, reason }) => [moves.slice(0, LINE.length), reason]);
}

test("built-in, Hub and module engines play from a book, and then by themselves", async () => {
  const space = spaceWithBook();
  scriptedHub(space);
  space.write(
    "first.mjs",
    "export default () => ({ think: (game) => ({ move: game.position.legalMoves()[0] }) });",
  );
  for (const [index, engine] of ["classic", "mine", "first.mjs"].entries()) {
    await space.succeed(`match ${engine}:ownBook=line.pdn ${BOOKED} --depth 2 ${SHORT}`);
    expect(gamesIn(space, index + 1)).toEqual(BOTH_PLAYED_OUT);
  }
});

test("a DXP engine begins its game where the book ends", async () => {
  const space = spaceWithBook();
  served(space, "far", "classic:depth=2 --protocol dxp --port {port}", { protocol: "dxp" });
  await space.succeed(`match far:ownBook=line.pdn ${BOOKED},depth=1 --tc 60 ${SHORT}`);
  expect(gamesIn(space)).toEqual(BOTH_PLAYED_OUT);
});

test("the seed chooses among the moves, and a run resumes without the file", async () => {
  const space = workspace();
  space.write("wide.pdn", "31-26 (32-27) (35-30) *");
  const match = "match classic:ownBook=wide.pdn,noise=9 random --book start --depth 1 --seed 4";
  await space.succeed(`${match} --pairs 20 --concurrency 2`);
  await space.succeed(`${match} --pairs 2 --concurrency 1`);
  rmSync(space.path("wide.pdn"));
  await space.succeed("resume 2 --pairs 20");
  expect(space.countedGames(2)).toEqual(space.countedGames(1));
  const asWhite = space.countedGames(1).filter(({ black }) => black === "random");
  const firstMoves = new Set(asWhite.map(({ moves }) => moves.slice(0, 5)));
  expect(firstMoves).toEqual(new Set(["31-26", "32-27", "35-30"]));
  expect((await space.json("rerun 2/0/0")).same).toBe(true);
});

test("a book is part of an engine's identity, and a frozen engine keeps it", async () => {
  const space = spaceWithBook();
  define(space, "booked", { own_book: "../line.pdn" });
  await space.succeed("engine freeze booked kept");
  const field = "booked kept classic:ownBook=line.pdn booked:ownBook=none classic";
  const { players } = await space.json(`gauntlet ${field} --depth 1 ${SHORT}`);
  const [booked, kept, given, without, plain] = players.map(({ identity }) => identity);
  expect([kept, given, without]).toEqual([booked, booked, plain]);
  expect(booked).not.toBe(plain);
});

test("a book's path in a run file starts at that file", async () => {
  const space = workspace();
  space.write("tests/line.pdn", `${LINE} *`);
  const engines = `engines = ["classic:ownBook=line.pdn", "${BOOKED}"]\n`;
  space.write("tests/one.toml", `${engines}depth = 2`);
  space.write("tests/two.toml", `${engines}[[stage]]\ndepth = 2\n[[stage]]\ndepth = 3`);
  await space.succeed(`match --config tests/one.toml ${SHORT}`);
  await space.succeed(`match --config tests/two.toml ${SHORT}`);
  for (const run of [1, 2, 3]) expect(gamesIn(space, run)).toEqual(BOTH_PLAYED_OUT);
});

test("an external engine's own option ownBook takes priority", async () => {
  const space = workspace();
  space.write(
    "own.mjs",
    `export const options = [{ name: "ownBook", type: "boolean", default: false }];
     export default () => ({ think: (game) => ({ move: game.position.legalMoves()[0] }) });`,
  );
  const { players } = await space.json(
    `match own.mjs:ownBook=true,odds=2 material --nodes 9 ${SHORT}`,
  );
  expect(players[0].limit).toBe("nodes=18");
  expect(players[0].definition.options).toEqual({ ownBook: "true" });
  expect(players[0].definition).not.toHaveProperty("ownBook");
});

test("a worker downloads the book, and plays the same games", async (context) => {
  const { url } = await redisServer(context);
  const [space, remote] = [spaceWithBook(), workspace()];
  for (const each of [space, remote])
    served(each, "outside", "classic", { own_book: "../line.pdn" });
  const env = { DAMARENA_CACHE: remote.path("cache") };
  remote.start(`worker --queue ${url} --concurrency 1`, { env });
  const match = `match outside ${BOOKED} --depth 2 --book start --pairs 1 --max-moves 8 --seed 1`;
  await space.succeed(`${match} --queue ${url}`);
  await space.succeed(match);
  expect(gamesIn(space)).toEqual(BOTH_PLAYED_OUT);
  expect(space.countedGames(1)).toEqual(space.countedGames(2));
});

test("a lab's test can name only the lab's own books", async () => {
  const space = spaceWithBook();
  space.write("openings/ours.pdn", `${LINE} *`);
  space.write("5", `${LINE} *`);
  const lab = await serveLab(space, await tokenIn(space, "ann"));
  const submit = (book) =>
    lab.submit({
      engines: [`classic:ownBook=${book}`, "material:ownBook=ours"],
      book: "start",
      pairs: 1,
      depth: 2,
      max_moves: 8,
    });
  for (const book of ["line.pdn", space.path("line.pdn"), "../line", "../openings/ours"])
    expect((await submit(book)).error).toContain("ownBook: unknown book");
  expect((await submit("5")).error).toContain('expected a PDN file, not "5"');
  await submit("ours");
  await lab.ended(1);
  expect(gamesIn(space)).toEqual(BOTH_PLAYED_OUT);
});

test("a served engine plays from the book that it is given", async () => {
  const space = spaceWithBook();
  served(space, "hub", `classic:ownBook=${space.path("line.pdn")}`);
  await space.succeed(`match hub ${BOOKED} --depth 2 ${SHORT}`);
  expect(gamesIn(space)).toEqual(BOTH_PLAYED_OUT);
});

test("a served engine refuses a book of another variant, unless a Hub GUI may choose it", async () => {
  const space = spaceWithBook();
  const serve = "engine serve classic:ownBook=line.pdn --variant killer";
  expect(await space.refusal(serve)).toContain("its own book is for international, not killer");
  space.write("line.pdn", `[GameType "20"] [Variant "killer"] ${LINE} *`);
  await space.succeed(serve);
  expect(
    await space.refusal("engine serve classic:ownBook=line.pdn --protocol dxp --port 0"),
  ).toContain("its own book is for killer, not international");
  served(space, "hub", `classic:ownBook=${space.path("line.pdn")}`);
  await space.succeed(`match hub ${BOOKED} --variant killer --depth 2 ${SHORT}`);
  expect(gamesIn(space)).toEqual(BOTH_PLAYED_OUT);
  await space.succeed("engine serve neural --variant killer");
});

test("the shipped book has at most 1 MB, and neural uses it only when served from the start", async () => {
  expect(statSync(join(ROOT, "engines/neural-book.pdn.gz")).size).toBeLessThanOrEqual(1_000_000);
  const space = workspace();
  space.write("two-plies.pdn", "32-28 18-23 *");
  served(space, "usual", "neural");
  served(space, "bookless", "neural:ownBook=none");
  /** A move from a book has no score. */
  const beginsFromBook = async (engine, book) => {
    const limits = "--nodes 500 --pairs 1 --max-moves 1 --concurrency 1";
    const { run } = await space.json(`match ${engine} classic --book ${book} ${limits}`);
    const [{ searches }] = space.query(
      `SELECT searches FROM games WHERE run = ${run} AND number = 0`,
    );
    return unpackSearches(searches)[0].score === undefined;
  };
  expect(await beginsFromBook("usual", "start")).toBe(true);
  expect(await beginsFromBook("neural:ownBook=default", "two-plies.pdn")).toBe(true);
  expect(await beginsFromBook("usual", "two-plies.pdn")).toBe(false);
  expect(await beginsFromBook("bookless", "start")).toBe(false);
  expect(await beginsFromBook("neural", "start")).toBe(false);
});
