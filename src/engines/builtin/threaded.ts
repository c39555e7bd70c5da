import { Worker } from "node:worker_threads";
import type { Game } from "../../rules/game.js";
import { rulesKernel } from "../../rules/kernel-file.js";
import type { Move } from "../../rules/move.js";
import { InputError, messageOf, RunError } from "../../system/errors.js";
import { packageFile } from "../../system/package.js";
import { StopFlag } from "../../system/pool/stop-flag.js";
import type { Choice, GameSetup, MoveLimit } from "../engine.js";
import { Mailbox } from "../mailbox.js";
import type { OptionValues } from "../options.js";
import type { Player } from "../player.js";
import { GameSender, type Reply, type Request } from "../remote.js";
import type { RunningEngine } from "../running-engine.js";
import type { Analysis, AnalysisOptions } from "./builtin-engine.js";
import type { EngineResources } from "./resources.js";

export interface SearchThreadSetup {
  readonly player: Player;
  readonly resources: EngineResources;
  readonly rules: WebAssembly.Module;
  readonly stopMemory: SharedArrayBuffer;
}

/** Runs a built-in engine on its own thread, so that the caller is not blocked by a search. */
export class ThreadedEngine implements RunningEngine {
  private readonly worker: Worker;
  private readonly stopFlag = new StopFlag();
  private readonly mailbox = new Mailbox<Reply>();
  private readonly games = new GameSender();
  private line: readonly Move[] = [];

  constructor(player: Player, resources: EngineResources) {
    const workerData: SearchThreadSetup = {
      player,
      resources,
      rules: rulesKernel(),
      stopMemory: this.stopFlag.memory,
    };
    this.worker = new Worker(packageFile("dist/engines/builtin/search-worker.js"), {
      workerData,
      execArgv: [],
    });
    this.worker.on("message", (reply: Reply) => this.mailbox.put(reply));
    this.worker.on("error", (error) =>
      this.mailbox.fail(new RunError(`a search thread died: ${messageOf(error)}`)),
    );
    this.worker.on("exit", () => this.mailbox.fail(new RunError("a search thread has ended")));
  }

  async setOptions(options: OptionValues): Promise<void> {
    await this.ask({ kind: "configure", options });
  }

  async newGame({ game, colour, limit, seed }: GameSetup): Promise<void> {
    await this.ask({ kind: "newGame", update: this.games.update(game), colour, limit, seed });
  }

  async think(game: Game, limit: MoveLimit): Promise<Choice> {
    const reply = await this.ask({ kind: "think", update: this.games.update(game), limit });
    if (reply.kind !== "choice") throw new RunError("a search thread is out of step");
    this.line = reply.line ?? [];
    return reply.choice;
  }

  lastLine(): readonly Move[] {
    return this.line;
  }

  async analyse(
    game: Game,
    limit: MoveLimit,
    { forced = true, lines, onDepth }: AnalysisOptions = {},
  ): Promise<Analysis> {
    const reply = await this.ask(
      { kind: "analyse", update: this.games.update(game), limit, forced, lines },
      onDepth,
    );
    if (reply.kind === "analysis") return reply.analysis;
    throw new RunError("a search thread is out of step");
  }

  /** Asks the current search to return soon. */
  stop(): void {
    this.stopFlag.raise();
  }

  /** Restart after a forfeit, because a search that missed its deadline may still be running. */
  needsRestart(forfeited: boolean): boolean {
    return forfeited;
  }

  async close(): Promise<void> {
    this.stop();
    await this.worker.terminate();
  }

  private async ask(request: Request, onDepth?: (analysis: Analysis) => void): Promise<Reply> {
    this.stopFlag.lower();
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a thread's port has no origin
    this.worker.postMessage(request);
    for (;;) {
      const reply = await this.mailbox.next();
      if (reply.kind === "error") {
        const isBadRequest = request.kind === "analyse" && reply.isBadInput === true;
        throw isBadRequest ? new InputError(reply.message) : new RunError(reply.message);
      }
      if (reply.kind !== "depth") return reply;
      onDepth?.(reply.analysis);
    }
  }
}
