// Runs the searches that the web page asks for, in worker threads. For safety, a request can choose
// only a playing level and one of the engines that come with damarena.

import { randomInt } from "node:crypto";
import { HTTPException } from "hono/http-exception";
import { withAnalyst } from "../analysis/analyst.js";
import { storedJudgement, storedWinningLine } from "../analysis/problems/attempt.js";
import type { Problem } from "../analysis/problems/problem.js";
import { openTablebase } from "../endgame/build.js";
import { SMALL_TABLEBASE_PIECES } from "../endgame/material.js";
import type { Tablebase } from "../endgame/tablebase.js";
import type { EngineResources } from "../engines/builtin/resources.js";
import { loadEach, type BrokenEngine } from "../engines/definitions/broken.js";
import { SHIPPED_ENGINES } from "../engines/definitions/engine-file.js";
import { shippedEngine, type ResolvedEngine } from "../engines/definitions/resolve.js";
import type { MoveLimit } from "../engines/engine.js";
import { DEFAULT_START_OPTIONS } from "../engines/external/external-engine.js";
import { loadResources } from "../engines/load-resources.js";
import type { OptionValues } from "../engines/options.js";
import { isBuiltin, type Player } from "../engines/player.js";
import { unknownName } from "../input/suggestions.js";
import { makeLineText, parseMoveText } from "../notation/move-text.js";
import { rulesKernel } from "../rules/kernel-file.js";
import { InputError } from "../system/errors.js";
import { packageFile } from "../system/package.js";
import { Pool } from "../system/pool/pool.js";
import { gameOf, type GameSpec } from "./board-view.js";
import { LEVELS } from "./play-levels.js";
import { problemReply, type ProblemReply } from "./problem-reply.js";

export interface SearchSetup {
  readonly rules: WebAssembly.Module;
  readonly resources: EngineResources;
}

export type SearchTask =
  | {
      readonly kind: "search";
      readonly player: Player;
      readonly options: OptionValues;
      readonly limit: MoveLimit;
      readonly seed: number;
      readonly game: GameSpec;
    }
  | {
      readonly kind: "problem";
      readonly tables: Tablebase;
      readonly problem: Problem;
      readonly moves: readonly string[];
      readonly move?: string;
    };

/** After a search, `line` is the line that the engine expects. */
export interface SearchReply extends ProblemReply {
  readonly score?: number;
  readonly depth?: number;
}

export interface TableBuild {
  /** The progress of building the endgame tables, from 0 to 1, or `null` if no build is running. */
  building: number | null;
}

const POOL_THREADS = 2;
const MAX_SEARCHES = 4;

export class SearchService {
  readonly engines: ReadonlyMap<string, ResolvedEngine>;
  readonly broken: readonly BrokenEngine[];
  readonly tableBuild: TableBuild = { building: null };
  private pool: Promise<Pool<SearchSetup, SearchTask, SearchReply>> | undefined;
  private tables: Promise<Tablebase> | undefined;
  private searches = 0;
  private readonly closing = new AbortController();

  /** `threads` is the number of search threads for the levels that have a time limit. */
  constructor(private readonly threads = 1) {
    const { engines, broken } = loadEach(SHIPPED_ENGINES, shippedEngine);
    this.broken = broken;
    this.engines = new Map(engines.map((engine) => [engine.player.name, engine]));
  }

  /** `level` counts from 1. */
  search(name: string, level: number, spec: GameSpec): Promise<SearchReply> {
    const engine = this.engines.get(name);
    if (engine === undefined) {
      const reason = this.broken.find((broken) => broken.name === name)?.reason;
      throw new InputError(reason ?? unknownName("engine", name, [...this.engines.keys()]));
    }
    const { limit = {}, options = {} } = LEVELS[level - 1] ?? {};
    const game = gameOf(spec);
    const { player } = engine;
    return this.capped(async () => {
      if (isBuiltin(player.definition))
        return this.run({
          kind: "search",
          player,
          options: limit.moveMs === undefined ? options : { ...options, threads: this.threads },
          limit,
          seed: randomInt(2 ** 32),
          game: spec,
        });
      const { score, depth, line } = await withAnalyst(
        engine,
        { ...DEFAULT_START_OPTIONS, variant: spec.variant },
        (analyst) => analyst(game, limit),
      );
      return { line: makeLineText(game.position, line), score, depth };
    });
  }

  /**
   * Judges `move`, or returns the winning line if no move is given. The tablebases are opened only
   * if the user has left the problem's stored solution.
   */
  async judgeOrHint(
    problem: Problem,
    moves: readonly string[],
    move: string | undefined,
  ): Promise<SearchReply> {
    const game = gameOf({ variant: "international", fen: problem.fen, moves });
    if (move === undefined) {
      const line = storedWinningLine(problem, game);
      if (line !== undefined) return { line: makeLineText(game.position, line) };
    } else {
      const played = parseMoveText(game.position, move);
      const judgement = storedJudgement(problem, game, played);
      if (judgement !== undefined) return problemReply(game.position, played, judgement);
    }
    // The wait for the tablebases does not count towards `MAX_SEARCHES`, so that it does not block
    // the Play page.
    const tables = await this.smallTables();
    return this.capped(() => this.run({ kind: "problem", tables, problem, moves, move }));
  }

  smallTables(): Promise<Tablebase> {
    this.tables ??= openTablebase(SMALL_TABLEBASE_PIECES, {
      signal: this.closing.signal,
      onProgress: ({ share }) => (this.tableBuild.building = share),
    })
      .catch((error: unknown) => {
        this.tables = undefined;
        throw error;
      })
      .finally(() => (this.tableBuild.building = null));
    return this.tables;
  }

  async close(): Promise<void> {
    this.closing.abort();
    await (await this.pool)?.close();
  }

  private async capped(work: () => Promise<SearchReply>): Promise<SearchReply> {
    if (this.searches >= MAX_SEARCHES)
      throw new HTTPException(429, {
        message: `${MAX_SEARCHES} searches are under way; try again in a moment`,
      });
    this.searches++;
    return work().finally(() => this.searches--);
  }

  private async run(task: SearchTask): Promise<SearchReply> {
    const engines = [...this.engines.values()];
    this.pool ??= loadResources(
      engines.map(({ player }) => player),
      new Map(engines.flatMap(({ assets }) => [...assets])),
    ).then(
      (resources) =>
        new Pool(packageFile("dist/web/search-worker.js"), POOL_THREADS, {
          rules: rulesKernel(),
          resources,
        }),
      (error: unknown) => {
        this.pool = undefined;
        throw error;
      },
    );
    return (await this.pool).run(task);
  }
}
