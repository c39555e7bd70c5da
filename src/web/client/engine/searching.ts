// Runs the built-in engine in a worker.

import type { HelperSetup, StartHelper } from "../../../engines/builtin/helper-threads.js";
import { KernelEngine, type Analysis } from "../../../engines/builtin/kernel-engine.js";
import { threadsOf } from "../../../engines/builtin/kernel-options.js";
import { setNetwork, setPatternTable } from "../../../engines/builtin/kernel-weights.js";
import type { CompiledKernel } from "../../../engines/builtin/resources.js";
import type { Game } from "../../../rules/game.js";
import type { KernelExports } from "../../../rules/kernel-interface.js";
import type { Variant } from "../../../rules/variant.js";
import { HELPER_PATH, type PageEngine } from "../../engine-files.js";
import type { SearchJob } from "./messages.js";
import { contentsOf } from "./worker-files.js";

interface Started {
  readonly engine: KernelEngine;
  /** The variant of the analysis that the hash table belongs to, if any. */
  analysed?: Variant;
}

const started = new Map<string, Started>();

function weightsLoader(
  kernel: KernelExports,
  { options, weights }: PageEngine,
): (variant: Variant) => void {
  let loaded: string | undefined;
  return (variant) => {
    const path = weights[variant];
    if (path === undefined || path === loaded) return;
    if (options["evaluation"] === "neural")
      setNetwork(kernel, contentsOf(path, kernel.networkBytes()));
    else setPatternTable(kernel, new Int16Array(contentsOf(path, 2 * kernel.weightCount()).buffer));
    loaded = path;
  };
}

/** A browser cannot start a worker while its parent waits for it, so the helpers are started first. */
async function startHelpers(count: number): Promise<StartHelper> {
  const starts = Array.from({ length: count }, () => {
    // The query names the version of this worker.
    const worker = new Worker(new URL(`../${HELPER_PATH}${location.search}`, location.href));
    return new Promise<Worker>((resolve, reject) => {
      worker.addEventListener("message", () => resolve(worker));
      worker.addEventListener("error", () => reject(new Error("a search thread did not start")));
      worker.postMessage(null, []);
    });
  });
  const idle = await Promise.all(starts);
  return (setup: HelperSetup) => {
    const worker = idle.pop();
    if (worker === undefined) throw new Error("too few search threads were started");
    worker.postMessage(setup, []);
    return worker;
  };
}

export async function runSearch(
  { engine: described, options: changes, limit, lines, seed }: SearchJob,
  game: Game,
  compiled: CompiledKernel,
  stopRequested: () => boolean,
  onDepth: (analysis: Analysis) => void,
): Promise<Analysis> {
  const options = { ...described.options, ...changes };
  const threads = threadsOf(options);
  const key = `${described.name} ${threads}`;
  const entry: Started = started.get(key) ?? {
    engine: new KernelEngine(
      {
        compiled,
        options,
        tablebase: { pieces: 0, entries: new Map() },
        installWeights: (kernel) => weightsLoader(kernel, described),
        startHelper: await startHelpers(threads - 1),
      },
      stopRequested,
    ),
  };
  started.set(key, entry);

  const { engine } = entry;
  engine.configure(options);
  const analysed = seed === undefined ? game.start.variant : undefined;
  if (analysed === undefined || analysed !== entry.analysed) engine.reset(seed ?? 0);
  entry.analysed = analysed;
  return engine.analyse(game, limit, { lines, onDepth });
}
