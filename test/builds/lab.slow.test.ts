// A lab plays what was submitted, and one commit's build holds up no other test.

import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { author, moduleSource } from "../support/git.js";
import { BRIEF, ENDLESS, serveLab, tokenIn } from "../support/lab.js";
import { until } from "../support/workspace.js";

const MODULE = { protocol: "module", module: "mine.mjs", repository: "../mine" };

async function labOf({ space, env }) {
  return serveLab(space, await tokenIn(space, "ada"), "--port 0 --concurrency 1", env);
}

test("a waiting test plays its engines as they were submitted", async (context) => {
  const user = author(context);
  const { define, space, json } = user;
  user.repository("mine").commit({ "mine.mjs": moduleSource(0), "other.mjs": moduleSource(-1) });
  define("mine", MODULE);
  define("own", { options: { evaluation: "material" } });
  const before = (await json("engine list own mine")).engines.map(({ identity }) => identity);
  const lab = await labOf(user);
  await lab.submit(ENDLESS, 1);
  await lab.submit({ ...BRIEF, engines: ["own", "mine"] });
  define("own", { options: { evaluation: "classic" } });
  define("mine", { ...MODULE, module: "other.mjs" });
  // Deleting a run removes the kernels and weights that nothing needs any more.
  await json("match random material --pairs 1 --depth 1 --name other");
  await json("runs delete other");
  await lab.change("tests/1/cancel");

  const { state, runs } = await lab.ended(2);
  expect(state).toBe("finished");
  const { players } = await space.json(`report ${runs[0]}`);
  expect(players[0].identity).toBe(before[0]);
  expect(players[1].definition.command).toMatch(/mine\.mjs$/);
});

test("a waiting test never plays a program that has changed since it was submitted", async (context) => {
  const user = author(context);
  user.space.write("engines/own.mjs", moduleSource(0));
  user.define("own", { protocol: "module", module: "own.mjs" });
  const lab = await labOf(user);
  await lab.submit(ENDLESS, 1);
  await lab.submit({ ...BRIEF, engines: ["own", "random"] });
  user.space.write("engines/own.mjs", moduleSource(-1));
  await lab.change("tests/1/cancel");
  expect(await lab.ended(2)).toMatchObject({
    state: "error",
    error: expect.stringContaining("own.mjs has changed"),
  });

  user.space.write("engines/own.mjs", moduleSource(0));
  await lab.change("tests/2/resume");
  expect((await lab.ended(2)).state).toBe("finished");
});

test("a lab takes only commits, and the common ancestor of two branches is one", async (context) => {
  const user = author(context);
  const mine = user.repository("mine");
  const fork = mine.commit({ "mine.mjs": moduleSource(0) });
  mine.git("branch", "patch");
  mine.commit();
  mine.write({ "mine.mjs": moduleSource(-1) });
  user.define("mine", MODULE);
  const lab = await labOf(user);
  const submit = (engine) => lab.submit({ ...BRIEF, engines: [engine, "random"] });
  expect((await submit("mine")).error).toMatch(
    /uncommitted edits \("mine.mjs"\).*mine:commit=HEAD/,
  );
  expect((await submit("mine:commit=main...patch")).commits).toMatchObject([{ commit: fork }]);
  expect((await submit("mine:commit=main...--help")).error).toContain("unknown branch");
});

test("40 tests of one commit share its build, and a later test does not wait for it", async (context) => {
  const user = author(context);
  const { space } = user;
  user.repository("mine").commit({ "mine.mjs": moduleSource(0) });
  const [builds, go] = [space.path("builds"), space.path("go")];
  const script = `echo built >> "${builds}"; until test -e "${go}"; do sleep 0.1; done; echo "a.c:1: error: no"; false`;
  user.define("mine", { ...MODULE, build: ["sh", "-c", script] });
  const lab = await labOf(user);
  for (let count = 0; count < 40; count++)
    await lab.submit({ ...BRIEF, engines: ["mine", "random"] });
  await until(() => existsSync(builds));
  await lab.submit(BRIEF);
  expect((await lab.ended(41)).state).toBe("finished");

  space.write("go", "");
  for (let number = 1; number <= 40; number++)
    expect((await lab.ended(number)).error).toContain("a.c:1: error: no");
  expect(space.read("builds")).toBe("built\n");

  const log = (headers) => fetch(`${lab.url}/api/lab/tests/1/build-log`, { headers });
  const token = await tokenIn(space, "bob");
  expect(await (await log({ Authorization: `Bearer ${token}` })).text()).toContain(
    "a.c:1: error: no",
  );
  expect((await log({})).status).toBe(401);

  await lab.change("tests/1/resume");
  await lab.ended(1);
  expect(space.read("builds")).toBe("built\nbuilt\n");
});
