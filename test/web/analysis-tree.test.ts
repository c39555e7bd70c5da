import { describe, expect, test } from "vitest";
import { makeFen } from "../../src/notation/fen.js";
import { parseMoveText } from "../../src/notation/move-text.js";
import { Position } from "../../src/rules/position.js";
import { VARIANTS } from "../../src/rules/variant.js";
import {
  commentOf,
  glyphsWith,
  withComment,
  withReview,
} from "../../src/web/client/analysis/annotations.js";
import { readLink, readPdn, readSource } from "../../src/web/client/analysis/sources.js";
import { writeTree } from "../../src/web/client/analysis/tree-pdn.js";
import { cursorOf, pathOf, viewOf } from "../../src/web/client/analysis/tree-view.js";
import {
  changed,
  mainLineOf,
  makeMainLine,
  nodeAt,
  play,
  promote,
  remove,
  treeFrom,
} from "../../src/web/client/analysis/tree.js";
import { seededRandom } from "../support/arbitrary.js";

const treeOf = (pdn) => readPdn(pdn).tree;
const movetext = (tree) => writeTree(tree).split("\n\n")[1].replaceAll("\n", " ");
const source = (text, variant = "international") =>
  readSource(text, variant, new AbortController().signal);

function playText(place, ...texts) {
  return texts.reduce((at, text) => play(at, [parseMoveText(nodeAt(at).position, text)]), place);
}

const BRANCHED = "1. 32-28 19-23 (1... 18-23 2. 33-29 (2. 38-32 12-18)) (1... 17-21) 2. 28x19 *";

describe("editing", () => {
  test("a known move is followed, and a new one becomes the last variation", () => {
    const tree = treeOf(BRANCHED);
    expect(playText({ tree, path: [] }, "32-28", "18-23", "38-32")).toEqual({
      tree,
      path: [0, 1, 1],
    });
    const added = playText({ tree, path: [0] }, "20-25", "37-32");
    expect(added.path).toEqual([0, 3, 0]);
    expect(movetext(added.tree)).toContain("(1... 17-21) (1... 20-25 2. 37-32) 2. 28x19");
    expect(movetext(tree)).toBe(BRANCHED);
  });

  test("a variation is promoted by one level, or made the main line", () => {
    const place = { tree: treeOf(BRANCHED), path: [0, 1, 1, 0] };
    expect(promote(place).path).toEqual([0, 1, 0, 0]);
    expect(movetext(promote(place).tree)).toContain("(1... 18-23 2. 38-32 (2. 33-29) 2... 12-18)");
    expect(movetext(makeMainLine(place).tree)).toBe(
      "1. 32-28 18-23 (1... 19-23 2. 28x19) (1... 17-21) 2. 38-32 (2. 33-29) 2... 12-18 *",
    );
  });

  test("deleting a main move gives its place to the first variation, whose preface is kept", () => {
    const tree = treeOf("1. 32-28 19-23 ({Better is} 1... 18-23) 2. 28x19 *");
    const after = remove({ tree, path: [0, 0] });
    expect([movetext(after.tree), after.path]).toEqual(["1. 32-28 {Better is} 1... 18-23 *", [0]]);
  });

  test("editing a comment or a mark keeps the clock and the other glyphs", () => {
    const place = { tree: treeOf("1. 32-28 $2 $14 {old} {[%clk 0:01:00]} *"), path: [0] };
    expect(commentOf(nodeAt(place))).toBe("old");
    const commented = { ...place, tree: withComment(place, "a } 19-23 {") };
    const marked = changed(commented, { glyphs: glyphsWith(nodeAt(place), "!") });
    expect(movetext(marked)).toBe("1. 32-28! $14 {a ) 19-23 (} {[%clk 0:01:00]} *");
  });

  test("a second review replaces the first, and the user's marks, comments and moves stay", () => {
    const tree = treeOf("1. 32-28 {mine} 19-23!? 2. 28x19 *");
    const moves = mainLineOf(tree).map(({ move }) => move);
    const review = (from, judged) =>
      withReview(from, moves, { name: "a", limit: "b", moves: judged });
    const first = review(tree, [
      { score: -200, best: 0, line: "33-28 18-23" },
      { score: 0, best: 200, line: "18-23" },
      { score: 5 },
    ]);
    expect(movetext(first)).toContain(
      "1. 32-28?? {mine} {Blunder: from 0.00 to -2.00. 33-28 was better.} {[%review -2.00]} (1. 33-28 18-23) 1... 19-23!? {Blunder",
    );
    const reread = treeOf(writeTree(first));
    expect(viewOf(reread).reviewScores.map((score) => score + 0)).toEqual([-200, 0, 5]);
    expect(movetext(review(reread, [{ score: 10, best: 10 }, null, null]))).toBe(
      "{Reviewed by a at b. Mean loss in men: White 0.00, Black -.} 1. 32-28 {mine} {[%review 0.10]} (1. 33-28 18-23) 1... 19-23!? (1... 18-23) 2. 28x19 *",
    );
  });
});

