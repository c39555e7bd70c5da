import { expect, test } from "vitest";
import { parseTail, storedTail, withReadableTail } from "../../src/engines/stderr-tail.js";
import { counted, listed } from "../../src/input/phrases.js";
import { describeRun } from "../../src/results/wording/description.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

test("a count agrees with its noun, and a list has one conjunction", () => {
  expect([1, 2, 1000].map((count) => counted(count, "ply"))).toEqual([
    "1 ply",
    "2 plies",
    "1,000 plies",
  ]);
  expect([counted(0, "game"), counted(2, "day")]).toEqual(["0 games", "2 days"]);
  expect([["a"], ["a", "b"], ["a", "b", "c"]].map((items) => listed(items))).toEqual([
    "a",
    "a and b",
    "a, b and c",
  ]);
});

test("an engine's standard error is shown without colour codes or escapes", () => {
  const stored = storedTail('\u001b[31mpanic:\u001b[0m "C:\\net"\r\n\tat search.c:7\n');
  expect(stored).not.toMatch(/\n|u001b/);
  expect(withReadableTail(`it exited; ${stored} (twice)`)).toBe(
    'it exited; its standard error ends with: panic: "C:\\net" | at search.c:7 (twice)',
  );
  expect(parseTail(String.raw`"\u001b[1mold\u001b[0m\nrelease"`)).toBe("old\nrelease");
});

test("engines that share a place all have that place, and the rounds still tell them apart", async () => {
  // D loses every game, and the other games are drawn.
  const executor = stagedExecutor(4, (game) => {
    const { white, black } = game.seats;
    return played(game, { winner: white === 3 ? black : black === 3 ? white : null });
  });
  const choices = { kind: "berger", engines: 4, pairs: 1, rounds: 3 };
  const { conclusion, standings } = describeRun(await stagedRun(workspace().db, choices, executor));
  expect(conclusion).toBe("A, B and C share first place with 8 points.");
  expect(standings.map((row) => [row[0], row[1], row[5]])).toEqual([
    ["", "Standings", "No."],
    ["1=", "A", "1"],
    ["1=", "B", "2"],
    ["1=", "C", "3"],
    ["4", "D", "4"],
  ]);
});

test("a run without games gives no time for them", async () => {
  const stop = new AbortController();
  const executor = stagedExecutor(1, () => stop.abort());
  const report = await stagedRun(workspace().db, { pairs: 1 }, executor, { signal: stop.signal });
  expect(describeRun(report).figures[0]).toEqual(["Games", "0"]);
});
