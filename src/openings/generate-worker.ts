import { startBuiltin } from "../engines/builtin/resources.js";
import { adoptRulesKernel } from "../rules/kernel-file.js";
import { workerStart } from "../system/pool/worker-start.js";
import { candidate, type Candidate } from "./candidates.js";
import type { Attempts, GeneratorSetup } from "./generate.js";

const { setup, stop } = workerStart<GeneratorSetup>();
adoptRulesKernel(setup.rules);
const engine = startBuiltin(setup.judge, setup.resources, () => stop.raised);

export default function attempt({ first, count }: Attempts): Candidate[] {
  const found: Candidate[] = [];
  for (let number = first; number < first + count && !stop.raised; number++) {
    const opening = candidate(engine, setup.recipe, number);
    if (opening !== undefined) found.push(opening);
  }
  return found;
}
