// Serves an engine over the Hub protocol, for use in other GUIs and match runners.

import { parseBoardText } from "../../protocols/board-text.js";
import { ProtocolError } from "../../protocols/framing.js";
import {
  HUB_VARIANTS,
  makeHubLine,
  makeHubMove,
  parseHubLine,
  parseHubMove,
  SEED_PARAMETER,
  type HubLine,
} from "../../protocols/hub.js";
import { Game } from "../../rules/game.js";
import { Position } from "../../rules/position.js";
import { VARIANTS, type Variant } from "../../rules/variant.js";
import { InputError, messageOf } from "../../system/errors.js";
import { packageVersion } from "../../system/package.js";
import type { MoveLimit } from "../engine.js";
import { makeParameter, parseLevel, variantCalled } from "../external/hub/conversions.js";
import { checkOptions, defaultsOf, type OptionDeclaration, type OptionValues } from "../options.js";
import { ServedFailure, type Found, type Served } from "./served.js";

/** A search iteration that ends within this time prints no `info` line, unless it is the last. */
const FIRST_INFO_MS = 50;

function ownParameters(variant: Variant): OptionDeclaration[] {
  return [
    {
      name: "variant",
      type: "choice",
      default: HUB_VARIANTS[variant][0],
      choices: VARIANTS.map((each) => HUB_VARIANTS[each][0]),
    },
    { name: "ponder", type: "boolean", default: false },
    { name: SEED_PARAMETER, type: "integer", default: 0, min: 0, max: 2 ** 32 - 1 },
  ];
}

function infoLine({ depth, score, nodes, line }: Found, ms: number): string {
  const pv = line.map(makeHubMove).join(" ");
  if (depth === 0) return makeHubLine("info", { pv });
  return makeHubLine("info", {
    depth,
    score: score === undefined ? undefined : (score / 100).toFixed(2),
    nodes,
    time: (ms / 1000).toFixed(3),
    nps: nodes === undefined ? undefined : (nodes / ms / 1000).toFixed(1),
    pv,
  });
}

/** The state of one `go` command, from when it is received until `done` is sent. */
interface Search {
  pondering: boolean;
  stopped: boolean;
  running: boolean;
}

export class HubServer {
  private readonly declared: readonly OptionDeclaration[];
  private values: OptionValues;
  private game: Game;
  /** The board and moves of the last `pos` line. The next `pos` line usually only adds moves. */
  private board = "";
  private moves = "";
  private limit: MoveLimit = {};
  private searches: Search[] = [];
  private queue = Promise.resolve();

  constructor(
    private readonly served: Served,
    private readonly send: (lines: string) => void,
  ) {
    this.declared = [...ownParameters(served.variant), ...served.declared];
    this.values = { ...defaultsOf(this.declared), ...served.options };
    this.game = new Game(Position.start(served.variant));
  }

  /** Queues a command. But `stop`, `ponder-hit` and `ping` are handled at once during a search. */
  receive(text: string): void {
    const line = parseHubLine(text);
    if (line.command === "stop") this.stop();
    else if (line.command === "ponder-hit") this.ponderHit();
    else if (line.command === "ping" && this.searches.some(({ stopped }) => !stopped))
      this.send("pong");
    else if (line.command !== "go") this.enqueue(() => this.handleRequest(line));
    else {
      const search = { pondering: line.args.has("ponder"), stopped: false, running: false };
      this.searches.push(search);
      this.enqueue(() => this.go(search, line.args.has("analyze")));
    }
  }

  /** Stops any search, and resolves when all received commands have been answered. */
  finish(): Promise<void> {
    this.stop();
    return this.queue;
  }

  private get variant(): Variant {
    return variantCalled(this.values["variant"]) ?? this.served.variant;
  }

  private enqueue(task: () => void | Promise<void>): void {
    this.queue = this.queue.then(task).catch((error: unknown) => {
      this.send(makeHubLine("error", { message: messageOf(error) }));
      if (error instanceof ServedFailure) this.served.onFailure(error);
    });
  }

  private stop(): void {
    for (const search of this.searches) search.stopped = true;
    if (this.searches.length > 0) this.served.engine.stop();
  }

  private ponderHit(): void {
    const search = this.searches.at(-1);
    if (!search?.pondering) return;
    search.pondering = false;
    if (search.running) this.served.engine.stop();
  }

  private handleRequest(line: HubLine): void | Promise<void> {
    switch (line.command) {
      case "hub":
        return this.introduce();
      case "set-param":
        return this.setParameter(line);
      case "init":
        return this.newGame().then(() => this.send("ready"));
      case "new-game":
        return this.newGame();
      case "pos":
        return this.setPosition(line);
      case "level":
        this.limit = line.args.has("infinite") ? {} : { ...this.limit, ...parseLevel(line) };
        return undefined;
      case "ping":
        return this.send("pong");
      default:
        return undefined;
    }
  }

