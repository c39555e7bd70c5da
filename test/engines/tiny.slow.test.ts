import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseFen } from "../../src/notation/fen.js";
import { makeBoardText } from "../../src/protocols/board-text.js";
import { define } from "../support/engines.js";
import { author } from "../support/git.js";
import { ROOT } from "../support/workspace.js";

/** Builds the example engine as `mine`. A compiler warning fails the test. */
function builtExample(context) {
  const { space, shell } = author(context, "cc", "make");
  for (const name of ["tiny.c", "Makefile"])
    cpSync(join(ROOT, "engines/tiny", name), space.path(`mine/${name}`));
  shell("mine", "make", "CFLAGS=-O2 -Werror");
  define(space, "mine", { protocol: "hub", command: space.path("mine/tiny") });
  return { space, shell };
}

test("the example engine builds without warnings and passes engine check", async (context) => {
  const { space } = builtExample(context);
  expect(await space.succeed("engine check mine")).toMatch(/mine passed all \d+ checks/);
});

test("the example engine plays a match without a forfeit, and repeats it exactly", async (context) => {
  const { space } = builtExample(context);
  const match = "match mine:advance=5 mine --nodes 500 --pairs 10 --seed 1";
  expect(await space.json(`${match} --concurrency 1`)).toMatchObject({
    games: 20,
    pairings: [{ forfeitedPairs: 0 }],
  });
  await space.succeed(`${match} --concurrency 2`);
  expect(space.countedGames(1)).toHaveLength(20);
  expect(space.countedGames(2)).toEqual(space.countedGames(1));
});

const PERFT_PROGRAM = `#define main hub_main
#include "tiny.c"
#undef main
static long perft(Position position, int depth) {
  MoveList list;
  generate_moves(&position, &list);
  if (depth == 1) return list.count;
  long leaves = 0;
  for (int i = 0; i < list.count; i++) leaves += perft(play(position, list.moves[i]), depth - 1);
  return leaves;
}
int main(void) {
  Position position;
  init_board();
  while (read_line(true) && parse_position(&position))
    printf("%ld\\n", perft(position, atoi(argument("depth"))));
}
`;

test("the example engine's move generator gives the known perft counts", (context) => {
  const { space, shell } = builtExample(context);
  space.write("mine/perft.c", PERFT_PROGRAM);
  shell("mine", "cc", "-O2", "-o", "perft", "perft.c");
  const cases = JSON.parse(readFileSync(join(ROOT, "test/data/perft.json"), "utf8"))
    .filter(({ variant }) => variant === "international")
    .flatMap(({ fen, counts }) => counts.map((count, index) => ({ fen, count, depth: index + 1 })))
    .filter(({ count }) => count < 1_000_000);
  const input = cases
    .map(({ fen, depth }) => `pos pos=${makeBoardText(parseFen(fen), "b")} depth=${depth}\n`)
    .join("");
  const { stdout } = spawnSync(space.path("mine/perft"), { input, encoding: "utf8" });
  expect(stdout.trim().split("\n").map(Number)).toEqual(cases.map(({ count }) => count));
});
