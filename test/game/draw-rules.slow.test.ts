// The draw rules in whole commands: a FEN's counters, and the rules of a stored run.

import { expect, test } from "vitest";
import { workspace } from "../support/workspace.js";

const NEARLY_DRAWN = "W:WK46,K47,K48,K49,K50:BK1,K3:H49:F90";

test.for(["", ":threads=2"])(
  "a book's draw counter ends the games of classic%s",
  async (options) => {
    const space = workspace();
    space.write("book.fen", NEARLY_DRAWN);
    await space.succeed(`match classic${options} material --book book.fen --pairs 1 --depth 4`);
    expect(space.query("SELECT DISTINCT fen, plies, reason FROM games")).toEqual([
      { fen: NEARLY_DRAWN.replace("F90", "F1"), plies: 1, reason: "25-move-rule" },
    ]);
    await space.succeed("explain");
  },
);

test("analyse sees the draw that a FEN's counter brings", async () => {
  const space = workspace();
  const score = async (fen) =>
    (await space.json(`analyse --engine material --depth 4 --fen ${fen}`)).score;
  expect(await score(NEARLY_DRAWN.replace("H49", "H0"))).toBeGreaterThan(300);
  expect(await score(NEARLY_DRAWN)).toBe(0);
});

test("only a Frisian run that was stored with the rule draws by repetition", async () => {
  const space = workspace();
  const round = "46-41 1-7 41-46 7-1";
  const book = ["K50", "K49"].map((king) => `W:WK46,${king}:BK1,K3 ${round} ${round}`);
  space.write("book.fen", book.join("\n"));
  await space.succeed(
    "match classic material --variant frisian --book book.fen --pairs 1 --depth 1 --max-moves 1",
  );
  space.query(
    "UPDATE runs SET settings = json_remove(settings, '$.adjudication.repetitionByVariant')",
  );
  await space.succeed("resume --pairs 2");
  const repeated = space.countedGames().map(({ reason }) => reason === "repetition");
  expect(repeated).toEqual([false, false, true, true]);
  expect(await space.succeed("export --out -")).toContain("repetition");
});
