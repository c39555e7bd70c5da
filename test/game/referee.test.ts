import { afterEach, expect, test, vi } from "vitest";
import { unpackSearches } from "../../src/game/searches.js";
import { gameOf, referee, scripted } from "../support/games.js";

afterEach(() => vi.restoreAllMocks());

/** Time passes only when an engine made by the returned function thinks. */
function stagedTime() {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  return (thinkMs, told = []) => ({
    think(game, limit) {
      told.push(limit.clock);
      now += thinkMs;
      return { move: game.position.legalMoves()[0] };
    },
  });
}

test("the increment comes after the move, and a new period after its last move", async () => {
  const taking = stagedTime();
  const told = [];
  const limit = { timeControl: { moves: 2, baseMs: 1000, incrementMs: 10 } };
  await referee({ white: taking(100, told), black: taking(400), limit, maxMoves: 4 });
  expect(told.map(({ remainingMs, movesToGo }) => [remainingMs, movesToGo])).toEqual([
    [1000, 2],
    [910, 1],
    [1820, 2],
    [1730, 1],
  ]);
});

test("a flag falls once the margin is used up, and the overrun is recorded", async () => {
  const taking = stagedTime();
  const limit = { timeControl: { baseMs: 100, incrementMs: 0 } };
  expect(
    await referee({ white: taking(1), black: taking(40), limit, timeMarginMs: 50 }),
  ).toMatchObject({
    plies: 7,
    ending: {
      winner: "white",
      reason: "time-forfeit",
      detail: expect.stringMatching(/^60 ms over; position B:W/),
    },
  });
});

test("an increment cannot be spent on the move that earns it", async () => {
  const taking = stagedTime();
  const limit = { timeControl: { baseMs: 100, incrementMs: 1000 } };
  expect((await referee({ white: taking(101), limit })).ending.reason).toBe("time-forfeit");
});

test("a time for each move has the margin on every move", async () => {
  const taking = stagedTime();
  const play = (ms) =>
    referee({ white: taking(ms), limit: { moveMs: 100 }, timeMarginMs: 20, maxMoves: 5 });
  expect([(await play(120)).ending.reason, (await play(121)).ending.reason]).toEqual([
    "move-limit",
    "time-forfeit",
  ]);
});

test("an illegal move loses, and is not played", async () => {
  const black = scripted(() => ({ move: { from: 1, to: 50, captures: [] } }));
  expect(await referee({ black })).toMatchObject({
    plies: 1,
    ending: { winner: "white", reason: "illegal-move" },
  });
});

test("a game that is stopped has no result", async () => {
  expect(await referee({ stopRequested: () => true })).toBeUndefined();
});

test("the record holds the opening, every move, and each engine move's search", async () => {
  const white = scripted(() => ({ score: -9997, depth: 12, nodes: 2 ** 40 }));
  const record = await referee({ game: gameOf("B:W28,45:B19", "19-23"), white });
  expect(record).toMatchObject({
    fen: "B:W28,45:B19",
    moves: "19-23 28x19",
    openingPlies: 1,
    ending: { winner: "white", reason: "no-moves" },
  });
  expect(unpackSearches(record.searches)).toEqual([
    { score: -9997, depth: 12, nodes: 2 ** 40, timeMs: expect.any(Number) },
  ]);
});

test("a game has the same fingerprint by any move order in its opening", async () => {
  const after = async (opening) =>
    (await referee({ game: gameOf("W:W31-50:B1-20", opening) })).fingerprint;
  expect(await after("31-26 17-22 35-30 20-25")).toBe(await after("35-30 17-22 31-26 20-25"));
  expect(await after("31-26")).not.toBe(await after("31-27"));
});
