import { BuiltinEngine } from "../engines/builtin/builtin-engine.js";
import { adoptRulesKernel } from "../rules/kernel-file.js";
import { Kernel } from "../rules/kernel.js";
import { Position } from "../rules/position.js";
import { InputError } from "../system/errors.js";
import { workerStart } from "../system/pool/worker-start.js";
import type { FitResult, FitSetup, FitTask } from "./fit-pool.js";
import { LossMeter } from "./loss.js";
import { packGames } from "./packed.js";
import type { TrainingGame } from "./training-games.js";

const { rules, engine } = workerStart<FitSetup>().setup;
adoptRulesKernel(rules);
const kernel = new Kernel(rules);
const engineKernel = engine && new BuiltinEngine(engine.player, engine.resources).kernel;
engineKernel?.load(Position.start(engine?.variant));
const meter = new LossMeter(kernel, engineKernel);

function packed(games: readonly TrainingGame[]): FitResult {
  try {
    return packGames(games);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

export default function work(task: FitTask): FitResult {
  if (task.kind === "pack") return packed(task.games);
  return meter.measure(task.blocks, task.weights, task.scale, task.gradient);
}
