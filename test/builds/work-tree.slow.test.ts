// Without `commit=`, an engine whose repository is a local folder is its work tree.

import { existsSync, rmSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { author, BRIEFLY, cProgram, moduleSource } from "../support/git.js";
import { PASSWORD, redisServer } from "../support/redis.js";

const MODULE = { protocol: "module", module: "mine.mjs", repository: "../mine" };
const TINY = "--pairs 1 --max-moves 2 --concurrency 1";

function edited(context) {
  const user = author(context);
  const mine = user.repository("mine");
  const commit = mine.commit({
    "mine.mjs": moduleSource(0),
    "gone.txt": "",
    ".gitignore": "ignored",
  });
  const build = ["sh", "-c", "test ! -e ignored && touch built"];
  user.define("mine", { ...MODULE, build });
  rmSync(user.space.path("mine/gone.txt"));
  mine.write({
    "mine.mjs": moduleSource("index", 'import { index } from "./new/index.mjs";'),
    "new/index.mjs": "export const index = -1;",
    ignored: "",
  });
  return { ...user, mine, commit };
}

test("edits, new files and deletions are played, and the user's folder is not touched", async (context) => {
  const { mine, commit, movesOf, json, run, space } = edited(context);
  const status = mine.git("status", "--porcelain", "--ignored");
  const moves = await movesOf("mine");
  expect(moves).toEqual(await movesOf("mine/mine.mjs"));
  expect(moves).not.toEqual(await movesOf("mine:commit=HEAD"));
  expect(mine.git("status", "--porcelain", "--ignored")).toBe(status);

  const [work, head] = (await json(`match mine mine:commit=HEAD ${TINY}`)).players;
  expect(work.identity).not.toBe(head.identity);
  const has = ({ definition }) => existsSync(`${definition.checkout.folder}/gone.txt`);
  expect([has(work), has(head)]).toEqual([false, true]);
  const short = commit.slice(0, 8);
  expect((await run("report")).stdout).toContain(
    `mine (work tree: ${short} with edits) vs mine:commit=HEAD (${short})`,
  );
  expect((await run("export")).stdout).toContain(`[WhiteCommit "${commit}-dirty"]`);
  expect(space.storedGames()).toBe(8);
});

test("a run goes on with the edits that it began with, even if its build is gone", async (context) => {
  const { mine, json, space } = edited(context);
  const play = `match mine material ${BRIEFLY}`;
  await json(play.replace("--pairs 1", "--pairs 2"));
  const { players } = await json(play);
  mine.write({ "new/index.mjs": "export const index = 0;" });
  rmSync(players[0].definition.checkout.folder, { recursive: true });
  await json("resume 2 --pairs 2");
  expect(space.countedGames(2)).toEqual(space.countedGames(1));
});

test("a later stage plays the edits as they were at the start", async (context) => {
  const { define, json, space } = edited(context);
  // Its build stands in for an author who goes on editing.
  const edit = `echo 'export const index = 0;' > "${space.path("mine/new/index.mjs")}"`;
  define("mine", { ...MODULE, build: ["sh", "-c", edit] });
  const stage = "[[stage]]\npairs = 1\n";
  space.write("run.toml", `engines = ["mine", "material"]\ndepth = 1\nseed = 1\n${stage}${stage}`);
  await json("match --config run.toml");
  const [first, second] = [await json("report 1"), await json("report 2")];
  expect(second.players[0].identity).toBe(first.players[0].identity);
  const index = `${second.players[0].definition.checkout.folder}/new/index.mjs`;
  expect(space.read(index.slice(space.folder.length))).toContain("-1");
});

test("a tuned work tree keeps its edits when the cache and the work tree have lost them", async (context) => {
  const { mine, json, movesOf, space } = edited(context);
  const options =
    'export const options = [{ name: "size", type: "integer", default: 5, min: 0, max: 9 }];';
  mine.write({ "mine.mjs": moduleSource(-1, options) });
  const moves = await movesOf("mine");
  space.write("params.toml", "[params.size]\nstart = 5\nmin = 0\nmax = 9");
  await json(`tune spsa mine --params params.toml --out tuned ${TINY}`);
  mine.git("reset", "--hard");
  rmSync(space.path("cache"), { recursive: true });
  expect(await movesOf("tuned")).toEqual(moves);
});

test.for(["--assume-unchanged", "--skip-worktree"])(
  "an edit of a file marked %s is played",
  async (mark, context) => {
    const { repository, define, movesOf } = author(context);
    const mine = repository("mine");
    mine.commit({ "mine.mjs": moduleSource(0) });
    mine.git("update-index", mark, "mine.mjs");
    mine.write({ "mine.mjs": moduleSource(-1) });
    define("mine", MODULE);
    expect(await movesOf("mine")).toEqual(await movesOf("mine/mine.mjs"));
  },
);

test("a generated file that is older than its new source is generated again", async (context) => {
  const { repository, define, movesOf, space } = author(context, "make");
  const mine = repository("mine");
  mine.commit({ Makefile: "mine.mjs: draft.mjs\n\tcp draft.mjs mine.mjs\n" });
  mine.write({ "mine.mjs": moduleSource(0), "draft.mjs": moduleSource(-1) });
  utimesSync(space.path("mine/mine.mjs"), 1e9, 1e9);
  define("mine", { ...MODULE, build: ["make"] });
  expect(await movesOf("mine")).toEqual(await movesOf("mine/draft.mjs"));
});

test("an edit in a submodule is played", async (context) => {
  const { repository, define, movesOf } = author(context);
  const [parts, mine] = ["parts", "mine"].map((name) => repository(name));
  parts.commit({ "index.mjs": "export const index = 0;" });
  mine.git("submodule", "add", "../parts", "parts");
  mine.commit({ "mine.mjs": moduleSource("index", 'import { index } from "./parts/index.mjs";') });
  define("mine", MODULE);
  const committed = await movesOf("mine");
  mine.write({ "parts/index.mjs": "export const index = -1;" });
  const byHand = await movesOf("mine/mine.mjs");
  expect(byHand).not.toEqual(committed);
  expect(await movesOf("mine")).toEqual(byHand);
  mine.git("-C", "parts", "commit", "-am", "Play the last move");
  expect(await movesOf("mine")).toEqual(byHand);
});

test("what the author's own build has left is no edit, and is never played", async (context) => {
  const { repository, define, shell, json, movesOf } = author(context, "cc", "make");
  const mine = repository("mine");
  mine.commit({
    "main.c": cProgram('"random"'),
    Makefile: "mine: main.o\n\t$(CC) -o mine main.o\n",
  });
  define("mine", { protocol: "hub", command: "./mine", repository: "../mine", build: ["make"] });
  shell("mine", "make");
  const { players } = await json(`match mine mine:commit=HEAD ${TINY}`);
  expect(players[0].identity).toBe(players[1].identity);

  mine.write({ "main.c": cProgram('"classic"') });
  const moves = await movesOf("mine");
  mine.git("commit", "-am", "Get stronger");
  expect(moves).toEqual(await movesOf("mine:commit=HEAD"));
});

test("damarena's own files in the repository are no edits", async (context) => {
  const { shell, define, json, space } = author(context);
  space.write("mine.mjs", moduleSource(0));
  shell(".", "git", "init");
  shell(".", "git", "add", ".");
  shell(".", "git", "commit", "-m", "A first version");
  define("mine", { ...MODULE, repository: ".." });
  for (const db of ["results/damarena.sqlite", "games.db", "games.db"]) {
    const { players } = await json(`match mine random ${TINY} --db ${db} --log talk.log`);
    expect(players[0].definition.source).not.toHaveProperty("edits");
  }
});

test("a queue takes only commits", async (context) => {
  const { run, json } = edited(context);
  const { url } = await redisServer(context);
  const env = { DAMARENA_QUEUE_PASSWORD: PASSWORD };
  const refused = await run(`match mine random --queue ${url}`, env);
  expect(refused.status).toBe(2);
  expect(refused.stderr).toMatch(/uncommitted edits \("gone.txt", "mine.mjs", .*mine:commit=HEAD/);

  await json(`match mine random ${TINY}`);
  const resumed = await run(`resume 1 --pairs 2 --queue ${url}`, env);
  expect(resumed.status).toBe(2);
  expect(resumed.stderr).toContain("uncommitted edits");
});
