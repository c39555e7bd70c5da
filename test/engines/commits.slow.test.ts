import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "smol-toml";
import { expect, onTestFinished, test, vi } from "vitest";
import { define } from "../support/engines.js";
import { ROOT, workspace } from "../support/workspace.js";

const QUICK = "--nodes 9 --max-moves 2 --concurrency 1";

/** No two builds give the same bytes. */
const BUILD = `const fs = require("fs");
  fs.writeFileSync("built.mjs", fs.readFileSync("source.mjs") + "// " + Math.random());`;

const ENGINE = {
  protocol: "hub",
  command: process.execPath,
  args: ["built.mjs", JSON.stringify({ library: pathToFileURL(join(ROOT, "dist/index.js")) })],
  build: [process.execPath, "-e", BUILD],
};

/** A workspace with an engine's repository in `dev`, whose tag `v1` is not its last commit. */
function developer() {
  const space = workspace();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@t.invalid", ...args], {
      cwd: space.path("dev"),
      encoding: "utf8",
    });
  const source = readFileSync(join(ROOT, "test/support/hub-engine.js"), "utf8");
  for (const version of ["v1", "v2"]) {
    space.write("dev/source.mjs", `${source}// ${version}\n`);
    space.write("dev/book.pdn", version === "v1" ? "35-30 *" : "31-26 *");
    git("init", "-q");
    git("add", ".");
    git("commit", "-qm", version);
    git("tag", version);
  }
  vi.stubEnv("DAMARENA_CACHE", space.path("cache"));
  onTestFinished(() => void vi.unstubAllEnvs());
  return { space, say: space.succeed, commit: git("rev-parse", "v1").trim() };
}

test("a run of commits shows them, and builds them again when the cache is gone", async () => {
  const { space, say, commit } = developer();
  define(space, "mine", { ...ENGINE, repository: "../dev" });
  const short = commit.slice(0, 8);
  expect(await say(`match mine:commit=v1,name=old random --pairs 1 ${QUICK}`)).toContain(short);
  expect(await say("runs")).toContain(`old (${short}) vs random`);
  expect(await say("export 1")).toContain(`[BlackCommit "${commit}"]`);

  rmSync(space.path("cache"), { recursive: true });
  await say("resume 1 --pairs 2");
  // Release 0.1.0 stored no repository, and named a build's folder after its commit.
  const folder = space.path(`cache/builds/${commit}-0123abcd`);
  space.query(`UPDATE seats SET definition = json_remove(
    replace(definition, json_extract(definition, '$.checkout.folder'), '${folder}'),
    '$.checkout', '$.named') WHERE json_extract(definition, '$.checkout') IS NOT NULL`);
  rmSync(space.path("cache"), { recursive: true });
  await say("resume 1 --pairs 3");
  expect(space.storedGames()).toBe(6);
});

test("a tuned commit is written as its repository, commit and options", async () => {
  const { space, say, commit } = developer();
  define(space, "mine", { ...ENGINE, repository: "../dev" });
  space.write("params.toml", "[params.tt-size]\nstart = 20\nmin = 16\nmax = 30");
  await say(`tune spsa mine:commit=v1 --params params.toml --pairs 1 --out nudged ${QUICK}`);
  const written = space.read("engines/nudged.toml");
  expect(written).not.toContain("cache");
  expect(parse(written)).toMatchObject({
    repository: "./../dev",
    commit,
    options: { "tt-size": "20" },
  });
  rmSync(space.path("cache"), { recursive: true });
  await say("resume 1");
});

test.for([{ cwd: "../dev" }, { repository: "../dev" }])(
  "with %j, a revision is frozen from the engine's own repository",
  async (place) => {
    const { space, say } = developer();
    space.write("dev/built.mjs", "// today");
    define(space, "mine", { ...ENGINE, ...place });
    await say("engine freeze mine old --revision v1");
    expect(space.read("engines/old/built.mjs")).toContain("// v1");
  },
);

test("an option's file that git does not hold is frozen with the revision", async () => {
  const { space, say } = developer();
  space.write("dev/net.txt", "weights");
  define(space, "mine", { ...ENGINE, cwd: "../dev" });
  await say("engine freeze mine:weights=net.txt old --revision v1");
  const { cwd, options } = parse(space.read("engines/old.toml"));
  expect(space.read(join("engines/", cwd, options.weights))).toBe("weights");
  expect(join("engines", cwd, options.weights)).toContain(join("engines", "old"));
});

test("today's program is never frozen as a revision's", async () => {
  const { space } = developer();
  space.write("dev/built.mjs", "// today");
  define(space, "mine", { ...ENGINE, cwd: "../dev", build: [] });
  expect(await space.refusal("engine freeze mine old --revision v1")).toContain("a build command");
});

/** In `developer()`, the book of `v1` begins with 35-30, and that of `v2` with 31-26. */
async function firstMoveOf(space, engine) {
  const { run } = await space.json(`match ${engine} random --book start --pairs 1 ${QUICK}`);
  return space
    .countedGames(run)
    .find(({ black }) => black === "random")
    .moves.slice(0, 5);
}

test("all commits of a repository play from the definition's book", async () => {
  const { space } = developer();
  define(space, "mine", { ...ENGINE, repository: "../dev", own_book: "../dev/book.pdn" });
  expect(await firstMoveOf(space, "mine:commit=v1")).toBe("31-26");
});

test("a program that is frozen at a revision keeps the book of that revision", async () => {
  const { space, say } = developer();
  define(space, "mine", { ...ENGINE, cwd: "../dev", own_book: "../dev/book.pdn" });
  await say("engine freeze mine kept --revision v1");
  expect(await firstMoveOf(space, "kept")).toBe("35-30");
});