describe("reading", () => {
  test("a variation that cannot be played is kept as a comment, with a warning", () => {
    const { tree, warnings } = readPdn("1. 32-28\n(1. 33-28 19-30) 19-23 2-0");
    expect(writeTree(tree)).toContain('[Result "2-0"]');
    expect(movetext(tree)).toBe("1. 32-28 {(33-28 19-30)} 1... 19-23 *");
    expect(warnings).toEqual([expect.stringMatching(/^line 2: 19-30 is not legal.*as a comment$/)]);
  });

  test.for(["B:W28,K46:B1-5", ' "b:w28,k46:b1-5."\n', '[FEN "B:W28,K46:B1-5"]'])(
    "%j is a position",
    async (text) => {
      const { tree } = await source(text, "frisian");
      expect([tree.position.variant, tree.fen]).toEqual(["frisian", "B:W28,K46:B1,2,3,4,5"]);
    },
  );

  test.for([
    ["W:W51:B1", "square 51 is not from 1 to 50"],
    ["X:W31:B1", "must start with the side to move"],
    ["1. 32-28 19-23\r2. 37-32", "line 2: move 2: 37-32 is not legal: white must capture"],
    ["hello", "it has no FEN"],
    [`[Event "long"]\n${"1-6 ".repeat(2001)}*`, "a line is limited to 2000 plies"],
    [`1. 32-28 ${"(33-28)".repeat(20_000)}`, "limited to 20000 moves"],
  ])("bad text %# is explained", async ([text, message]) => {
    await expect(source(text)).rejects.toThrow(message);
  });

  test("a link's moves are played into its PDN, and its faults are explained", () => {
    const link = (values) => readLink(new URLSearchParams(values));
    expect(link({ pdn: BRANCHED, moves: "32-28 17-21 37-32" }).path).toEqual([0, 2, 0]);
    expect(link({ moves: "1. 32-28,19-23" }).path).toEqual([0, 0]);
    expect(() => link({ moves: "32-28 32-27" })).toThrow("move 1: 32-27 is not legal for black");
    expect(() => link({ variant: "frisain" })).toThrow('did you mean "frisian"');
  });
});

function shapeOf({ fen, glyphs, preface, comments, children }) {
  return { fen, glyphs, preface, comments, children: children.map(shapeOf) };
}

function pathsIn(node, path = []) {
  return [path, ...node.children.flatMap((child, index) => pathsIn(child, [...path, index]))];
}

const COMMENTS = ["plain", "2-0 * (32-28) $1", 'é "Ж" \\ [Event "x"] 1. 31-27', "two\n\n1. lines"];

function randomTree(seed) {
  const random = seededRandom(seed);
  const oneOf = (items) => items[Math.floor(random() * items.length)];
  const start = Position.start(VARIANTS[seed % VARIANTS.length]);
  const first = seed % 2 === 0 ? start : start.play(oneOf(start.legalMoves()));
  let place = { tree: treeFrom(first, [["White", 'A "B" \\']]), path: [] };
  const forward = () => play(place, [oneOf(nodeAt(place).position.legalMoves())].filter(Boolean));
  const onMove = (edit) => () => (place.path.length > 0 ? edit() : place);
  const edits = [
    ...Array.from({ length: 12 }, () => forward),
    () => ({ ...place, path: oneOf(pathsIn(place.tree)) }),
    () => ({ ...place, path: place.path.slice(0, -2) }),
    () => ({ ...place, tree: withComment(place, oneOf(COMMENTS)) }),
    () => promote(place),
    onMove(() => remove(place)),
    onMove(() => ({ ...place, tree: changed(place, { glyphs: oneOf([["?!"], ["!", "$14"]]) }) })),
  ];
  for (let count = 0; count < 120; count++) place = oneOf(edits)();
  return place.tree;
}

test.for(Array.from({ length: 14 }, (_, seed) => seed))(
  "random tree %i is the same after a round trip through PDN, and each position has its own cursor",
  (seed) => {
    const tree = randomTree(seed);
    const { tree: reread, warnings } = readPdn(writeTree(tree));
    expect([shapeOf(reread), reread.tags, warnings]).toEqual([shapeOf(tree), tree.tags, []]);
    expect(reread.position.variant).toBe(tree.position.variant);

    const view = viewOf(tree);
    for (const path of pathsIn(tree).slice(1)) {
      const { line, ply } = cursorOf(view, path);
      const { moves, fork } = view.lines[line];
      expect(moves[ply - fork - 1].fen).toBe(makeFen(nodeAt({ tree, path }).position));
      expect(pathOf(view, { line, ply })).toEqual(path);
    }
  },
);
