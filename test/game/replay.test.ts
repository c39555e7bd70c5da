import { describe, expect, test } from "vitest";
import { GameReplay } from "../../src/game/replay.js";
import { makeFen } from "../../src/notation/fen.js";
import { InputError } from "../../src/system/errors.js";

function replayed(moves, fen = null, replay = new GameReplay()) {
  replay.readMoves({ variant: "international", fen, moves });
  return makeFen(replay.position(replay.plies));
}

describe("a damaged stored game", () => {
  test.for([
    ["a man moves too far", "32-23", null, "32-23 is not legal for white"],
    ["a man moves onto another", "37-32", null, "32 is not empty"],
    ["a piece of the other side moves", "19-23", null, "there is no white piece on 19"],
    ["a capture is not made", "32-28 19-23 31-27", null, "white must capture with 28x19"],
    ["a capture ends elsewhere", "32-28 19-23 28x17", null, "28x17 is not legal"],
    ["a square is off the board", "32-99", null, "32-99 is not legal"],
    ["the last move is cut short", "32-28 19", null, '"19" is not a move'],
    ["the text is not moves", "32-28 \u0120lost", null, "is not a move"],
    ["the game goes on after its end", "28x19 23-28", "W:W28:B23", "the game is over"],
    ["two pieces share a square", "32-28", "W:W32:B32", "square 32 is listed twice"],
    ["the FEN is not one", "", "lost", "bad FEN"],
  ])("is refused if %s", ([, moves, fen, reason]) => {
    expect(() => replayed(moves, fen)).toThrow(InputError);
    expect(() => replayed(moves, fen)).toThrow(new RegExp(`is damaged: .*${reason}`));
  });

  test("does not affect the next game", () => {
    const replay = new GameReplay();
    expect(() => replayed("32-28 19-23 31-27", null, replay)).toThrow(InputError);
    expect(replayed("32-28", null, replay)).toBe(replayed("32-28"));
  });
});

test("a capture takes its piece even if it is written with a dash", () => {
  expect(replayed("28-19", "W:W28:B1,23")).toBe("B:W19:B1");
});

test("a capture that is written with its route is played", () => {
  expect(replayed("47x38x24x13x36 14-20", "W:WK47:B14,19,29,31,42")).toBe("W:WK36:B20");
});
