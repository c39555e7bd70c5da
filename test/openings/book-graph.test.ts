import { expect, test } from "vitest";
import { BookGraph } from "../../src/analysis/books/book-graph.js";
import { makeGraphPdn, readGraphPdn } from "../../src/analysis/books/graph-pdn.js";
import { makeMoveText } from "../../src/notation/move-text.js";
import { scanText } from "../../src/notation/pdn-stream.js";
import { gameFrom } from "../../src/openings/opening.js";
import { Position } from "../../src/rules/position.js";

const after = (moves) => gameFrom(null, moves.split(" ").filter(Boolean), "international").position;

/** Makes a book from the scores after each line of moves. The other moves lose a man. */
function graphOf(lines) {
  const graph = new BookGraph(Position.start());
  for (const [moves, scores] of Object.entries(lines)) {
    const position = after(moves);
    const texts = position.legalMoves().map((move) => makeMoveText(position, move));
    graph.add(
      position,
      texts.map((text) => scores[text] ?? -100),
    );
  }
  return graph;
}

const keys = (positions) => positions.map(({ key }) => key);

test("a move into the book gets the negamax score, which can change the best move", () => {
  const graph = graphOf({ "": { "32-28": 10, "33-28": 5 }, "32-28": { "18-23": 7, "17-21": -9 } });
  const [root] = graph.backUp();
  expect(root.moves.slice(0, 2)).toMatchObject([
    { text: "33-28", score: 5 },
    { text: "32-28", score: -7 },
  ]);
});

test("a worse move drops out sooner, and is expanded once the best line is deep enough", () => {
  const first = { "": { "32-28": 0, "33-28": -4 } };
  const second = { ...first, "32-28": { "18-23": 0 } };
  const third = { ...second, "32-28 18-23": { "38-32": 0 } };
  expect(keys(graphOf(first).nextPositions(1))).toEqual(keys([after("32-28")]));
  expect(keys(graphOf(second).nextPositions(1))).toEqual(keys([after("32-28 18-23")]));
  expect(keys(graphOf(third).nextPositions(1))).toEqual(keys([after("33-28")]));
});

test("a line in which both sides play badly is never expanded", () => {
  const graph = graphOf({ "": { "32-28": 0, "33-28": -4 }, "33-28": { "17-21": 4, "18-23": 0 } });
  const next = keys(graph.nextPositions(1000));
  expect(next).toContain(after("33-28 17-21").key);
  expect(next).toContain(after("31-26").key);
  expect(next).not.toContain(after("33-28 18-23").key);
});

test("a book too large for one game is written in several, and reads back whole", () => {
  const graph = new BookGraph(Position.start());
  while (graph.size < 6000) {
    for (const position of graph.nextPositions(graph.size + 1)) {
      graph.add(
        position,
        position.legalMoves().map(({ from, to }) => (from * to + graph.size) % 3),
      );
    }
  }
  const text = makeGraphPdn(graph, []);
  const games = scanText(text);
  expect(games.length).toBeGreaterThan(1);
  const read = readGraphPdn(games, "book.pdn");
  expect(read.size).toBe(graph.size);
  expect(makeGraphPdn(read, []) === text).toBe(true);
});
