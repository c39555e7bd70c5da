// Work that a release left unfinished ends as that release would have ended it.

import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parse } from "smol-toml";
import { describe, expect, test } from "vitest";
import { latestTests } from "../src/store/lab/tests.js";
import { withStore } from "../src/store/store.js";
import { contentHash } from "../src/system/content-hash.js";
import { ROOT, workspace } from "./support/workspace.js";

const FORMATS = join(ROOT, "test/data/formats");
const WITH_JOBS = readdirSync(FORMATS).filter((name) => existsSync(join(FORMATS, name, "jobs")));

/** The status of each run whose name matches, with the number and the hash of its counted games. */
function runsIn(space, names: RegExp) {
  const runs = space.query("SELECT id, name, status FROM runs WHERE name IS NOT NULL");
  const entries = runs.map(({ id, name, status }) => {
    const games = space.countedGames(id).map(({ moves, result }) => ({ moves, result }));
    const hash = contentHash(Buffer.from(JSON.stringify(games))).slice(0, 16);
    return [name, { status, games: games.length, hash }];
  });
  return only(Object.fromEntries(entries), names);
}

function only(runs, names: RegExp) {
  const entries = Object.entries(runs).filter(([name]) => names.test(name));
  expect(entries).not.toEqual([]);
  return Object.fromEntries(entries);
}

describe.for(WITH_JOBS)("the jobs of version %s", (version) => {
  const sample = (name) => readFileSync(join(FORMATS, version, name));
  const { token, training, stored, resumed } = JSON.parse(String(sample("jobs/expected.json")));

  function restored() {
    const space = workspace();
    cpSync(join(FORMATS, version, "engines"), space.path("engines"), { recursive: true });
    space.write("engines/frozen/kernel.wasm", gunzipSync(sample("engines/frozen/kernel.wasm.gz")));
    for (const book of ["book.pdn", "openings/small.pdn"]) space.write(book, sample("book.pdn"));
    space.write("results/damarena.sqlite", gunzipSync(sample("jobs/damarena.sqlite.gz")));
    return space;
  }

  test("every game, review and standing is there, before an upgrade and after it", async () => {
    const space = restored();
    for (const command of ["runs", "runs annotate swiss-begun upgraded"]) {
      await space.succeed(command);
      expect(runsIn(space, /./)).toEqual(stored.runs);
      expect(await space.json("report swiss-ended")).toMatchObject(stored.swiss);
      expect(await space.succeed("export swiss-ended --pairing 0")).toBe(
        String(sample("jobs/reviewed.pdn")),
      );
    }
  });

  test("a Swiss event with a bye is resumed", async () => {
    const space = restored();
    expect(await space.json("resume swiss-begun")).toMatchObject(resumed.swiss);
    expect(runsIn(space, /^swiss/)).toEqual(only(resumed.runs, /^swiss/));
  });

  test("stages are resumed, and the later ones played", async () => {
    const space = restored();
    await space.succeed("resume stages-begun-stage2");
    expect(runsIn(space, /^stages/)).toEqual(only(resumed.runs, /^stages/));
  });

  test("a training job is resumed, and gives the same engine", async () => {
    const space = restored();
    await space.succeed(training);
    expect(runsIn(space, /^trained/)).toEqual(only(resumed.runs, /^trained/));
    // On a kernel older than today's, the definition also lists the options that were not fitted.
    expect(parse(space.read("engines/trained-1.toml")).options).toMatchObject(resumed.trained);
  });

  test("resume continues a training job as far as its stored settings allow", async () => {
    const space = restored();
    const { stderr } = await space.run("resume trained-1-games");
    // That release did not store the settings of the fit.
    const lacksSettings = version === "11fdfce";
    expect(stderr.includes('repeat its "tune rounds" command')).toBe(lacksSettings);
    const played = lacksSettings ? /^trained-1-games/ : /^trained/;
    expect(runsIn(space, /^trained/)).toEqual(only(resumed.runs, played));
  });

  test("a lab knows its token, and plays its unfinished and waiting tests", async () => {
    const space = restored();
    await space.succeed("lab serve --port 0 --concurrency 1 --until-idle");
    expect(runsIn(space, /-\d-stage/)).toEqual(only(resumed.runs, /-\d-stage/));
    const tests = await withStore(space.db, "read", (store) =>
      latestTests(store, 100, 100).toReversed(),
    );
    expect(tests).toMatchObject(resumed.tests.map((each, index) => ({ ...each, id: index + 1 })));
    expect(
      space.query("SELECT DISTINCT test FROM submission_events WHERE event = 'submitted'"),
    ).toHaveLength(tests.length);
    expect(space.query("SELECT name, hash FROM tokens")).toEqual([
      { name: "anna", hash: contentHash(Buffer.from(token)) },
    ]);
  });
});
