// An engine that is built from a commit plays as it does from its author's work tree.

import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { author, cProgram, moduleSource } from "../support/git.js";
import { MAIN } from "../support/workspace.js";

const MAKEFILE = "mine: main.c\n\t$(CC) $(CFLAGS) -o mine main.c\n";
const READ_KIND = `static char name[20];
const char *kind(const char *path) {
  FILE *file = fopen(path, "r");
  return file && fscanf(file, "%19s", name) == 1 && name[0] == 'c' ? name : "random";
}`;

/** Each engine is `classic` if all its parts are there, and otherwise `random` or nothing. */
async function playedBothWays(user, build, command = "./mine", repositories = ["../mine"]) {
  const { shell, define, movesOf } = user;
  const engine = { protocol: "hub", command };
  const fromGit = [];
  for (const [index, repository] of repositories.entries()) {
    define(`built${index}`, { ...engine, repository, build });
    fromGit.push(await movesOf(`built${index}`, { DAMARENA_CACHE: user.space.path(`c${index}`) }));
  }
  shell("mine", ...build);
  define("byhand", { ...engine, cwd: "../mine" });
  define("weak", {
    ...engine,
    command: process.execPath,
    args: [MAIN, "engine", "serve", "random"],
  });
  const byHand = await movesOf("byhand");
  expect(byHand).not.toEqual(await movesOf("weak"));
  return { fromGit, byHand: repositories.map(() => byHand) };
}

test("an engine has its submodules, and theirs", async (context) => {
  const user = author(context, "cc", "make");
  const [data, parts, mine] = ["data", "parts", "mine"].map((name) => user.repository(name));
  data.commit({ "kind.txt": "classic" });
  parts.git("submodule", "add", "../data", "data");
  parts.commit({ "kind.h": READ_KIND });
  mine.git("submodule", "add", "../parts", "parts");
  mine.git("submodule", "update", "--init", "--recursive");
  mine.commit({
    "main.c": cProgram('kind("parts/data/kind.txt")', '#include "parts/kind.h"'),
    Makefile: MAKEFILE,
  });
  const { fromGit, byHand } = await playedBothWays(user, ["make"], "./mine", ["../mine", mine.url]);
  expect(fromGit).toEqual(byHand);
});

test("a submodule's commit need not have been pushed", async (context) => {
  const user = author(context);
  const [parts, mine] = ["parts", "mine"].map((name) => user.repository(name));
  parts.commit({ "index.mjs": "export const index = 0;" });
  mine.git("submodule", "add", "../parts", "parts");
  mine.commit({ "mine.mjs": moduleSource("index", 'import { index } from "./parts/index.mjs";') });
  mine.write({ "parts/index.mjs": "export const index = -1;" });
  mine.git("-C", "parts", "commit", "-am", "Play the last move");
  mine.commit();
  user.define("mine", { protocol: "module", module: "mine.mjs", repository: "../mine" });
  expect(await user.movesOf("mine")).toEqual(await user.movesOf("mine/mine.mjs"));
});

test("a submodule that git's rules forbid is an error, and never an empty folder", async (context) => {
  const user = author(context);
  const [parts, mine] = ["parts", "mine"].map((name) => user.repository(name));
  parts.commit({ "weights.txt": "1" });
  mine.git("submodule", "add", "../parts", "parts");
  mine.commit({ "mine.mjs": moduleSource(0) });
  user.define("mine", { protocol: "module", module: "mine.mjs", repository: mine.url });
  const config = user.space.write("strict-config", "");
  const { status, stderr } = await user.run("match mine random", { GIT_CONFIG_GLOBAL: config });
  expect(status).toBe(2);
  expect(stderr).toContain("transport 'file' not allowed");
});

test("an engine has its LFS files, even where git is told to leave them out", async (context) => {
  const user = author(context, "cc", "make", "git-lfs");
  const mine = user.repository("mine");
  mine.git("lfs", "install", "--local");
  mine.git("lfs", "track", "kind.txt");
  mine.commit({
    "kind.txt": "classic",
    ".lfsconfig": "[lfs]\nfetchexclude = *\n",
    "main.c": cProgram('kind("kind.txt")', READ_KIND),
    Makefile: MAKEFILE,
  });
  expect(mine.git("show", "HEAD:kind.txt")).toContain("oid sha256:");
  user.env.GIT_LFS_SKIP_SMUDGE = "1";
  const { fromGit, byHand } = await playedBothWays(user, ["make"], "./mine", ["../mine", mine.url]);
  expect(fromGit).toEqual(byHand);
});

test("an LFS file that cannot be had is an error, and never its pointer", async (context) => {
  const user = author(context, "git-lfs");
  const mine = user.repository("mine");
  mine.commit({
    ".gitattributes": "weights filter=lfs\n",
    weights: `version https://git-lfs.github.com/spec/v1\noid sha256:${"1".repeat(64)}\nsize 7\n`,
    "mine.mjs": moduleSource(0),
  });
  user.define("mine", { protocol: "module", module: "mine.mjs", repository: "../mine" });
  const { status, stderr } = await user.run("match mine random");
  expect(status).toBe(2);
  expect(stderr).toMatch(/cannot check out[^]*weights/);
});

