import { BuiltinEngine } from "../engines/builtin/builtin-engine.js";
import type { EngineResources } from "../engines/builtin/resources.js";
import type { Player } from "../engines/player.js";
import { adoptRulesKernel } from "../rules/kernel-file.js";
import { workerStart } from "../system/pool/worker-start.js";
import { candidate, type Candidate, type Recipe } from "./candidates.js";

export interface ScoutSetup {
  readonly rules: WebAssembly.Module;
  readonly resources: EngineResources;
  readonly scout: Player;
  readonly recipe: Recipe;
  readonly screeningNodes: number | undefined;
}

export interface Attempts {
  readonly first: number;
  readonly count: number;
}

const { setup, stop } = workerStart<ScoutSetup>();
adoptRulesKernel(setup.rules);
const engine = new BuiltinEngine(setup.scout, setup.resources, () => stop.raised);

export default function attempt({ first, count }: Attempts): Candidate[] {
  const found: Candidate[] = [];
  for (let number = first; number < first + count && !stop.raised; number++) {
    const opening = candidate(engine, setup.recipe, number, setup.screeningNodes);
    if (opening !== undefined) found.push(opening);
  }
  return found;
}
