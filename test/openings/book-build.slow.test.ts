import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { unpackSearches } from "../../src/game/searches.js";
import { define, served } from "../support/engines.js";
import { WINDOWS } from "../support/system.js";
import { until, workspace } from "../support/workspace.js";

const BUILD = "book build --engine classic --nodes 300";

test("a book has the positions that were asked for, and the same at any concurrency", async () => {
  const space = workspace();
  const built = await space.json(`${BUILD} --positions 70 --out one.pdn --concurrency 1`);
  await space.succeed(`${BUILD} --positions 70 --out three.pdn --concurrency 3`);
  expect(built).toMatchObject({ file: "one.pdn", positions: 70 });
  expect(space.read("three.pdn")).toBe(space.read("one.pdn"));
  expect((await space.json("import one.pdn")).imported).toBe(1);
});

test("an external engine gives the same scores as the engine that it serves", async () => {
  const space = workspace();
  served(space, "outside", "classic");
  await space.succeed(`${BUILD} --positions 12 --out a.pdn`);
  await space.succeed("book build --engine outside --nodes 300 --positions 12 --out b.pdn");
  const moves = (file) => space.read(file).replace(/^\[.*/gm, "");
  expect(moves("b.pdn")).toBe(moves("a.pdn"));
});

test("the same command grows a book, also a gzipped one, and never shrinks it", async () => {
  const space = workspace();
  const sizes = [];
  for (const positions of [5, 9, 3])
    sizes.push((await space.json(`${BUILD} --positions ${positions} --out a.pdn.gz`)).positions);
  expect(sizes).toEqual([5, 9, 9]);
  expect((await space.json(`${BUILD} --positions 3 --out a.pdn.gz --force`)).positions).toBe(3);
});

test.skipIf(WINDOWS)("an interrupted build continues to the same book", async () => {
  const space = workspace();
  const build = (positions, file) =>
    `book build --engine classic --nodes 20000 --positions ${positions} --out ${file}`;
  // No machine finishes this build before it prints its progress.
  const { child, output, done } = space.start(build(100_000, "cut.pdn"));
  await until(() => /\d\d of 100,000/.test(output.stderr));
  child.kill("SIGINT");
  expect(await done).toMatchObject({ status: 130, stderr: expect.stringContaining("To continue") });
  const { positions: kept } = await space.json(build(1, "cut.pdn"));
  expect(kept).toBeGreaterThan(1);
  await space.succeed(build(kept + 100, "cut.pdn"));
  await space.succeed(build(kept + 100, "whole.pdn"));
  expect(space.read("cut.pdn")).toBe(space.read("whole.pdn"));
});

test("a file is continued only if it is the unedited work of the same search", async () => {
  const space = workspace();
  await space.succeed(`${BUILD} --positions 3 --out a.pdn`);
  const book = space.read("a.pdn");
  const more = "--positions 9 --out a.pdn";
  for (const { content = book, command = BUILD, message } of [
    { command: "book build --engine classic --nodes 301", message: "its scores come from" },
    { command: "book build --engine material --nodes 300", message: "its scores come from" },
    { command: `${BUILD} --variant killer`, message: "it is for international" },
    { content: book.replace("]}", "] my idea}"), message: "it has been edited" },
    { content: "1. 32-28 *\n", message: "book build did not make it" },
  ]) {
    space.write("a.pdn", content);
    expect(await space.refusal(`${command} ${more}`)).toContain(message);
    expect(space.read("a.pdn")).toBe(content);
  }
  space.write("a.pdn", book.replaceAll("\n", "\r\n"));
  expect((await space.json(`${BUILD} ${more}`)).positions).toBe(9);
});

test("an edit that is made during a build is kept", async () => {
  const space = workspace();
  const build = "book build --engine classic --nodes 20000 --out a.pdn --positions";
  await space.succeed(`${build} 3`);
  const { output, done } = space.start(`${build} 100000`);
  await until(() => output.stderr.includes(" of 100,000"));
  const edited = space.read("a.pdn").replace("]}", "] my idea}");
  space.write("a.pdn", edited);
  expect(await done).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("a.pdn was edited during the build"),
  });
  expect(space.read("a.pdn")).toBe(edited);
});

test.skipIf(WINDOWS)("a build replaces its own save, but not one that was edited", async () => {
  const space = workspace();
  const { child, output, done } = space.start(
    "book build --engine classic --nodes 20000 --positions 100000 --out a.pdn",
  );
  const first = await until(() => existsSync(space.path("a.pdn")) && space.read("a.pdn"));
  await until(() => space.read("a.pdn") !== first || child.exitCode !== null);
  expect(child.exitCode).toBeNull();

  const edited = space.read("a.pdn").replace("]}", "] my idea}");
  space.write("a.pdn", edited);
  // After two more lines of progress, the interrupted build has positions to save.
  const lines = output.stderr.split("\n").length;
  await until(() => output.stderr.split("\n").length >= lines + 2 || child.exitCode !== null);
  child.kill("SIGINT");
  const { stderr } = await done;
  expect(stderr).toContain("a.pdn was edited during the build");
  expect(stderr).not.toContain("Stopped.");
  expect(space.read("a.pdn")).toBe(edited);
});

test("an engine can grow the book that it plays from", async () => {
  const space = workspace();
  await space.succeed(`${BUILD} --positions 3 --out a.pdn`);
  define(space, "mine", { own_book: "../a.pdn" });
  const grown = await space.json("book build --engine mine --nodes 300 --positions 6 --out a.pdn");
  expect(grown.positions).toBe(6);
});

test("an engine without scores builds nothing", async () => {
  const space = workspace();
  const { status, stderr } = await space.run("book build --engine random --out a.pdn");
  expect(status).toBe(1);
  expect(stderr).toContain("random gives no score for B:W");
  expect(existsSync(space.path("a.pdn"))).toBe(false);
});

test("a book of a variant is played in that variant", async () => {
  const space = workspace();
  await space.succeed(`${BUILD} --variant frysk --positions 20 --out a.pdn`);
  const match = "match classic:ownBook=a.pdn material --book start --depth 1 --games 2";
  await space.succeed(`${match} --variant frysk --max-moves 1`);
  const [{ searches }] = space.query("SELECT searches FROM games WHERE number = 0");
  expect(unpackSearches(searches).map(({ depth }) => depth)).toEqual([undefined, 1]);
  expect(await space.refusal(match)).toContain("its own book is for frysk, not international");
});
