import { expect, test } from "vitest";
import { findRun, insertRun } from "../../src/store/runs.js";
import { saveStep } from "../../src/store/steps.js";
import { withStore } from "../../src/store/store.js";
import { PublicStore } from "../../src/web/public/store.js";
import { reportJson } from "../../src/web/report-file.js";
import { runView } from "../../src/web/run-view.js";
import { workspace } from "../support/workspace.js";

const viewOf = (db, seenAs = (store) => store) =>
  withStore(db, "read", (store) => runView(seenAs(store), findRun(seenAs(store)), null));

async function storedView(fields, steps = [], seenAs?) {
  const { db } = workspace();
  await withStore(db, "create", (store) => {
    const { id } = insertRun(store, { name: null, note: null, status: "finished", ...fields });
    for (const [index, validation] of steps.entries())
      saveStep(store, id, { step: index + 1, figures: { training: 0.1, validation } });
  });
  return viewOf(db, seenAs);
}

test("an SPSA run's curves begin at the starting values, and its page names the tuned engine", async () => {
  const space = workspace();
  space.write("params.toml", "[params.noise]\nstart = 7\nmin = 0\nmax = 50\n");
  await space.succeed(
    "tune spsa classic --params params.toml --pairs 16 --nodes 20 --out nudged --concurrency 1",
  );
  const { steps, description } = await viewOf(space.db);
  expect([steps[0], steps[1].step]).toEqual([{ step: 0, figures: { noise: 7 } }, 16]);
  expect(description.figures).toContainEqual([
    "Tuned engine",
    expect.stringMatching(/^nudged, in .*nudged\.toml$/),
  ]);
});

test("a fit's final loss is that of its best epoch, whose weights it keeps", async () => {
  const settings = { kind: "texel", subject: "classic", runs: [], out: "fitted.toml" };
  const { description } = await storedView({ settings }, [0.6, 0.512345, 0.52]);
  expect(description.figures.slice(1)).toEqual([
    ["Final loss", "0.512345 on the validation games, at epoch 2"],
    ["Written to", "fitted.toml"],
  ]);
});

test.for(["/home/ada/games/a.pdn", "C:\\Users\\ada king\\games\\a.pdn", "\\\\ada\\share\\a.pdn"])(
  "a report file has only the last name of %s, and the note as it was written",
  async (file) => {
    const note = "40/60 1/2 https://example.org/a/b";
    const settings = { kind: "import", files: [file] };
    const view = await storedView({ settings, note }, [], (store) => new PublicStore(store));
    const json = reportJson(view, new Date(0));
    expect(json).not.toMatch(/\bada\b/);
    expect(JSON.parse(json)).toMatchObject({
      written: "1970-01-01T00:00:00.000Z",
      description: { heading: ["Run 1, import of a.pdn", note] },
    });
  },
);

test("report --html holds no folder of an engine or a book", async () => {
  const space = workspace();
  const engine = space.write(
    "my engines/first.mjs",
    "export default () => ({ think: ({ position }) => ({ move: position.legalMoves()[0] }) });",
  );
  const book = space.write("my books/one.pdn", "32-28 *");
  await space.succeed(["match", engine, "random", "--book", book, "--pairs", "1", "--nodes", "1"]);
  await space.succeed("report --html");
  const page = space.read("run-1.html");
  expect(page).toContain("book one.pdn");
  expect(page).not.toMatch(/my engines|my books|damarena-\w{6}/);
});
