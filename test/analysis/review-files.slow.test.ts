import { mkdirSync, readdirSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { reviewGames } from "../../src/index.js";
import { workspace } from "../support/workspace.js";

/** The Haarlem shot: 2. 37-32 loses two men. */
const MOVES = "1. 32-28 18-23 2. 37-32 NOTE 23-29 3. 34x23 17-22 4. 28x17 19x26 0-2";
const QUICK = "--judge classic --depth 6 --concurrency 1";

function shot(note = "", tags = '[White "Anna"] [Black "Bob"]') {
  return `${tags}\n${MOVES.replace("NOTE", note)}\n\n`;
}

function withFile(text = shot()) {
  const space = workspace();
  space.write("club.pdn", text);
  return space;
}

function textOf(space, file) {
  return space.read(file).replace(/\s+/g, " ");
}

test("a file gets the review and the PDN that it would get after an import", async () => {
  const space = withFile();
  const direct = await space.json(`review club.pdn ${QUICK} --out direct.pdn`);
  expect(readdirSync(space.folder).toSorted()).toEqual(["club.pdn", "direct.pdn"]);
  expect(direct.mistakes).toMatchObject([{ ply: 3, move: "37-32", mark: "??" }]);

  await space.succeed("import club.pdn");
  expect(await space.json(`review 1 ${QUICK} --out stored.pdn`)).toEqual(direct);
  await space.succeed("export --out exported.pdn");
  expect(textOf(space, "direct.pdn")).toBe(textOf(space, "exported.pdn"));
  expect(textOf(space, "stored.pdn")).toBe(textOf(space, "exported.pdn"));
});

test("the JSON has every move's score, for the side that moved", async () => {
  const { games } = await withFile().json(`review club.pdn ${QUICK}`);
  expect(games).toMatchObject([{ number: 0, white: "Anna", black: "Bob" }]);
  const { moves } = games[0];
  expect(moves.map(({ score }) => Math.round(score / 100) + 0)).toEqual([
    0, 0, -2, 2, -2, 2, -2, 2,
  ]);
  expect(moves[2]).toMatchObject({ ply: 3, colour: "white", move: "37-32", mark: "??" });
  expect(Math.abs(moves[2].bestScore)).toBeLessThan(50);
  expect(moves[7]).toMatchObject({ move: "19x26", bestScore: null, mark: null });
});

test("tags, comments, variations and duplicates are kept, and a bad game is reported", async () => {
  const tags = '[White "Müller"] [Annotator "Me"]';
  const first = shot("!? {my idea} (2. 38-32 {safer} 13-18 (2... 12-18))", tags);
  const space = withFile(`${first}[White "X"] 1. 32-28 18-25 *\n\n${shot("{a copy}", tags)}`);
  const warnings = [];
  const { mistakes, rejected } = await reviewGames({
    files: [space.path("club.pdn")],
    out: space.path("out.pdn"),
    judge: "classic",
    depth: 6,
    onWarning: (message) => warnings.push(message),
  });
  expect(mistakes.map(({ number }) => number)).toEqual([0, 2]);
  expect(rejected).toMatchObject([{ game: 2, line: 4 }]);
  expect(warnings).toEqual([expect.stringMatching(/club.pdn:4: game 2, .*18-25.* left out/)]);
  const written = textOf(space, "out.pdn");
  expect(written).toContain('[White "Müller"]');
  expect(written).toContain('[Annotator "Me"]');
  expect(written).toContain("37-32!? {my idea} (2. 38-32 {safer} 2... 13-18 (2... 12-18))");
  expect(written).toContain("37-32?? {a copy}");
});

test("a comment after the result stays with its game, and skipped words are reported", async () => {
  const first = `${shot().trim()} {the first}\n\n`;
  const space = withFile(`${first}{before} ${shot("a bad move")}{the last}\n`);
  const { stderr } = await space.run(`review club.pdn ${QUICK} --out out.pdn`);
  expect(stderr).toContain("club.pdn:5: text outside braces is left out");
  expect(textOf(space, "out.pdn")).toMatch(
    /19x26 \{the first\} \*.*\{before\} 1\..*19x26 \{the last\} \*/,
  );
});

test("filters choose among the games of several files", async () => {
  const space = withFile();
  space.write("more.pdn", shot("", '[White "Cleo"]') + shot("", '[White "Dirk"]'));
  const stdout = await space.succeed(`review club.pdn more.pdn ${QUICK} --engine Dirk`);
  expect(stdout).toMatch(/^more\.pdn 2 +Dirk +2\. 37-32\?\?/m);
  expect(stdout).toContain("reviewed 1 game ");
});

test("a run with the name of a file is meant first", async () => {
  const space = withFile();
  space.write("other.pdn", shot("", '[White "Cleo"]'));
  await space.succeed("import other.pdn --name club.pdn");
  const playerIn = async (operand) =>
    (await space.json(`review ${operand} ${QUICK}`)).mistakes[0].player;
  expect([await playerIn("club.pdn"), await playerIn("./club.pdn")]).toEqual(["Cleo", "Anna"]);
});

test("--out never replaces the file whose name a run has", async () => {
  const text = `${shot()}[White "X"] 1. 32-28 18-25 *\n`;
  const space = withFile(text);
  await space.succeed("import club.pdn --name club.pdn");
  const refusal = await space.refusal(`review club.pdn ${QUICK} --out club.pdn --force`);
  expect(refusal).toContain("that is an input");
  expect(space.read("club.pdn")).toBe(text);
});

test("the report says what --out lacks, and a review of no games leaves that file alone", async () => {
  const space = withFile(`${shot()}[White "X"] 1. 32-28 18-25 *\n`);
  const stdout = await space.succeed(`review club.pdn ${QUICK} --out out.pdn`);
  expect(stdout.replace(/\s+/g, " ")).toContain("It lacks 1 game that could not be read");
  await space.succeed(`review club.pdn ${QUICK} --result 2-0 --out out.pdn --force`);
  expect(textOf(space, "out.pdn")).toContain("37-32??");
});

test("an output that cannot be written is refused before the review", async () => {
  const space = withFile();
  const onProgress = vi.fn<() => void>();
  const [files, out] = [[space.path("club.pdn")], space.path("club.pdn/out.pdn")];
  const review = reviewGames({ files, out, judge: "classic", depth: 1, onProgress });
  await expect(review).rejects.toThrow("cannot write it");
  expect(onProgress).not.toHaveBeenCalled();
});

test.for([
  ["missing.pdn", "missing.pdn: no such file"],
  ["club.pdn 1", "give either files or runs"],
  ["club.pdn --out club.pdn --force", "that is an input"],
  ["club.pdn --out bad.pdn", "bad.pdn exists"],
  ["bad.pdn", "bad.pdn:1: game 1, move 1: 18-25 is not legal"],
  ["empty.pdn", "it holds no PDN game"],
])("review %s is refused", async ([words, message]) => {
  const space = withFile();
  space.write("bad.pdn", "1. 32-28 18-25 *");
  space.write("empty.pdn", "");
  expect(await space.refusal(`review ${words} ${QUICK}`)).toContain(message);
});

test("a review that is stopped leaves no file behind", async () => {
  const space = withFile();
  const temporary = space.path("temporary");
  mkdirSync(temporary);
  for (const name of ["TMPDIR", "TEMP"]) vi.stubEnv(name, temporary);
  onTestFinished(() => void vi.unstubAllEnvs());
  const stop = new AbortController();
  let during;
  const review = reviewGames({
    files: [space.path("club.pdn")],
    out: space.path("out.pdn"),
    judge: "classic",
    signal: stop.signal,
    onProgress: () => {
      during = readdirSync(temporary);
      stop.abort("enough");
    },
  });
  await expect(review).rejects.toBe("enough");
  expect([during.length, readdirSync(temporary)]).toEqual([1, []]);
  expect(readdirSync(space.folder).toSorted()).toEqual(["club.pdn", "temporary"]);
});
