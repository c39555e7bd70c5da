// Opening a database that is old or read-only, or that another machine uses.

import { chmodSync, cpSync, readdirSync, readFileSync, symlinkSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { FORMAT_VERSION } from "../../src/store/schema.js";
import { ROOT, until, workspace } from "../support/workspace.js";

const DATABASE = "results/damarena.sqlite";
const filesIn = (space, folder = "results") => readdirSync(space.path(folder)).toSorted();
const versionOf = (space, file?) => space.query("PRAGMA user_version", file)[0].user_version;

describe("an old database", () => {
  const OLD = gunzipSync(readFileSync(join(ROOT, `test/data/formats/0.1.0/${DATABASE}.gz`)));
  const COPY = "damarena.sqlite.format-1.backup";

  function withOld() {
    const space = workspace();
    space.write(DATABASE, OLD);
    return space;
  }

  test.for(["runs rename match new", "resume match --pairs 3"])(
    "is copied before %s upgrades it, with one notice",
    async (command) => {
      const space = withOld();
      const games = space.query("SELECT * FROM games");
      expect((await space.run("runs")).stderr).toBe("");
      expect([versionOf(space), filesIn(space)]).toEqual([1, ["damarena.sqlite"]]);

      const { status, stderr } = await space.run(command);
      expect([status, stderr]).toEqual([
        0,
        expect.stringMatching(`warning: .* upgraded .*${COPY}`),
      ]);
      const copy = space.path(`results/${COPY}`);
      expect([versionOf(space), versionOf(space, copy)]).toEqual([FORMAT_VERSION, 1]);
      expect(space.query("SELECT * FROM games", copy)).toEqual(games);
      expect((await space.run("runs annotate 1 again")).stderr).toBe("");
      expect(filesIn(space)).toEqual(["damarena.sqlite", COPY]);
    },
  );

  test("is copied once by processes that start together, beside an earlier copy", async () => {
    const space = withOld();
    space.write(`results/${COPY}`, "earlier");
    const ends = await Promise.all(
      [1, 2, 3].map((run) => space.start(`runs annotate ${run} x`).done),
    );
    expect(ends.map(({ status }) => status)).toEqual([0, 0, 0]);
    expect(filesIn(space)).toEqual(["damarena.sqlite", "damarena.sqlite.format-1-2.backup", COPY]);
    expect(space.read(`results/${COPY}`)).toBe("earlier");
  });

  test.skipIf(process.platform === "win32").for([OLD.length, 3 * 2 ** 30])(
    "of %i bytes is read in a read-only folder",
    async (bytes) => {
      const space = workspace();
      const file = space.write("100% #1?/old.sqlite", OLD);
      truncateSync(file, bytes);
      // Root can write to any folder, but cannot make a log through this link.
      symlinkSync("nowhere/log", `${file}-wal`);
      chmodSync(dirname(file), 0o555);
      onTestFinished(() => chmodSync(dirname(file), 0o755));
      const { status, stdout, stderr } = await space.start([
        "report",
        "match",
        "--json",
        "--db",
        file,
      ]).done;
      expect([status, stderr]).toEqual([0, ""]);
      expect(JSON.parse(stdout).games).toBe(4);
    },
  );

  test.skipIf(process.platform === "win32")("is left alone if the copy has no room", async () => {
    const space = withOld();
    const { status, stderr } = await space.run("runs rename 1 new", { prefix: "ulimit -f 80" });
    expect([status, stderr]).toEqual([1, expect.stringMatching(`not upgraded.*${COPY}`)]);
    expect([versionOf(space), filesIn(space)]).toEqual([1, ["damarena.sqlite"]]);
  });
});

describe.runIf(process.platform === "linux")("a database on a shared drive", () => {
  const ENDLESS = "match random material --nodes 2000 --pairs 1000000 --concurrency 1";

  /** Options for a process with this host name, and with a kernel of its own if one is named. */
  function on(space, host: string, kernel?: string) {
    const script = space.write(
      `${host}-${kernel}.mjs`,
      `import fs from "node:fs";
       import os from "node:os";
       import { syncBuiltinESMExports } from "node:module";
       const [read, kernel] = [fs.readFileSync, ${JSON.stringify(kernel)}];
       fs.readFileSync = (file, ...rest) =>
         kernel && String(file).endsWith("/boot_id") ? kernel : read(file, ...rest);
       os.hostname = () => "${host}";
       syncBuiltinESMExports();`,
    );
    return { env: { NODE_OPTIONS: `--import ${pathToFileURL(script).href}` } };
  }

  async function playing() {
    const space = workspace();
    const match = space.start(ENDLESS, on(space, "desk", "first"));
    await until(() => space.storedGames() > 0);
    return { space, match };
  }

  test("is refused to a second machine, whatever its name, but not to a container", async () => {
    const { space, match } = await playing();
    for (const [command, host] of [
      ["runs", "laptop"],
      [ENDLESS, "desk"],
    ]) {
      const { status, stderr } = await space.run(command, on(space, host, "second"));
      expect([status, stderr]).toEqual([2, expect.stringContaining("another machine, desk,")]);
    }
    expect((await space.run("runs annotate 1 x", on(space, "container", "first"))).status).toBe(0);

    cpSync(space.path("results"), space.path("copy"), { recursive: true });
    const copy = await space.run("runs --db copy/damarena.sqlite", on(space, "laptop", "second"));
    expect(copy.stderr).not.toContain("another machine");
    expect(filesIn(space, "copy").filter((name) => name.includes("-open-"))).toEqual([]);
    expect(match.child.exitCode).toBeNull();
  });

  test.for(["SIGINT", "SIGKILL"] as const)("is free for any machine after %s", async (signal) => {
    const { space, match } = await playing();
    match.child.kill(signal);
    await match.done;
    expect((await space.run("runs delete 1", on(space, "laptop", "second"))).status).toBe(0);
    expect(filesIn(space)).toEqual(["damarena.sqlite"]);
  });
});
