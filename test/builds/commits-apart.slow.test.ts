import { expect, test } from "vitest";
import { author, moduleSource } from "../support/git.js";

const TINY = "--pairs 1 --max-moves 2 --concurrency 1";

/** `patch` has one commit of its own, and lacks two of `main`. */
function parted(context) {
  const user = author(context);
  const mine = user.repository("mine");
  const fork = mine.commit({ "mine.mjs": moduleSource(0) });
  mine.git("checkout", "-b", "patch");
  const patch = mine.commit({ README: "Notes." });
  mine.git("checkout", "main");
  mine.commit();
  const main = mine.commit({ "mine.mjs": moduleSource(-1) });
  user.define("mine", { protocol: "module", module: "mine.mjs", repository: "../mine" });
  user.define("remote", { protocol: "module", module: "mine.mjs", repository: mine.url });
  const said = async (command) => (await user.run(command)).stdout.replace(/\s+/g, " ");
  return { ...user, said, fork, patch, main };
}

test("the verdict says how many commits each side has that the other lacks", async (context) => {
  const { said, json, patch, main } = parted(context);
  const engines = "mine:commit=patch,name=new mine:commit=main,name=old";
  for (const bounds of ["", "--sprt -50,0"]) {
    const text = await said(`match ${engines} ${TINY} ${bounds}`);
    expect(text).toMatch(
      /(stronger|bound)\. In git, new has 1 commit that old lacks, and old has 2 commits that new lacks\./,
    );
    expect(text).toContain(`commit=${main.slice(0, 8)}...${patch.slice(0, 8)}`);
  }
  expect((await json("report")).pairings[0].commitsApart).toEqual({ ahead: 1, behind: 2 });
  expect(await said(`gauntlet ${engines} random ${TINY}`)).toContain(
    "old has 2 commits that new lacks",
  );
  expect((await json("report")).pairings[1].commitsApart).toBeNull();
});

test.for(["mine", "remote"])(
  "%s:commit=main...patch is their common ancestor",
  async (engine, context) => {
    const { json, said, fork } = parted(context);
    const { players, pairings } = await json(
      `match ${engine}:commit=patch ${engine}:commit=main...patch ${TINY}`,
    );
    expect(players[1].definition.source.commit).toBe(fork);
    expect(pairings[0].commitsApart).toEqual({ ahead: 1, behind: 0 });
    expect(await said("report")).not.toContain("common ancestor");
  },
);
