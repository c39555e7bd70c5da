// One rule holds for every file that a command writes.

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { until, workspace } from "../support/workspace.js";

const MATCH = "match classic material --nodes 300 --pairs 4 --seed 1";
const DATABASE = "results/damarena.sqlite";

let played: Buffer | undefined;

async function withRun() {
  const space = workspace();
  if (played === undefined) await space.succeed(MATCH);
  else space.write(DATABASE, played);
  played ??= readFileSync(space.db);
  return space;
}

test.for([
  "export --max-plies 5 --out",
  "explain --out",
  "report --html",
  "db backup",
  "tune positions --out",
  "tune positions --format npy --out",
  "problems --grade easy --kind combination --out",
  "problems generate --combinations 0 --endgames 1 --seed 1 --out",
  "book generate --kind ballot --plies 1 --out",
  "book info --all-runs --nodes 1 --out",
])("%s replaces a file only with --force, and never the database", async (command) => {
  const space = await withRun();
  const database = readFileSync(space.db);
  space.write("mine.html", "precious");
  expect(await space.refusal(`${command} mine.html`)).toContain("exists; --force replaces it");
  expect(space.read("mine.html")).toBe("precious");
  await space.succeed(`${command} mine.html --force`);
  expect(space.read("mine.html")).not.toBe("precious");

  symlinkSync(space.db, space.path("link.html"));
  expect(await space.refusal(`${command} link.html --force`)).toContain("never replaced");
  expect(readFileSync(space.db).equals(database)).toBe(true);
});

test.for([
  `export --force --out ${DATABASE}-wal`,
  `export --force --out ${DATABASE}-shm`,
  "export --force --out copy.sqlite",
  `db backup --force ${DATABASE} --db copy.sqlite`,
  "db backup --force copy.sqlite --db copy.sqlite",
  `engine check classic --log ${DATABASE}`,
  "book info mine --all-runs --force --out openings/mine.pdn",
  "problems --file mine.pdn --force --out ./mine.pdn",
  "book generate --kind balanced --engine judge --force --out engines/judge.toml",
  "tune positions --format csv --rescore judge --force --out engines/judge.toml",
])("%s is refused, because it would destroy a database or an input", async (command) => {
  const space = await withRun();
  await space.succeed("db backup copy.sqlite");
  space.write("openings/mine.pdn", "32-28 19-23 *\n");
  space.write("mine.pdn", "");
  space.write("engines/judge.toml", '[options]\nevaluation = "classic"\n');
  expect(await space.refusal(command)).toContain("never replaced");
});

test.for([
  ["report RUN --html page.html", "page.html"],
  ["publish RUN --out site", "site/index.html"],
])("%s refreshes only what the same run wrote", async ([command, page]) => {
  const space = await withRun();
  await space.succeed(`${MATCH} --note second`);
  await space.succeed(`${MATCH} --db other.sqlite`);
  await space.succeed(command.replace("RUN", "1"));
  await space.succeed("runs annotate 1 refreshed");
  await space.succeed(command.replace("RUN", "1"));
  for (const other of ["2", "1 --db other.sqlite"])
    expect(await space.refusal(command.replace("RUN", other))).toContain("--force");
  expect(space.read(page)).toContain('"note":"refreshed"');
  await space.succeed(`${command.replace("RUN", "2")} --force`);
  expect(space.read(page)).toContain('"note":"second"');
});

test("a backup replaces an earlier one with --force", async () => {
  const space = await withRun();
  await space.succeed("db backup copy.sqlite");
  await space.succeed("runs rename 1 later");
  await space.succeed("db backup copy.sqlite --force");
  expect((await space.json("runs --db copy.sqlite")).runs).toMatchObject([{ name: "later" }]);
});

test
  .skipIf(process.platform === "win32")
  .for([
    "db backup out/copy",
    "tune positions --out out/copy",
    "tune positions --format npy --out out/copy",
    "export --scores --clocks --out out/copy",
  ])("%s blames its own file when it has no room, and leaves nothing", async (command) => {
  const space = workspace();
  await space.succeed("selfplay material --nodes 50 --games 100 --seed 1");
  // The limit is in blocks of 512 bytes. It leaves room for SQLite's shared memory.
  const { status, stderr } = await space.run(command, { prefix: "ulimit -f 80" });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/damarena: out\/copy: not written/)]);
  expect(readdirSync(space.path("out"))).toEqual([]);
});

test("a killed command's draft goes with the next write to its folder, and no other file does", async () => {
  const space = await withRun();
  const own = ["data.2024.partial", `data.${spawnSync(process.execPath, ["-v"]).pid}.partial`];
  for (const name of own) space.write(`out/${name}`, "the user's own");
  const drafts = () => readdirSync(space.path("out")).filter((name) => name.startsWith("slow"));
  const slow = space.start(
    "tune positions --format csv --rescore classic --depth 60 --concurrency 1 --out out/slow.csv",
  );
  await until(() => drafts().length > 0);
  await space.succeed("db backup out/first.sqlite");
  expect(drafts()).toHaveLength(1);

  slow.child.kill("SIGKILL");
  await slow.done;
  expect(existsSync(space.path("out/slow.csv"))).toBe(false);
  await space.succeed("db backup out/second.sqlite");
  expect(readdirSync(space.path("out")).toSorted()).toEqual(
    [...own, "first.sqlite", "second.sqlite"].toSorted(),
  );
});

test("the folder of an engine whose freezing was killed does not keep its name taken", async () => {
  const space = workspace();
  const script = space.write(
    "kill.mjs",
    `import fs from "node:fs";
     import { syncBuiltinESMExports } from "node:module";
     const write = fs.writeFileSync;
     fs.writeFileSync = (file, ...rest) => {
       write(file, ...rest);
       if (String(file).endsWith("kernel.wasm")) process.kill(process.pid, "SIGKILL");
     };
     syncBuiltinESMExports();`,
  );
  const env = { NODE_OPTIONS: `--import ${pathToFileURL(script).href}` };
  expect((await space.run("engine freeze classic v1", { env })).status).not.toBe(0);
  expect(readdirSync(space.path("engines"))).toEqual(["v1"]);
  await space.succeed("engine freeze classic v1");
  expect(readdirSync(space.path("engines/v1"))).toEqual(["kernel.wasm"]);

  space.write("engines/v2/notes.txt", "the user's own");
  expect(await space.refusal("engine freeze classic v2")).toContain("exists");
});
