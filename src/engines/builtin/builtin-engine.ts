import { tablebaseHost, type Tablebase } from "../../endgame/tablebase.js";
import { LIMITS } from "../../input/limits.js";
import { Game } from "../../rules/game.js";
import { Kernel } from "../../rules/kernel.js";
import type { Move } from "../../rules/move.js";
import { InputError } from "../../system/errors.js";
import type { Choice, GameSetup, MoveLimit } from "../engine.js";
import { isTimed } from "../limit.js";
import type { OptionDeclaration, OptionValue, OptionValues } from "../options.js";
import type { RunningEngine } from "../running-engine.js";

/** A search of this size makes V8 optimise the kernel, so that the first timed move is not slow. */
const WARM_UP_NODES = 100_000;

export interface Analysis {
  readonly score: number;
  readonly depth: number;
  readonly nodes: number;
  /** The expected play, best move first. Empty if the game is over. */
  readonly line: readonly Move[];
}

export interface AnalysisOptions {
  /** Whether to search a forced move too, for its score. True by default. */
  readonly forced?: boolean;
  readonly onDepth?: (analysis: Analysis) => void;
}

export function tablebasePiecesOf(options: OptionValues): number {
  return Number(options["tablebase"] ?? 0);
}

function declarationsIn({ exports }: Kernel): OptionDeclaration[] {
  const memory = Buffer.from(exports.memory.buffer);
  return Array.from({ length: exports.optionCount() }, (_, index): OptionDeclaration => {
    const text = exports.optionDeclaration(index);
    return JSON.parse(memory.toString("utf16le", text, text + memory.readUInt32LE(text - 4)));
  });
}

const declarations = new WeakMap<WebAssembly.Module, OptionDeclaration[]>();

export function optionsOfKernel(module: WebAssembly.Module): OptionDeclaration[] {
  const declared = declarations.get(module) ?? declarationsIn(new Kernel(module));
  declarations.set(module, declared);
  return declared;
}

function encode(option: OptionDeclaration, value: OptionValue): number {
  return option.type === "choice" ? option.choices.indexOf(String(value)) : Number(value);
}

/** An engine that searches in a kernel of its own, on the calling thread. */
export class BuiltinEngine implements RunningEngine {
  readonly declared: readonly OptionDeclaration[];
  readonly kernel: Kernel;
  private onDepth: ((analysis: Analysis) => void) | undefined;
  private warm = false;

  constructor(
    module: WebAssembly.Module,
    options: OptionValues,
    private readonly tablebase: Tablebase,
    stopRequested: () => boolean = () => false,
  ) {
    const depthCompleted = (): void => this.onDepth?.(this.analysis());
    this.kernel = new Kernel(module, {
      stopRequested,
      depthCompleted,
      ...tablebaseHost(tablebase),
    });
    this.declared = declarationsIn(this.kernel);
    this.configure(options);
  }

  /** Options that are not named stay as they are. */
  configure(options: OptionValues): boolean {
    if (tablebasePiecesOf(options) > this.tablebase.pieces) {
      throw new InputError(
        "the option tablebase must be set in the engine's definition, so that its tables are loaded",
      );
    }
    for (const [index, option] of this.declared.entries()) {
      const value = options[option.name];
      if (value !== undefined) this.kernel.exports.setOption(index, encode(option, value));
    }
    return true;
  }

  loadWeights(weights: Int16Array): void {
    const { exports } = this.kernel;
    new Int16Array(exports.memory.buffer, exports.weightAddress(), exports.weightCount()).set(
      weights,
    );
    exports.weightsChanged();
  }

  newGame({ limit, seed }: Pick<GameSetup, "limit" | "seed">): void {
    if (isTimed(limit) && !this.warm) {
      this.search(new Game(), { nodes: WARM_UP_NODES }, true);
      this.warm = true;
    }
    this.kernel.exports.newGame(seed);
  }

  think(game: Game, limit: MoveLimit): Choice {
    this.search(game, limit, false);
    const { exports } = this.kernel;
    const move = this.kernel.bestMove();
    if (move === undefined) throw new Error("asked to move in a finished game");
    const depth = exports.searchDepth();
    // A forced or random move has had no search.
    if (depth === 0) return { move };
    return { move, depth, score: exports.searchScore(), nodes: exports.searchNodes() };
  }

  analyse(
    game: Game,
    limit: MoveLimit,
    { forced = true, onDepth }: AnalysisOptions = {},
  ): Analysis {
    this.onDepth = onDepth;
    this.search(game, limit, forced);
    this.onDepth = undefined;
    return this.analysis();
  }

  private search(game: Game, { depth, nodes, moveMs, clock }: MoveLimit, analysing: boolean): void {
    this.kernel.follow(game);
    this.kernel.exports.think(
      depth ?? LIMITS.depth,
      nodes ?? Infinity,
      moveMs ?? Infinity,
      clock?.remainingMs ?? Infinity,
      clock?.incrementMs ?? 0,
      clock?.movesToGo ?? 0,
      analysing,
    );
  }

  private analysis(): Analysis {
    const { exports } = this.kernel;
    return {
      score: exports.searchScore(),
      depth: exports.searchDepth(),
      nodes: exports.searchNodes(),
      line: this.kernel.bestLine(),
    };
  }
}
