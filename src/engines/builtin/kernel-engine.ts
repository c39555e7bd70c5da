// The built-in engine, without anything that only Node has. A browser runs it too.

import { tablebaseHost, type Tablebase } from "../../endgame/tablebase.js";
import { LIMITS } from "../../input/limits.js";
import type { Game } from "../../rules/game.js";
import type { KernelExports } from "../../rules/kernel-interface.js";
import { Kernel, type ScoredLine } from "../../rules/kernel.js";
import type { Move } from "../../rules/move.js";
import { withSharedMemory } from "../../rules/shared-memory.js";
import type { Variant } from "../../rules/variant.js";
import { InputError } from "../../system/errors.js";
import type { Choice, MoveLimit } from "../engine.js";
import { EngineFault } from "../fault.js";
import type { OptionDeclaration, OptionValues } from "../options.js";
import { Helpers, type StartHelper } from "./helper-threads.js";
import { optionsOfKernel, setKernelOptions, threadsOf } from "./kernel-options.js";
import type { CompiledKernel } from "./resources.js";

/**
 * The kernel polls many times a second. A longer gap means that the process was suspended, for
 * example by Ctrl-Z. The extra time is not counted, so that the engine does not forfeit.
 */
const MAX_POLL_GAP_MS = 250;

export interface Analysis {
  readonly score: number;
  readonly depth: number;
  readonly nodes: number;
  /** The principal variation. It is empty if the game is over. */
  readonly line: readonly Move[];
  /** The best lines, each with another first move. The first has `score` and `line` above. */
  readonly lines: readonly ScoredLine[];
}

export interface AnalysisOptions {
  /** Whether to search even if only one move is legal, to get a score. True by default. */
  readonly forced?: boolean;
  /**
   * The number of lines to find, 1 by default. Several lines all come from the last complete depth,
   * and their scores are exact.
   */
  readonly lines?: number;
  readonly onDepth?: (analysis: Analysis) => void;
}

export interface EngineParts {
  readonly compiled: CompiledKernel;
  readonly options: OptionValues;
  readonly tablebase: Tablebase;
  /** Loads the weights into a new kernel. The returned function is called before each search. */
  readonly installWeights: (kernel: KernelExports) => (variant: Variant) => void;
  readonly startHelper: StartHelper;
}

/** An engine with its own kernel instance. It searches on the calling thread and helper threads. */
export class KernelEngine {
  readonly declared: readonly OptionDeclaration[];
  kernel: Kernel;
  private helpers: Helpers | undefined;
  private options: OptionValues;
  private onDepth: ((analysis: Analysis) => void) | undefined;
  protected prepareFor: (variant: Variant) => void = () => {};
  private lineCount = 1;
  private nodeLimit = Infinity;
  /** The time that is left until this search counts as hung, as measured at the time `polledMs`. */
  private hangLeftMs = Infinity;
  private polledMs = 0;
  private seed = 0;

  constructor(
    private readonly parts: EngineParts,
    private readonly stopRequested: () => boolean = () => false,
    private readonly hangMs = Infinity,
  ) {
    const { compiled, options } = parts;
    this.declared = optionsOfKernel(compiled.module);
    this.options = options;
    this.kernel = this.startKernel(threadsOf(options));
    setKernelOptions(this.kernel.exports, this.declared, options);
  }

  /** Changes the given options, and leaves the others as they are. */
  configure(changes: OptionValues): boolean {
    const options = { ...this.options, ...changes };
    if (threadsOf(options) !== threadsOf(this.options)) {
      this.kernel = this.startKernel(threadsOf(options));
      this.kernel.exports.newGame(this.seed);
    }
    this.options = options;
    setKernelOptions(this.kernel.exports, this.declared, options);
    return true;
  }

  /** Empties the hash table, and seeds the random numbers. */
  reset(seed: number): void {
    this.seed = seed;
    this.kernel.exports.newGame(seed);
  }

  think(game: Game, limit: MoveLimit): Choice {
    this.search(game, limit, false);
    if (this.hangLeftMs < 0)
      throw new EngineFault("hang", `no move within the hang timeout of ${this.hangMs / 1000} s`);
    const { exports } = this.kernel;
    const move = this.kernel.bestMove();
    if (move === undefined) throw new Error("asked to move in a finished game");
    const depth = exports.searchDepth();
    // A forced or random move is played without a search, so it has no score.
    if (depth === 0) return { move };
    return { move, depth, score: exports.searchScore(), nodes: this.nodes() };
  }

