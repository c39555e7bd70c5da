import { expect, test } from "vitest";
import { seededRandom } from "../support/arbitrary.js";
import { redisServer } from "../support/redis.js";
import { checkEvent, swissEvent } from "../support/rounds.js";
import { until, workspace } from "../support/workspace.js";

test("from 2 to 100 engines, a Swiss event of the usual length pairs by score, with fair colours and byes", () => {
  let [gaps, boards] = [0, 0];
  for (let seats = 2; seats <= 100; seats++) {
    const length = Math.min(Math.ceil(Math.log2(seats)) + 2, seats - 1);
    const hadBye = new Set();
    const rounds = swissEvent(seats, length, seededRandom(seats), (drawn, points) => {
      const seated = new Set(drawn.flatMap(({ first, second }) => [first, second]));
      const due = [...points.keys()].filter((seat) => !hadBye.has(seat));
      const bye = due.find((seat) => !seated.has(seat));
      hadBye.add(bye);
      if (seats < 16) return;
      const lowest = Math.min(...due.map((seat) => points[seat]));
      expect(points[bye], `${seats}`).toBe(seats % 2 === 1 ? lowest : undefined);
      for (const { first, second } of drawn) gaps += Math.abs(points[first] - points[second]);
      boards += drawn.length;
    });
    const { excess, longestRun, byes } = checkEvent(seats, rounds);
    expect(byes).toBe(seats % 2);
    // In a small field, that nobody meets twice leaves little choice.
    expect(Math.max(excess, longestRun), `${seats}`).toBeLessThanOrEqual(
      2 * length <= seats ? 2 : 3,
    );
  }
  // Paired at random, opponents would be about two points apart.
  expect(gaps / boards).toBeLessThan(0.3);
});

test.for([15, 16, 23, 30, 41, 60])(
  "%i engines can play as many Swiss rounds as each has opponents",
  (seats) => {
    const { byes, excess } = checkEvent(seats, swissEvent(seats, seats - 1, seededRandom(seats)));
    expect(byes).toBe(seats % 2);
    expect(excess).toBeLessThanOrEqual(4);
  },
);

const FIELD = Array.from({ length: 9 }, (_, seat) => `classic:noise=${10 * seat}`).join(" ");
const EVENT = `tournament ${FIELD} --format swiss --rounds 6 --single --nodes 20000 --seed 1`;

test("a Swiss event that is killed, and resumed on a worker, is the same as an unbroken one", async (context) => {
  const { url } = await redisServer(context);
  const [whole, broken] = [workspace(), workspace()];
  const expected = await whole.json(`${EVENT} --concurrency 2`);
  const { child, done } = broken.start(`${EVENT} --concurrency 1`);
  await until(() => broken.storedGames() > 5);
  child.kill("SIGKILL");
  await done;
  broken.start(`worker --queue ${url} --concurrency 2 --time-factor 1`);
  const { standings, workers } = await broken.json(`resume --queue ${url}`);
  expect(workers[0].pairs).toBeGreaterThan(0);
  expect(standings).toEqual(expected.standings);
  expect(broken.countedGames()).toEqual(whole.countedGames());
});
