// Dates, title lines, encodings and counters in files that are imported.

import { expect, test } from "vitest";
import { daysOf } from "../../src/notation/pdn-dates.js";
import { messagesIn, workspace } from "../support/workspace.js";

test.for([
  ["2024.2.3", "2024-02-03", "2024-02-03"],
  ["20240203", "2024-02-03", "2024-02-03"],
  ["2024-02-03T12:00", "2024-02-03", "2024-02-03"],
  ["2004.10.27 - 2004.11.01", "2004-10-27", "2004-10-27"],
  ["13-01-1996", "1996-01-13", "1996-01-13"],
  ["01/13/1996", "1996-01-13", "1996-01-13"],
  ["01-02-1996", "1996-01-02", "1996-02-01"],
  ["17 april 2009", "2009-04-17", "2009-04-17"],
  ["May 3, 2009", "2009-05-03", "2009-05-03"],
  ["2007.??.??", "2007-01-01", "2007-12-31"],
  ["2024.02.??", "2024-02-01", "2024-02-29"],
  ["????.??.??"],
  ["03.07.20"],
  ["2007.13.01"],
])("the date %s is from %s to %s", ([date, first, last]) => {
  expect(daysOf([["Date", date]])).toEqual(first && { first, last });
});

test("games are found by UTCDate or by a year, also those that were stored without a day", async () => {
  const space = workspace();
  space.write(
    "a.pdn",
    `[UTCDate "2024.02.03"] 32-28 *
     [Date "????.??.??"] [UTCDate "2024.02.04"] 32-28 *
     [Date "2023.??.??"] 32-28 *
     [Event "undated"] 32-28 *`,
  );
  await space.succeed("import a.pdn");
  const dates = async (filter) =>
    (await space.json(`games ${filter}`)).games.map(({ date }) => date);
  expect(await dates("--since 2023-01-01")).toEqual(["2024-02-03", "2024-02-04", null]);
  space.query("UPDATE games SET date = NULL");
  expect(await dates("--since 2023-06-01")).toEqual(["2024-02-03", "2024-02-04"]);
  expect(await dates("--until 2024-02-03")).toEqual(["2024-02-03", null]);
});

test.for([
  ["(101) Visser,A. - Smit,B.\nClub-ch, 17-09-2021\n\n", " 2-0 (1.20/2.20)"],
  ["Visser - Smit 0-2\n2021-09-17\n", " 2-0 (1:20/2:20)"],
  ["NK 2021-22, round 1-3, 17-09-21\n", " *"],
  ["Visser - Smit 0-2\n17-09-2021\n\n", ""],
])("games under the titles %j are read, with one warning", async ([titles, end]) => {
  const space = workspace();
  const games = ["1.32-28 19-23 2.28x19 14x23", "1.33-29 17-22\n2.39-33"];
  space.write("a.txt", games.map((moves) => titles + moves + end).join("\n\n"));
  const { stdout, stderr } = await space.run("import a.txt --json");
  expect(JSON.parse(stdout)).toMatchObject({ imported: 2, plies: 7, rejected: [] });
  expect(messagesIn(stderr)).toMatch(
    /^[^\n]*a.txt:1: the title lines .* are not PDN and were not read.*\n$/,
  );
  const result = end.includes("2-0") ? "2-0" : "*";
  expect(space.query("SELECT result FROM games")).toEqual([{ result }, { result }]);
});

test("an encoding that is guessed is named, with a name as it was read", async () => {
  const space = workspace();
  space.write("a.pdn", Buffer.from('[White "\xd7\xe8\xe6\xee\xe2"] 32-28 *', "latin1"));
  const { stderr } = await space.run("import a.pdn");
  const [{ name }] = space.query("SELECT name FROM players WHERE name != '?'");
  expect(stderr).toMatch(/guessed to be (windows-|cp)125\d.*--encoding/i);
  expect(stderr).toContain(`"${name}"`);

  space.write("b.pdn", '[White "Чижов"] 31-27 *');
  for (const command of ["import b.pdn", "import a.pdn --encoding windows-1251"])
    expect(messagesIn((await space.run(command)).stderr)).toBe("");
});

test("a FEN's counters are stored and exported, and do not hide a duplicate or an opening", async () => {
  const space = workspace();
  const fen = "W:W35,K46:BK1,4";
  space.write("a.pdn", `[GameType "40"] [FEN "${fen}:H0:F30:+101+246"] 46-41 *`);
  space.write("bare.pdn", `[GameType "40"] [FEN "${fen}"] 46-41 *`);
  await space.succeed("import a.pdn");
  expect(await space.succeed("export --out -")).toContain(`[FEN "${fen}:H0:F1:+101+246"]`);
  expect(await space.json("import bare.pdn")).toMatchObject({ duplicates: 1 });
  expect((await space.json(["games", "--opening", `[FEN "${fen}"] 46-41`])).games).toHaveLength(1);
});
