import { expect, test } from "vitest";
import { BuiltinEngine } from "../../src/engines/builtin/builtin-engine.js";
import { loadResources } from "../../src/engines/load-resources.js";
import { parseFen } from "../../src/index.js";
import { localEngine } from "../support/local-engine.js";

async function evaluator(spec) {
  const { player, assets } = localEngine(spec);
  const { kernel } = new BuiltinEngine(player, await loadResources([player], assets));
  return (fen) => {
    kernel.load(parseFen(fen));
    return kernel.exports.evaluation();
  };
}

test.for(["classic", "pattern"])("%s scores higher for each man that it wins", async (spec) => {
  const evaluate = await evaluator(spec);
  const scores = ["1,2,3,4", "1,2,3", "1,2", "1"].map((men) => evaluate(`W:WK46,K47:B${men}`));
  for (const [index, score] of scores.slice(1).entries())
    expect(score, String(scores)).toBeGreaterThan(scores[index]);
});

test.for([
  ["three kings against a king", "WK46,K47,K48:BK1", 12],
  ["two kings against a king and a man", "WK46,K47:BK1,2", 12],
  ["three kings against a king and two men", "WK46,K47,K48:BK1,2,3", 12],
  ["four kings against a king", "WK46,K47,K48,K49:BK1", 100],
  ["two kings against three men", "WK46,K47:B1,2,3", 100],
  ["a king against two men", "WK46:B1,2", 100],
])("a lead of %s keeps the share that it can win", async ([, pieces, percent]) => {
  for (const spec of ["classic", "pattern"]) {
    const [scaled, whole] = [await evaluator(spec), await evaluator(`${spec}:drawish=100`)];
    expect(whole(`W:${pieces}`)).toBeGreaterThan(0);
    for (const fen of [`W:${pieces}`, `B:${pieces}`])
      expect(scaled(fen), `${spec} ${fen}`).toBe(Math.trunc((whole(fen) * percent) / 100));
  }
});
