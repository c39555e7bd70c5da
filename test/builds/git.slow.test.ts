// Git itself: its reasons, its hooks, and remotes that are slow or shared.

import { once } from "node:events";
import { chmodSync, chownSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { commitOf } from "../../src/system/git/repository.js";
import { author, moduleSource } from "../support/git.js";
import { MAIN, until } from "../support/workspace.js";

const MODULE = { protocol: "module", module: "mine.mjs" };
const MATCH = "match mine random --pairs 1 --max-moves 2 --concurrency 1";

test("run from a hook in a linked worktree, it leaves the user's repository alone", async (context) => {
  const { repository, define, shell, space } = author(context);
  const [engine, own] = ["engine", "own"].map((name) => repository(name));
  const commit = engine.commit({ "mine.mjs": moduleSource(0) });
  own.commit({ "other.txt": "" });
  shell(".", "git", "init", "--bare", "hub.git");
  own.git("remote", "add", "origin", space.path("hub.git"));
  own.git("worktree", "add", "../linked");
  const build = ["sh", "-c", `git rev-parse HEAD > "${space.path("built")}"`];
  define("mine", { ...MODULE, repository: engine.url, build });
  const hook = `#!/bin/sh\ncd "${space.folder}" && exec "${process.execPath}" "${MAIN}" ${MATCH}\n`;
  chmodSync(space.write("own/.git/hooks/pre-push", hook), 0o755);

  const config = space.read("own/.git/config");
  shell("linked", "git", "push", "origin", "HEAD");
  expect(space.storedGames()).toBe(2);
  expect(space.read("own/.git/config")).toBe(config);
  expect(own.git("for-each-ref", "refs/damarena")).toBe("");
  expect(shell("linked", "git", "status", "--porcelain")).toBe("");
  expect(space.read("built").trim()).toBe(commit);
});

test("git's own reason is given", async (context) => {
  const { repository, define, run, space } = author(context);
  const mine = repository("mine");
  mine.commit({ "mine.mjs": moduleSource(0) });
  const errorWith = async (repositoryName, changes = "", env = {}) => {
    define("mine", { ...MODULE, repository: repositoryName });
    const { status, stderr } = await run(`match mine${changes} random`, env);
    expect(status).toBe(2);
    return stderr;
  };
  expect(await errorWith(`${mine.url}-gone`)).toContain("does not appear to be a git repository");
  expect(await errorWith(mine.url, ":commit=typo")).toContain('no git revision "typo"');
  expect(await errorWith("../mine", ":commit=typo")).toContain('no git revision "typo"');
  expect(await errorWith("../nowhere")).toContain("no such folder");
  if (process.getuid() === 0) chownSync(space.path("mine"), 1, 1);
  const asOther = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" };
  expect(await errorWith("../mine", "", asOther)).toContain("--add safe.directory");
});

test("a branch or a tag that only the remote has is fetched, without changing the user's own", async (context) => {
  const { repository, define, json, shell } = author(context);
  const hub = repository("hub");
  hub.commit({ "mine.mjs": moduleSource(0) });
  shell(".", "git", "clone", "hub", "mine");
  const before = shell("mine", "git", "for-each-ref");
  hub.git("checkout", "-b", "patch");
  const patch = hub.commit();
  define("mine", { ...MODULE, repository: "../mine" });
  for (const revision of ["patch", "origin/patch", patch.slice(0, 9)]) {
    const { players } = await json(MATCH.replace("mine", `mine:commit=${revision}`));
    expect(players[0].definition.source.commit).toBe(patch);
  }
  const own = ["refs/heads", "refs/remotes", "refs/tags"];
  expect(shell("mine", "git", "for-each-ref", ...own)).toBe(before);
});

test("processes that want one commit of one URL share its fetch and its build", async (context) => {
  const { repository, define, run, space } = author(context);
  const mine = repository("mine");
  mine.commit({ "mine.mjs": moduleSource(0) });
  const build = ["sh", "-c", `echo built >> "${space.path("builds")}"; sleep 1`];
  define("mine", { ...MODULE, repository: mine.url, build });
  const runs = await Promise.all([1, 2, 3, 4, 5, 6].map((n) => run(`${MATCH} --db ${n}.sqlite`)));
  for (const { status, stderr } of runs) expect(status, stderr).toBe(0);
  expect(space.read("builds")).toBe("built\n");
  expect(readdirSync(space.path("cache/repositories"))).toHaveLength(1);
});

/** A server on loopback that accepts a connection and never answers. */
async function silentRemote() {
  const server = createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const connected = once(server, "connection");
  const closed = connected.then(([socket]) => once(socket, "close"));
  return { url: `git://127.0.0.1:${server.address().port}/mine`, closed };
}

test("a remote that never answers is given up at the limit", async (context) => {
  const { env } = author(context);
  vi.stubEnv("DAMARENA_CACHE", env.DAMARENA_CACHE);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { url } = await silentRemote();
  await expect(commitOf(url, "main", { limitMs: 600 })).rejects.toThrow(
    "git did not finish within the limit of 0.01 minutes",
  );
});

test.for([
  ["SIGINT", 130],
  ["SIGKILL", null],
])("%s ends the wait for a remote, and git with it", async ([signal, status], context) => {
  const { define, start } = author(context);
  const { url, closed } = await silentRemote();
  define("mine", { ...MODULE, repository: url });
  const { child, output, done } = start(MATCH);
  await until(() => output.stderr.includes(`Git is still fetching ${url}`));
  child.kill(signal);
  expect((await done).status).toBe(status);
  await closed;
});