test("an engine that CMake builds finds its shared library, and its folder", async (context) => {
  const user = author(context, "cc", "make", "cmake");
  user.repository("mine").commit({
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.10)
      project(mine C)
      add_compile_definitions(HOME="\${CMAKE_SOURCE_DIR}")
      add_library(core SHARED core.c)
      add_executable(mine main.c)
      target_link_libraries(mine core)`,
    "core.c": `#include <stdio.h>\n${READ_KIND}`,
    "kind.txt": "classic",
    "main.c": cProgram('kind(HOME "/kind.txt")', "const char *kind(const char *path);"),
  });
  const build = ["sh", "-c", "cmake -S . -B out && cmake --build out"];
  const { fromGit, byHand } = await playedBothWays(user, build, "./out/mine");
  expect(fromGit).toEqual(byHand);

  // A copy without the library would work only for as long as the cache kept the build.
  const { status, stderr } = await user.run("engine freeze built0 frozen");
  expect(status).toBe(2);
  expect(stderr).toContain("the copy does not start");
});

test("a build can ask git to describe its commit", async (context) => {
  const user = author(context, "cc", "make");
  const mine = user.repository("mine");
  mine.commit({
    "main.c": cProgram("KIND"),
    Makefile: `mine: main.c\n\t$(CC) -DKIND='"'$$(git describe --dirty | sed 's/-1-g[0-9a-f]*$$//')'"' -o mine main.c\n`,
  });
  mine.git("tag", "-a", "-m", "A release", "classic");
  mine.commit();
  const { fromGit, byHand } = await playedBothWays(user, ["make"], "./mine", ["../mine", mine.url]);
  expect(fromGit).toEqual(byHand);
});

test.for([
  ["shallow", "--depth=1"],
  ["partial", "--filter=blob:none"],
  ["bare", "--bare"],
])("a %s clone can be the repository, as a folder or by its URL", async ([, flag], context) => {
  const user = author(context);
  const mine = user.repository("mine");
  mine.git("config", "uploadpack.allowFilter", "true");
  mine.commit({ "mine.mjs": moduleSource(0) });
  mine.commit({ "mine.mjs": moduleSource(-1) });
  user.shell(".", "git", "clone", flag, mine.url, "copy");
  const byHand = await user.movesOf("mine/mine.mjs");
  const isPartial = flag.includes("filter");
  // Git itself cannot fetch from a partial clone.
  for (const repository of ["../copy", ...(isPartial ? [] : [mine.url.replace(/mine$/, "copy")])]) {
    user.define("mine", { protocol: "module", module: "mine.mjs", repository });
    const cache = { DAMARENA_CACHE: user.space.path(`cache${repository.length}`) };
    expect(await user.movesOf("mine", cache)).toEqual(byHand);
  }
});

test("a repository with SHA-256 hashes plays from its folder and its URL", async (context) => {
  const user = author(context);
  const mine = user.repository("mine", "--object-format=sha256");
  const commit = mine.commit({ "mine.mjs": moduleSource(0) });
  for (const repository of [mine.url, "../mine"]) {
    user.define("mine", { protocol: "module", module: "mine.mjs", repository });
    const cache = { DAMARENA_CACHE: user.space.path(`cache${repository.length}`) };
    const { players } = await user.json("match mine random --pairs 1 --max-moves 2", cache);
    expect(players[0].definition.source.commit).toBe(commit);
  }
});

test("a partial clone fetches the files of an older commit", async (context) => {
  const user = author(context);
  const mine = user.repository("mine");
  mine.git("config", "uploadpack.allowFilter", "true");
  const first = mine.commit({ "mine.mjs": moduleSource(0) });
  const byHand = await user.movesOf("mine/mine.mjs");
  mine.commit({ "mine.mjs": moduleSource(-1) });
  user.shell(".", "git", "clone", "--filter=blob:none", mine.url, "copy");
  user.define("mine", { protocol: "module", module: "mine.mjs", repository: "../copy" });
  expect(await user.movesOf(`mine:commit=${first}`)).toEqual(byHand);
});

test("a submodule that the author has needs no network, in a linked worktree too", async (context) => {
  const user = author(context);
  const [parts, mine] = ["parts", "mine"].map((name) => user.repository(name));
  parts.commit({ "index.mjs": "export const index = 0;" });
  mine.git("submodule", "add", "../parts", "parts");
  mine.commit({ "mine.mjs": moduleSource("index", 'import { index } from "./parts/index.mjs";') });
  mine.git("worktree", "add", "../linked");
  const git = (...words) => user.shell("linked", "git", ...words);
  git("submodule", "update", "--init");
  user.space.write("linked/parts/index.mjs", "export const index = -1;");
  git("-C", "parts", "commit", "-am", "Play the last move");

  const remote = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(remote, "listening");
  onTestFinished(() => void remote.close());
  git("submodule", "set-url", "parts", `git://127.0.0.1:${remote.address().port}/parts`);
  git("commit", "-am", "Move the parts to a remote that is down");
  user.define("mine", { protocol: "module", module: "mine.mjs", repository: "../linked" });
  expect(await user.movesOf("mine")).toEqual(await user.movesOf("linked/mine.mjs"));
});

test("a folder inside a repository is not taken for its top without a word", async (context) => {
  const user = author(context);
  user
    .repository("mine")
    .commit({ "mine.mjs": moduleSource(0), "next/mine.mjs": moduleSource(-1) });
  user.define("mine", { protocol: "module", module: "mine.mjs", repository: "../mine/next" });
  expect((await user.run("match mine random")).stderr).toContain(
    'is the folder "next" of a repository',
  );
  user.define("mine", { protocol: "module", module: "next/mine.mjs", repository: "../mine/next" });
  expect(await user.movesOf("mine")).toEqual(await user.movesOf("mine/next/mine.mjs"));
});