  lastLine(): readonly Move[] {
    return this.kernel.bestLine();
  }

  analyse(
    game: Game,
    limit: MoveLimit,
    { forced = true, lines = 1, onDepth }: AnalysisOptions = {},
  ): Analysis {
    if (!Number.isInteger(lines) || lines < 1 || lines > LIMITS.analysisLines)
      throw new InputError(`an analysis has 1 to ${LIMITS.analysisLines} lines, not ${lines}`);
    if (lines > 1 && this.kernel.exports.setLineCount === undefined) {
      throw new InputError(
        "this engine's kernel comes from an older damarena, and finds only one line; ask for one line, or use a current built-in engine",
      );
    }
    this.onDepth = onDepth;
    try {
      this.search(game, limit, forced, lines);
    } finally {
      this.onDepth = undefined;
    }
    return this.analysis();
  }

  async close(): Promise<void> {
    const { helpers } = this;
    this.helpers = undefined;
    await helpers?.close();
  }

  /** Starts a new kernel and helper threads. If a thread fails to start, nothing is changed. */
  private startKernel(threads: number): Kernel {
    const { compiled, tablebase, installWeights, startHelper } = this.parts;
    const host = {
      stopRequested: () =>
        this.stopRequested() ||
        this.hangs() ||
        (this.helpers !== undefined && this.nodes() >= this.nodeLimit),
      depthCompleted: () => this.depthCompleted(),
      ...tablebaseHost(tablebase),
    };
    const shared = threads > 1 ? withSharedMemory(compiled.code) : undefined;
    const kernel = new Kernel(shared?.module ?? compiled.module, host, shared?.memory);
    const { exports } = kernel;
    const helpers = shared && new Helpers(threads - 1, shared, exports, tablebase, startHelper);
    void this.helpers?.close();
    this.helpers = helpers;
    this.prepareFor = installWeights(exports);
    return kernel;
  }

  private hangs(): boolean {
    if (this.hangLeftMs === Infinity) return false;
    const now = performance.now();
    this.hangLeftMs -= Math.min(now - this.polledMs, MAX_POLL_GAP_MS);
    this.polledMs = now;
    return this.hangLeftMs < 0;
  }

  private depthCompleted(): void {
    // Start the helper threads after depth 1. By then the hash table is ready, and we know that the
    // move needs a search.
    if (this.helpers !== undefined && this.kernel.exports.searchDepth() === 1)
      this.helpers.start(this.nodeLimit);
    this.onDepth?.(this.analysis());
  }

  private nodes(): number {
    return this.kernel.exports.searchNodes() + (this.helpers?.nodes ?? 0);
  }

  private search(
    game: Game,
    { depth, nodes, moveMs, clock }: MoveLimit,
    analysing: boolean,
    lines = 1,
  ): void {
    this.prepareFor(game.start.variant);
    this.kernel.follow(game);
    this.lineCount = lines;
    this.kernel.exports.setLineCount?.(lines);
    this.nodeLimit = nodes ?? Infinity;
    this.hangLeftMs = moveMs === undefined && clock === undefined ? this.hangMs : Infinity;
    this.polledMs = performance.now();
    this.helpers?.resetNodes();
    try {
      this.kernel.exports.think(
        depth ?? LIMITS.depth,
        this.nodeLimit,
        moveMs ?? Infinity,
        clock?.remainingMs ?? Infinity,
        clock?.incrementMs ?? 0,
        clock?.movesToGo ?? 0,
        analysing,
      );
    } finally {
      this.helpers?.stop();
    }
  }

  private analysis(): Analysis {
    const { exports } = this.kernel;
    const only = { score: exports.searchScore(), line: this.kernel.bestLine() };
    const lines = this.lineCount > 1 ? this.kernel.bestLines() : only.line.length > 0 ? [only] : [];
    const { score, line } = lines[0] ?? only;
    return { score, depth: exports.searchDepth(), nodes: this.nodes(), line, lines };
  }
}
