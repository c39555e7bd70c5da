import { expect, test } from "vitest";
import { gameNeeds, gamesThatFit, searchThreads } from "../../src/engines/game-needs.js";

function engine(definition) {
  const plain = { protocol: "hub", args: [], settings: {}, options: {}, ponder: false };
  return { name: "mine", definition: { ...plain, ...definition } };
}

test.for([
  [{}, 1],
  [{ options: { Threads: "4" } }, 4],
  [{ options: { "num-threads": "3", "thread-stack": "64" } }, 3],
  [{ options: { threads: "-1" } }, 1],
  [{ args: ["hub", "--threads", "6"] }, 6],
  [{ args: ["--cores={n}"], options: { n: "5" } }, 5],
  [{ settings: { "scan.ini": "# threads = 8\nbook = false\nthreads = 2\n" } }, 2],
  [{ settings: { "scan.ini": "threads = 2" }, options: { threads: "1" } }, 1],
])("an engine with %j searches on %i threads", ([definition, threads]) => {
  expect(searchThreads(engine(definition).definition)).toBe(threads);
});

const hub = (threads, ponder = false) => engine({ options: { threads }, ponder });
const dxp = (port, settings = {}) =>
  engine({ protocol: "dxp", dxp: { host: "h", port }, settings });

test.for([
  { field: "single threads", players: [hub(1), hub(1)], games: 12 },
  { field: "4 and 2 threads", players: [hub(2), hub(4)], games: 3 },
  { field: "one that ponders", players: [hub(1, true), hub(1)], games: 6 },
  { field: "a small one that ponders", players: [hub(1, true), hub(3), hub(3)], games: 3 },
  { field: "more threads than cores", players: [hub(16), hub(1)], games: 1 },
  {
    field: "a DXP engine that ponders",
    players: [dxp(null, { ini: "ponder = true" }), hub(1)],
    games: 6,
  },
  { field: "a single DXP port", players: [dxp(27_531), hub(1)], games: 1 },
])("12 cores hold $games games of $field", ({ players, games }) => {
  expect(gamesThatFit(gameNeeds(players), 12)).toBe(games);
});
