import { expect, test } from "vitest";
import { readOwnBook } from "../../src/engines/own-book/find-own-book.js";
import { defineFromGit, gitHub } from "../support/lab.js";
import { until, workspace } from "../support/workspace.js";

const QUICK = "--depth 1 --loss 100 --book ballot --concurrency 1";

/** `sourceOf` gives the engine that each commit builds. The first is tagged `v0`. */
function history(length, sourceOf) {
  const space = workspace();
  const hub = gitHub(space);
  const commits = Array.from({ length: length + 1 }, (_, index) =>
    hub.push("main", sourceOf(index), `Change ${index}`),
  );
  hub.git("tag", "v0", commits[0]);
  defineFromGit(space, "../dev");
  const options = { env: { DAMARENA_CACHE: space.path("cache") } };
  const start = (flags = "") => space.start(`bisect mine --good v0 ${QUICK} ${flags}`, options);
  return {
    space,
    commits,
    start,
    bisect: async (flags = "") => JSON.parse((await start(`--json ${flags}`).done).stdout),
  };
}

test("a regression is found among 16 commits, past one that does not build and an interruption", async () => {
  const { space, commits, start } = history(16, (index) => {
    if (index === 8) return "broken";
    return index < 11 ? "classic:noise=5" : "classic:noise=900";
  });
  const first = start();
  await until(() => first.output.stderr.includes("Run 2"));
  expect(await space.refusal("runs delete 1")).toContain("a job that another process is playing");
  first.child.kill("SIGINT");
  expect(await first.done).toMatchObject({
    status: 130,
    stdout: expect.stringContaining("The same command continues"),
  });

  const resumed = space.start("resume 1 --json", { env: { DAMARENA_CACHE: space.path("cache") } });
  const found = JSON.parse((await resumed.done).stdout);
  expect(found).toMatchObject({
    status: "found",
    commit: commits[11],
    commits: 16,
    suspects: [{ subject: "Change 11" }],
  });
  expect(found.chance).toBeGreaterThanOrEqual(0.95);
  expect(found.skipped).toEqual([
    { commit: commits[8], subject: "Change 8", reason: expect.stringContaining("engine.c:7") },
  ]);
  expect(found.steps.map(({ run }) => run)).toEqual(
    space
      .query("SELECT id FROM runs")
      .map(({ id }) => id)
      .toSorted((a, b) => a - b),
  );

  const games = space.storedGames();
  expect((await start().done).stdout.replaceAll("\n", " ")).toMatch(
    /lost in \w{8} \(Change 11\)\. That is [>\d.]+% sure/,
  );
  expect(space.storedGames()).toBe(games);
  expect(space.query("SELECT kind, state FROM jobs")).toEqual([
    { kind: "bisect", state: "finished" },
  ]);
});

test("a commit that plays the same moves is no loss, after one short test", async () => {
  const { start, bisect } = history(2, () => "classic");
  const flags = "--loss 20 --book default";
  expect(await bisect(flags)).toMatchObject({
    status: "no-loss",
    steps: [{ pairing: { identical: true, identicalPairs: 300 } }],
  });
  expect((await start(flags).done).stdout).toContain("plays the same moves as the good one");
});

test("it names all the suspects beside a broken commit, and says when nothing was lost", async () => {
  const sources = ["classic:noise=5", "classic:noise=5", "broken", "random"];
  const { space, commits, bisect } = history(3, (index) => sources[index]);
  const found = await bisect();
  expect(found).toMatchObject({ status: "found", commit: null });
  expect(found.suspects.map(({ commit }) => commit)).toEqual(commits.slice(2));
  expect(await bisect(`--bad ${commits[1]}`)).toMatchObject({
    status: "no-loss",
    commit: null,
    suspects: [],
  });

  expect(await space.refusal("bisect mine --good main --bad v0")).toContain("must come after");
  expect(await space.refusal("bisect classic --good v0")).toContain("needs a repository");
});

test("every commit plays from the good commit's book, although the file changes", async () => {
  const { space } = history(2, (index) => (index < 2 ? "classic:noise=5" : "random"));
  const book = JSON.stringify(space.write("own.pdn", "32-28 *"));
  const edit = `if (source === "random") fs.writeFileSync(${book}, "31-27 *");`;
  defineFromGit(space, "../dev", edit);
  const { status, stderr } = await space.run(`bisect mine:ownBook=own.pdn --good v0 ${QUICK}`, {
    env: { DAMARENA_CACHE: space.path("cache") },
  });
  expect([status, space.read("own.pdn")], stderr).toEqual([0, "31-27 *"]);
  const books = space.query("SELECT DISTINCT definition ->> '$.ownBook.hash' AS hash FROM seats");
  expect(books).toEqual([{ hash: readOwnBook(space.write("first.pdn", "32-28 *")).hash }]);
});

test("the tests that an earlier release stored become steps of the bisection", async () => {
  const { space, bisect } = history(2, (index) => (index < 2 ? "classic:noise=5" : "random"));
  const found = await bisect();
  const games = space.storedGames();
  space.query("UPDATE jobs SET kind = 'play', request = NULL, spec = '{}'");
  expect(await bisect()).toEqual(found);
  expect(space.storedGames()).toBe(games);
  expect(space.query("SELECT kind FROM jobs")).toEqual([{ kind: "bisect" }]);
});
