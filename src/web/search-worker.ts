import { judgeMove, winningLine } from "../analysis/problems/attempt.js";
import { Solver } from "../endgame/solver.js";
import { BuiltinEngine } from "../engines/builtin/builtin-engine.js";
import { withOptions } from "../engines/player.js";
import { makeLineText, parseMoveText } from "../notation/move-text.js";
import { adoptRulesKernel } from "../rules/kernel-file.js";
import { workerStart } from "../system/pool/worker-start.js";
import { gameOf } from "./board-view.js";
import { problemReply } from "./problem-reply.js";
import type { SearchSetup, SearchTask, SearchReply } from "./search-service.js";

const { setup, stop } = workerStart<SearchSetup>();
adoptRulesKernel(setup.rules);
const engines = new Map<string, BuiltinEngine>();
let solver: Solver | undefined;

function search({
  player,
  options,
  limit,
  seed,
  game: spec,
}: Extract<SearchTask, { kind: "search" }>): SearchReply {
  const engine =
    engines.get(player.identity) ?? new BuiltinEngine(player, setup.resources, () => stop.raised);
  engines.set(player.identity, engine);
  engine.configure(withOptions(player, options).definition.options);
  engine.newGame({ limit: {}, seed });
  const game = gameOf(spec);
  const { score, depth, line } = engine.analyse(game, limit);
  return { line: makeLineText(game.position, line), score, depth };
}

export default function runTask(task: SearchTask): SearchReply {
  if (task.kind === "search") return search(task);
  solver ??= new Solver(task.tables, { stopRequested: () => stop.raised });
  const { problem, moves, move } = task;
  const game = gameOf({ variant: "international", fen: problem.fen, moves });
  if (move === undefined)
    return { line: makeLineText(game.position, winningLine(solver, problem, game)) };

  const played = parseMoveText(game.position, move);
  return problemReply(game.position, played, judgeMove(solver, problem, game, played));
}
