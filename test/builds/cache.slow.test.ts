// When a build is used again, when it is made again, and when it leaves the cache.

import {
  chmodSync,
  existsSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { author, BRIEFLY, cProgram, moduleSource } from "../support/git.js";
import { until } from "../support/workspace.js";

const MODULE = { protocol: "module", module: "mine.mjs", repository: "../mine" };
const TINY = "--pairs 1 --max-moves 2 --concurrency 1";

const folderOf = (report, seat = 0) => report.players[seat].definition.checkout.folder;

/** An engine that is strong only if it is optimised, with a branch `patch` that adds a README. */
function optimisable(context, flags = "$(CFLAGS)") {
  const user = author(context, "cc", "make");
  const mine = user.repository("mine");
  const kind = '#ifdef __OPTIMIZE__\n#define KIND "classic"\n#else\n#define KIND "random"\n#endif';
  mine.commit({
    "main.c": cProgram("KIND", kind),
    Makefile: `mine: main.c\n\t$(CC) ${flags} -o mine main.c\n`,
  });
  mine.git("checkout", "-b", "patch");
  mine.commit({ README: "Notes." });
  user.define("mine", {
    protocol: "hub",
    command: "./mine",
    repository: "../mine",
    build: ["make"],
  });
  return user;
}

/** An engine whose build notes each time that it runs, and the value of CFLAGS. */
function counted(context, more = "") {
  const user = author(context);
  const mine = user.repository("mine");
  const commits = [0, 1, 2].map((n) =>
    mine.commit({ "mine.mjs": moduleSource(0), "data.txt": `${n}` }),
  );
  const script = `echo "$(cat data.txt)$CFLAGS" >> "${user.space.path("log")}"; ${more}`;
  user.define("mine", { ...MODULE, build: ["sh", "-c", script] });
  const engine = (n) => `mine:commit=${commits[n]},name=v${n}`;
  return { ...user, engine, log: () => user.space.read("log").trim().split("\n") };
}

const PATCH_AGAINST_MAIN = "match mine:commit=patch mine:commit=main --depth 3 --pairs 3 --seed 1";

test.for([
  ["a compiler variable", "CFLAGS"],
  ["a variable that only the Makefile knows", "tuning"],
])("after a change of %s, a README scores 50%%", async ([, variable], context) => {
  const { json } = optimisable(context, `$(${variable})`);
  await json(`match mine:commit=main random ${TINY}`, { [variable]: "-O0" });
  const { pairings } = await json(PATCH_AGAINST_MAIN, { [variable]: "-O2" });
  expect(pairings[0].pentanomial).toEqual([0, 0, 3, 0, 0]);
});

test("after an upgrade of the compiler, a README scores 50%", async (context) => {
  const { json, space, shell } = optimisable(context);
  const real = shell(".", "sh", "-c", "command -v cc");
  const install = (flags) =>
    chmodSync(space.write("bin/cc", `#!/bin/sh\nexec ${real} ${flags} "$@"\n`), 0o755);
  const env = { PATH: `${space.path("bin")}${delimiter}${process.env.PATH}` };
  install("-O0");
  await json(`match mine:commit=main random ${TINY}`, env);
  install("-O2");
  const { pairings } = await json(PATCH_AGAINST_MAIN, env);
  expect(pairings[0].pentanomial).toEqual([0, 0, 3, 0, 0]);
});

test("the tools decide the build, but not the engine's identity", async (context) => {
  const { json, engine, log } = counted(context);
  const identities = new Set();
  for (const env of [{}, { UNRELATED: "1" }, { CFLAGS: "-O2" }, {}])
    identities.add((await json(`match ${engine(0)} random ${TINY}`, env)).players[0].identity);
  expect(log()).toEqual(["0", "0-O2"]);
  expect(identities.size).toBe(1);
});

test.for([
  ["edited", (file) => writeFileSync(file, "9")],
  ["truncated", (file) => truncateSync(file)],
  ["deleted", (file) => rmSync(file)],
])("a build with a file that was %s is made again", async ([, damage], context) => {
  const { json, engine, log } = counted(context);
  const data = join(folderOf(await json(`match ${engine(0)} random ${TINY}`)), "data.txt");
  for (const command of [`match ${engine(0)} random ${TINY}`, "resume 1 --pairs 2"]) {
    damage(data);
    await json(command);
    expect(readFileSync(data, "utf8")).toBe("0");
  }
  expect(log()).toEqual(["0", "0", "0"]);
});

test("a resumed run keeps its builds, or has all its commits built again by the same tools", async (context) => {
  const { json, engine, log } = counted(context);
  const report = await json(`match ${engine(0)} ${engine(1)} ${TINY}`, { CFLAGS: "-old" });
  await json("resume 1 --pairs 2", { CFLAGS: "-new" });
  expect(log()).toEqual(["0-old", "1-old"]);
  rmSync(folderOf(report, 1), { recursive: true });
  expect((await json("resume 1 --pairs 3", { CFLAGS: "-new" })).games).toBe(6);
  expect(log()).toEqual(["0-old", "1-old", "0-new", "1-new"]);
});

test("a later stage never plays builds that read different values of a variable", async (context) => {
  const { json, start, run, space, engine, log } = counted(context, 'echo "$level" > level.txt');
  const stage = (base, pairs) =>
    `[[stage]]\nengines = ["${engine(0)}", "${engine(base)}"]\npairs = ${pairs}\n`;
  space.write("run.toml", `maxMoves = 2\nconcurrency = 1\n${stage(1, 300)}${stage(2, 1)}`);
  const first = start("match --config run.toml", { level: "2" });
  await until(() => space.storedGames() > 0);
  first.child.kill("SIGKILL");
  await first.done;
  expect(log()).toEqual(["0", "1", "2"]);
  expect((await run("resume", { level: "0" })).status).toBe(0);
  const report = await json("report 2");
  const levels = [0, 1].map((seat) =>
    readFileSync(join(folderOf(report, seat), "level.txt"), "utf8"),
  );
  expect(levels).toEqual(["0\n", "0\n"]);
});

test("the least recently used builds leave a full cache, but never those of an unfinished run", async (context) => {
  const { json, start, space, engine } = counted(context);
  const unfinished = start(`match ${engine(0)} random --pairs 1000000 --concurrency 1`);
  await until(() => space.storedGames() > 0);
  unfinished.child.kill("SIGKILL");
  await unfinished.done;
  const first = folderOf(await json("report 1"));
  const second = folderOf(await json(`match ${engine(1)} random ${TINY}`));
  const weights = space.write(`cache/weights/${"0".repeat(64)}/net.bin`, "");
  const third = folderOf(await json(`match ${engine(2)} random ${TINY}`));
  const fill = (file) => {
    writeFileSync(file, "");
    truncateSync(file, 3 * 1024 ** 3);
  };
  for (const folder of [first, second, third]) fill(join(folder, "large"));
  fill(weights);
  const kept = () => [first, second, weights, third].map((path) => existsSync(path));

  await json(`match ${engine(2)} random ${TINY}`, { CFLAGS: "-a" });
  expect(kept()).toEqual([true, false, true, true]);

  await json("runs delete 1");
  fill(join(third, "larger"));
  await json(`match ${engine(2)} random ${TINY}`, { CFLAGS: "-b" });
  expect(kept()).toEqual([false, false, true, true]);
});

test("a failed build shows its first error, and keeps its whole log", async (context) => {
  const { repository, define, run } = author(context, "cc", "make");
  const noise = Array.from({ length: 60 }, (_, n) => `  int unused_error_${n};`).join("\n");
  repository("mine").commit({
    "main.c": `void first(void) {\n${noise}\n}\nint main(void) {\n  return misspelt;\n}\nvoid last(void) {\n${noise}\n}\n`,
    Makefile: "mine: main.c\n\t$(CC) -Wall -Werror=format -o mine main.c\n",
  });
  define("mine", { protocol: "hub", command: "./mine", repository: "../mine", build: ["make"] });
  const { status, stderr } = await run(`match mine random ${BRIEFLY}`);
  expect(status).toBe(2);
  expect(stderr).toMatch(/failed: it exited with status 2\nmain\.c:64:\d+: error: .*misspelt/);
  const log = readFileSync(/The whole log is in (.*)/.exec(stderr)[1], "utf8");
  expect(log.match(/warning: unused variable/g)).toHaveLength(120);
});

test("a log keeps at most 16 MB, from its start and its end", async (context) => {
  const { run, engine } = counted(
    context,
    "echo first; yes output | head -c 20000000; echo last; false",
  );
  const { stderr } = await run(`match ${engine(0)} random`);
  const file = /The whole log is in (.*)/.exec(stderr)[1];
  expect(statSync(file).size).toBeLessThanOrEqual(16 * 1024 * 1024);
  const log = readFileSync(file, "utf8");
  expect([log.slice(0, 6), log.trimEnd().slice(-4)]).toEqual(["first\n", "last"]);
});

const HANG = 'test -z "$HANG" || { trap "" INT TERM; sleep 1000 & echo $! > "$HANG"; wait; }';

/** An orphan that waits for init to reap it has ended. */
function hasEnded({ shell, space }) {
  return !/^[^Z]/.test(
    shell(".", "sh", "-c", `ps -o stat= -p ${space.read("pid").trim()} || true`),
  );
}

test("a build that hangs is ended at its definition's limit", async (context) => {
  const user = author(context, "ps");
  user.repository("mine").commit({ "mine.mjs": moduleSource(0) });
  user.define("mine", { ...MODULE, build: ["sh", "-c", HANG], buildTimeout: 3 });
  const { status, stderr } = await user.run("match mine random", { HANG: user.space.path("pid") });
  expect(status).toBe(2);
  expect(stderr).toMatch(/^Building mine at [^]*did not finish within 3 s; buildTimeout/);
  await until(() => hasEnded(user));
});

test.for(["SIGINT", "SIGTERM", "SIGKILL"])(
  "%s ends a bisection's build, and nothing of it stays in the cache",
  async (signal, context) => {
    const user = counted(context, HANG);
    const { space, start, json, engine, builds } = user;
    const { child, done } = start("bisect mine --good HEAD~2", { HANG: space.path("pid") });
    await until(() => existsSync(space.path("pid")) && space.read("pid").endsWith("\n"));
    child.kill(signal);
    expect((await done).status).toBe(signal === "SIGKILL" ? null : 130);
    await until(() => hasEnded(user));

    space.write("cache/builds/0123-4567.99999999.partial/left", "");
    const folder = folderOf(await json(`match ${engine(1)} random ${TINY}`));
    expect(builds().map((name) => space.path(`cache/builds/${name}/source`))).toEqual([folder]);
  },
);
