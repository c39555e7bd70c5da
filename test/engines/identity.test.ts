import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { InstalledEngines } from "../../src/cluster/installed.js";
import { moduleFiles } from "../../src/engines/definitions/module-files.js";
import { saveEngine } from "../../src/engines/definitions/save.js";
import { DEFAULT_START_OPTIONS } from "../../src/engines/external/external-engine.js";
import { changedFile, hashedFiles } from "../../src/engines/external/file-hashes.js";
import { identityOf } from "../../src/engines/identity.js";
import { externalKindOf } from "../../src/engines/kinds.js";
import { define, scriptedHub } from "../support/engines.js";
import { localEngine } from "../support/local-engine.js";
import { WINDOWS } from "../support/system.js";
import { workspace } from "../support/workspace.js";

const HUB = { protocol: "hub", command: "./engine", cwd: "../dev" };
const ON_PATH = WINDOWS ? "bin/mine.exe" : "bin/mine";
const playerOf = (spec) => localEngine(spec).player;

function developer() {
  const space = workspace();
  for (const name of ["dev/engine", ON_PATH]) chmodSync(space.write(name, "binary"), 0o755);
  for (const name of ["net.txt", "my net.txt", "nets/1.txt", "talk.log", "part.mjs", "../far.txt"])
    space.write(`dev/${name}`, "// old");
  space.write("dev/main.mjs", 'import "./part.mjs";');
  space.write("dev/run.sh", '#!/bin/sh\nexec "$(dirname "$0")/engine" 2>talk.log');
  vi.stubEnv("PATH", `${space.path("bin")}${delimiter}${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  return space;
}

const POINTERS = [
  [{ options: { weights: "net.txt" } }, "dev/net.txt"],
  [{ options: { weights: "my net.txt" } }, "dev/my net.txt"],
  [{ options: { weights: "../far.txt" } }, "far.txt"],
  [{ options: { "output-weights": "net.txt" } }, "dev/net.txt"],
  [{ options: { data: "nets" } }, "dev/nets/1.txt"],
  [{ options: { data: "nets" } }, "dev/nets/added.txt"],
  [{ files: ["../dev/nets"] }, "dev/nets/added.txt"],
  [{ args: ["hub", "net.txt"] }, "dev/net.txt"],
  [{ args: ["--net=my net.txt"] }, "dev/my net.txt"],
  [{ args: ["--net=nets/{n}.txt"], options: { n: 1 } }, "dev/nets/1.txt"],
  [{ settings: { "my.ini": 'threads = 1\nnet = "net.txt"\n' } }, "dev/net.txt"],
  [{ command: "mine" }, ON_PATH],
  [{ command: "mine", args: ["net.txt"] }, ON_PATH],
  [{ command: "node", args: ["main.mjs"] }, "dev/part.mjs"],
  [{ command: "sh", args: ["-c", "./engine hub"] }, "dev/engine"],
  [{ command: "./run.sh" }, "dev/engine"],
];

test.for(POINTERS)(
  "with %j, %s is part of the engine and of its frozen copy",
  async ([more, path]) => {
    const space = developer();
    const file = define(space, "dev", { ...HUB, ...more });
    const before = localEngine(file);
    const copy = space.path("engines/old.toml");
    await saveEngine({ ...before, ...before.player }, copy, "a copy", { frozen: true });
    expect(changedFile(hashedFiles(before.player.definition))).toBeUndefined();

    space.write(path, "// new, and longer");
    expect(changedFile(hashedFiles(before.player.definition))).toBeDefined();
    expect(playerOf(file).identity).not.toBe(before.player.identity);
    expect(playerOf(copy).identity).toBe(before.player.identity);
  },
);

test.for([
  ["main.mjs", 'import "./middle.mjs"; const a = 1; if (process.env.NEVER) a = 2;'],
  ["main.mjs", 'import "./rejected.cjs";'],
  ["main.mjs", 'import "./middle.mjs"; import "./generated-later.mjs";'],
  ["main.ts", 'import { a } from "./typed"; import "./generated-later.ts";'],
])("the script %s with %j, which esbuild rejects, includes its imports", ([name, source]) => {
  const space = developer();
  space.write("dev/middle.mjs", "export * from './part.mjs';");
  space.write("dev/rejected.cjs", 'import("./part.mjs"); const a = 1; if (!a) a = 2;');
  space.write("dev/typed.ts", 'import "./part.mjs"; export const a: number = 1;');
  expect(() => moduleFiles(space.write(`dev/${name}`, source))).toThrow(/constant|generated-later/);
  const file = define(space, "dev", { ...HUB, command: "node", args: [name] });
  const { identity } = playerOf(file);
  space.write("dev/part.mjs", "// new, and longer");
  expect(playerOf(file).identity).not.toBe(identity);
});

test.for([
  { options: { learn: "net.txt" }, unhashed: ["learn"] },
  { options: { record: "talk.log", searchLogFile: "net.txt", "output-dir": "nets" } },
  { args: ["--trace", "net.txt", "-o", "{out}"], options: { out: "nets" } },
  { args: ["--save={learn}"], options: { learn: "net.txt" }, unhashed: ["learn"] },
  { args: ["--save=net.txt"], unhashed: ["../dev/net.txt"] },
  { args: ["talk.log", "--log-file", "net.txt"] },
  { args: ["."], options: { empty: "" } },
])("with %j, what the engine writes is no part of it", (more) => {
  const space = developer();
  const file = define(space, "dev", { ...HUB, ...more });
  const { identity } = playerOf(file);
  for (const name of ["dev/talk.log", "dev/net.txt", "dev/nets/2.txt"])
    space.write(name, "written");
  expect(playerOf(file).identity).toBe(identity);
});

test("an absolute path counts by its content, and a frozen copy has its own", async () => {
  const [space, other] = [developer(), developer()];
  const [here, there] = [space, other].map((each) =>
    localEngine(`${define(each, "dev", HUB)}:weights=${each.path("far.txt")}`),
  );
  expect(here.player.identity).toBe(there.player.identity);
  const copy = space.path("engines/old.toml");
  await saveEngine({ ...here, ...here.player }, copy, "a copy", { frozen: true });
  space.write("far.txt", "new");
  expect(playerOf(copy).identity).toBe(here.player.identity);
});

test("a path that leaves cwd still leads to its file from an instance's own folder", async () => {
  const space = developer();
  const file = define(space, "dev", { ...HUB, settings: { ini: "net = ../far.txt" } });
  const { definition } = playerOf(file);
  const engine = await externalKindOf(definition).adapter(definition, DEFAULT_START_OPTIONS);
  expect(engine.definition.settings).toEqual({
    ini: `net = ${space.path("far.txt")}`,
  });
});

test("a file after the colon is found from the current folder, and guards a resume", async () => {
  const space = workspace();
  scriptedHub(space, {}, { cwd: "." });
  space.write("net.txt", "one");
  const { players } = await space.json(
    "match mine:weights=net.txt random --nodes 9 --pairs 1 --max-moves 2 --concurrency 1",
  );
  expect(players[0].definition.options).toEqual({ weights: space.path("net.txt") });
  space.write("net.txt", "two");
  expect(await space.refusal("resume 1 --pairs 2")).toContain("net.txt has changed");
});

test("a worker needs the same named files, except for a run that was stored without them", async () => {
  const space = developer();
  const file = define(space, "dev", { ...HUB, options: { weights: "net.txt" } });
  const player = playerOf(file);
  const find = (more) =>
    new InstalledEngines([file]).find(
      { ...player, options: {}, limit: null, ...more },
      async () => null,
    );
  expect((await find({ hashesNamed: true })).player.identity).toBe(player.identity);
  space.write("dev/net.txt", "another");
  await expect(find({ hashesNamed: true })).rejects.toThrow("installed, but not in version");
  const identity = identityOf({ ...player.definition, named: undefined });
  expect((await find({ identity })).player.identity).toBe(identity);
});