  private introduce(): void {
    // At least one Hub GUI cannot parse a field that contains a second "=".
    const id = makeHubLine("id", {
      name: this.served.name.replaceAll("=", " "),
      version: packageVersion(),
      author: "damarena",
    });
    const parameters = this.declared.map((option) =>
      makeParameter(option, this.values[option.name] ?? option.default),
    );
    this.send([id, ...parameters, "wait"].join("\n"));
  }

  /** The Hub protocol ignores unknown parameters. A bad value for a known parameter is an error. */
  private setParameter({ args }: HubLine): void | Promise<void> {
    const name = args.get("name") ?? "";
    if (!this.declared.some((option) => option.name === name)) return undefined;
    const change = checkOptions(this.declared, { [name]: args.get("value") });
    this.values = { ...this.values, ...change };
    if ("variant" in change) this.startFrom("");
    return this.served.engine.setOptions(change);
  }

  private newGame(): Promise<void> {
    const seed = Number(this.values[SEED_PARAMETER]);
    return this.served.engine.newGame({
      game: this.game,
      colour: "white",
      limit: { moveMs: 1 },
      seed,
    });
  }

  private startFrom(board: string): void {
    this.game = new Game(
      board === "" ? Position.start(this.variant) : parseBoardText(board, "b", this.variant),
    );
    this.board = board;
    this.moves = "";
  }

  private setPosition({ args }: HubLine): void {
    const [board = "", moves = ""] = [args.get("pos"), args.get("moves")];
    const continues = board === this.board && `${moves} `.startsWith(this.moves);
    if (!continues) this.startFrom(board);
    for (const text of moves.slice(this.moves.length).split(" ").filter(Boolean)) {
      const move = parseHubMove(text);
      if (move === undefined) throw new ProtocolError(`bad move ${text}`);
      if (this.game.position.find(move) === undefined) throw new InputError(`illegal move ${text}`);
      this.game.play(move);
      this.moves += `${text} `;
    }
  }

  private async search(
    search: Search,
    limit: MoveLimit,
    forced: boolean,
  ): Promise<[Found, number]> {
    const start = performance.now();
    const onDepth = (step: Found): void => {
      const ms = performance.now() - start;
      if (ms >= FIRST_INFO_MS) this.send(infoLine(step, ms));
    };
    const { pondering } = search;
    const ask = (): Promise<Found> => {
      const analysis = this.served.engine.analyse(this.game, limit, { forced, pondering, onDepth });
      search.running = true;
      if (search.stopped) this.served.engine.stop();
      return analysis;
    };
    return [await this.insistOnMove(ask), performance.now() - start];
  }

  /**
   * Hub cannot resign or claim a draw, so `go` needs a move even then. After a resignation any move
   * will do. After a claim the engine is asked again, which begins a new DXP game. A repeated claim
   * is reported as an error, because a move that we chose would falsify the game's result.
   */
  private async insistOnMove(ask: () => Promise<Found>, hasClaimed = false): Promise<Found> {
    const tell = (message: string): void => this.send(makeHubLine("info", { message }));
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof ServedFailure && error.isGameEnd)) throw error;
      if (error.kind === "resigned") {
        tell("the engine resigned; Hub needs a move, so the first legal move is played");
      } else if (hasClaimed) {
        const message = "the engine insists on a draw, which Hub cannot claim";
        this.send(makeHubLine("error", { message }));
      } else {
        tell("the engine claimed a draw; Hub needs a move, so it is asked again");
        return this.insistOnMove(ask, true);
      }
      return { line: this.game.position.legalMoves().slice(0, 1) };
    }
  }

  /**
   * After `ponder-hit`, a new search starts. It soon reaches the depth of the ponder search,
   * because the transposition table is already filled.
   */
  private async go(search: Search, analysing: boolean): Promise<void> {
    const limit = this.served.limit ?? this.limit;
    this.limit = {};
    try {
      const pondered = search.pondering
        ? await this.search(search, { depth: limit.depth, nodes: limit.nodes }, false)
        : undefined;
      const hit = !search.pondering && !search.stopped;
      const [analysis, ms] =
        pondered === undefined || hit ? await this.search(search, limit, analysing) : pondered;
      const [move, ponder] = analysis.line.map(makeHubMove);
      this.send(`${infoLine(analysis, ms)}\n${makeHubLine("done", { move, ponder })}`);
    } finally {
      this.searches.shift();
    }
  }
}
