import { makeStartFen } from "../../../notation/fen.js";
import { makeBoardText } from "../../../protocols/board-text.js";
import { Framer } from "../../../protocols/framing.js";
import {
  makeHubLine,
  makeHubMove,
  parseHubLine,
  parseHubMove,
  SEED_PARAMETER,
  type HubLine,
} from "../../../protocols/hub.js";
import type { Game } from "../../../rules/game.js";
import { sameMove, type Move } from "../../../rules/move.js";
import { at, InputError, messageOf, quoted } from "../../../system/errors.js";
import type { Choice, GameSetup, MoveLimit, SearchInfo } from "../../engine.js";
import { EngineFault, SetupError } from "../../fault.js";
import { checkOptions, type OptionDeclaration, type OptionValues } from "../../options.js";
import { placeholdersIn } from "../definition.js";
import type { ExternalEngine } from "../external-engine.js";
import { ProcessEngine } from "../process-engine.js";
import { makeLevel, parseInfo, parseParameter, variantValue } from "./conversions.js";

const REPLIES = new Set(["id", "param", "wait", "ready", "pong", "done", "error"]);
const MAX_PARAMETERS = 10_000;
const MAX_ERROR_LENGTH = 300;

/** If the first `ping` gets no answer in this time, we assume that the engine lacks `ping`. */
const PING_MS = 1000;

/** Matches the error messages with which an engine may reject an unknown command. */
const UNKNOWN_COMMAND = /\bping\b|command|unknown|unrecogni|unsupported/i;
const UNKNOWN_NEW_GAME = /(unknown|unrecogni[sz]ed|unsupported|invalid) (command|.?new-game)/i;

/**
 * Builds a game's `pos` line incrementally. The line lists every move of the game, because the
 * engine needs them to apply the draw rules.
 */
class PositionLine {
  private readonly start: string;
  private moves = "";
  private plies = 0;

  constructor(readonly game: Game) {
    // Hub cannot send the count of consecutive king moves. Without it, the engine could play an
    // illegal king move and forfeit.
    if (game.start.kingRuns !== 0) {
      throw new InputError(
        `Hub cannot tell an engine the count of king moves in ${makeStartFen(game.start)}; remove the last field`,
      );
    }
    this.start = `pos pos=${makeBoardText(game.start, "b")}`;
  }

  text(guess?: Move): string {
    for (let move; (move = this.game.moves[this.plies]) !== undefined; this.plies++) {
      // Use `join`, because `+` builds a rope string, which V8 would traverse on every send.
      this.moves = this.plies === 0 ? makeHubMove(move) : [this.moves, makeHubMove(move)].join(" ");
    }
    const moves = guess === undefined ? this.moves : `${this.moves} ${makeHubMove(guess)}`;
    return moves === "" ? this.start : `${this.start} moves="${moves}"`;
  }
}

export class HubEngine extends ProcessEngine<HubLine> implements ExternalEngine {
  readonly declared: OptionDeclaration[] = [];
  id = "";
  answersPing = false;
  private options: OptionValues = {};
  private position: PositionLine | undefined;
  /** The last `info` line, and the last with a score. To save time, only these two are parsed. */
  private lastInfo = "";
  private lastScored = "";
  private expected: string | undefined;
  private ponderingOn: Move | undefined;
  /** True until a game's first search. An error before then means that the configuration failed. */
  private settingUp = true;
  private startingGame = false;
  private setupError: InputError | undefined;
  /**
   * The error messages that arrive after the first `ping`. They are harmless if they only mean that
   * the engine does not know `ping`.
   */
  private refusals: string[] | undefined;

  async handshake(): Promise<void> {
    const { command, options: values } = this.definition;
    const { child } = await this.launch({ ...this.definition, command: command ?? "", values });
    const framer = new Framer("\n");
    const receive = (line: string): void => this.receive(line);
    child.stdout?.setEncoding("utf8").on("data", (piece: string) => {
      try {
        framer.take(piece, receive);
      } catch (error) {
        this.mailbox.fail(new EngineFault("unreadable-move", messageOf(error)));
      }
    });

    this.send("hub");
    await this.mailbox.until('"wait" in answer to "hub"', this.startOptions.startupMs, (line) => {
      if (line.command === "id")
        this.id = `${line.args.get("name") ?? "?"} ${line.args.get("version") ?? ""}`.trim();
      if (line.command === "param" && this.declared.length < MAX_PARAMETERS)
        this.declared.push(parseParameter(line));
      return line.command === "wait" ? line : undefined;
    });
    if (this.id === "")
      throw new InputError(
        'it sent no "id" before "wait", so it speaks Hub 1; version 2 is needed',
      );
    this.checkSetup();
    this.options = this.chosenOptions();
  }

  async prepare(): Promise<void> {
    this.setParameters(this.options);
    this.send("init");
    await this.reply("ready", "init", this.startOptions.startupMs);
    const refusals: string[] = (this.refusals = []);
    this.answersPing = await this.ping(PING_MS).then(
      () => true,
      () => false,
    );
    this.refusals = undefined;
    for (const message of this.answersPing ? refusals : refusals.slice(0, -1))
      this.onSetupError(message);
    this.checkSetup();
  }

  configure(options: OptionValues): boolean {
    // An option that is passed in the arguments or a settings file can change only on a restart.
    const placed = placeholdersIn(this.definition);
    if (!this.definition.liveOptions || Object.keys(options).some((name) => placed.has(name)))
      return false;
    this.settingUp = true;
    this.setParameters(options);
    return true;
  }

  async newGame({ seed }: Pick<GameSetup, "seed">): Promise<void> {
    this.settingUp = true;
    // `cork` buffers these lines into one write, so the engine process wakes only once.
    const input = this.program?.child.stdin;
    input?.cork();
    const option = this.declared.find(({ name }) => name === SEED_PARAMETER);
    if (option?.type === "integer" && !(SEED_PARAMETER in this.options)) {
      this.setParameters({ [SEED_PARAMETER]: option.min + (seed % (option.max - option.min + 1)) });
    }
    this.send("new-game");
    // Wait for `pong`, so that clearing the hash table is not charged to the engine's clock.
    this.startingGame = true;
    const answered = this.answersPing ? this.ping(this.startOptions.startupMs) : undefined;
    input?.uncork();
    await answered;
    this.startingGame = false;
    this.checkSetup();
  }

  thinkToAnalyse(game: Game, limit: MoveLimit): Promise<Choice> {
    return this.search("analyze", game, limit);
  }

  think(game: Game, limit: MoveLimit): Promise<Choice> {
    return this.search("think", game, limit);
  }

  private async search(mode: "think" | "analyze", game: Game, limit: MoveLimit): Promise<Choice> {
    const guess = this.ponderingOn;
    const played = game.moves.at(-1);
    if (guess !== undefined && played !== undefined && sameMove(guess, played)) {
      this.ponderingOn = undefined;
      this.send("ponder-hit");
    } else {
      if (guess !== undefined) await this.stopPondering();
      this.go(mode, game, limit);
    }

    for (;;) {
      const line = await this.mailbox.next();
      if (line.command === "done") return this.choiceIn(line);
      // Do not wait for a move: an engine that rejected the position may search a wrong position.
      if (line.command === "error")
        throw new EngineFault(
          "gave-up",
          `it reported the error ${quoted(line.args.get("message") ?? "")}`,
        );
    }
  }

  ponder(game: Game, limit: MoveLimit): void {
    const expected = this.definition.ponder ? parseHubMove(this.expected ?? "") : undefined;
    const guess = expected && game.position.find(expected);
    if (guess === undefined || game.position.play(guess).legalMoves().length === 0) return;
    this.go("ponder", game, limit, guess);
    this.ponderingOn = guess;
  }

  async endGame(): Promise<void> {
    if (this.ponderingOn !== undefined) await this.stopPondering();
  }

  stop(): void {
    this.send("stop");
  }

  /**
   * Returns the principal variation of the last search. Moves that cannot be parsed are omitted.
   */
  lastLine(): Move[] {
    const texts =
      parseHubLine(this.lastScored || this.lastInfo)
        .args.get("pv")
        ?.split(" ") ?? [];
    return texts.flatMap((text) => parseHubMove(text) ?? []);
  }

  protected askToQuit(): void {
    this.send("quit");
    this.program?.child.stdin?.end();
  }

  private chosenOptions(): OptionValues {
    const { definition, declared, startOptions } = this;
    const placed = placeholdersIn(definition);
    const given = Object.entries(definition.options).filter(([name]) => !placed.has(name));
    const options = at("options", () => checkOptions(declared, Object.fromEntries(given)));
    const variant = variantValue(
      startOptions.variant,
      declared,
      options["variant"],
      definition.variants !== null,
    );
    const ponder = definition.ponder && declared.some(({ name }) => name === "ponder");
    return { ...(variant !== undefined && { variant }), ...(ponder && { ponder }), ...options };
  }

  private setParameters(options: OptionValues): void {
    for (const [name, value] of Object.entries(options))
      this.send(makeHubLine("set-param", { name, value }));
  }

  private send(lines: string): void {
    this.startOptions.log?.(">", lines);
    this.program?.child.stdin?.write(`${lines}\n`);
  }

  private receive(text: string): void {
    this.startOptions.log?.("<", text);
    if (text.trimStart().startsWith("info")) {
      this.lastInfo = text;
      if (text.includes("score")) this.lastScored = text;
      return;
    }
    const line = parseHubLine(text);
    if (line.command === "done") this.lastReply = text;
    if (line.command === "error" && this.settingUp)
      this.onSetupError(line.args.get("message") ?? text.trim());
    else if (REPLIES.has(line.command)) this.mailbox.put(line);
  }

  private onSetupError(message: string): void {
    // Ignore this error: an engine that keeps no state between games does not need `new-game`.
    if (this.startingGame && UNKNOWN_NEW_GAME.test(message)) return;
    if (this.refusals !== undefined && UNKNOWN_COMMAND.test(message)) {
      this.refusals.push(message);
      return;
    }
    const errorMessage = `it reported the error ${JSON.stringify(message.slice(0, MAX_ERROR_LENGTH))}`;
    if (this.definition.setupErrors !== "stop") return this.startOptions.onWarning?.(errorMessage);
    this.setupError ??= new SetupError(errorMessage);
    this.mailbox.fail(this.setupError);
  }

  private checkSetup(): void {
    if (this.setupError !== undefined) throw this.setupError;
  }

  private async reply(command: string, to: string, limitMs: number): Promise<void> {
    await this.mailbox.until(`"${command}" in answer to "${to}"`, limitMs, (line) =>
      line.command === command ? line : undefined,
    );
  }

  private ping(limitMs: number): Promise<void> {
    this.send("ping");
    return this.reply("pong", "ping", limitMs);
  }

  /** Sends `pos`, `level` and `go` each time, because some engines forget their limits at `pos`. */
  private go(
    mode: "think" | "analyze" | "ponder",
    game: Game,
    limit: MoveLimit,
    guess?: Move,
  ): void {
    if (this.position?.game !== game) this.position = new PositionLine(game);
    this.settingUp = false;
    this.mailbox.discardUnread();
    this.lastInfo = "";
    this.lastScored = "";
    this.lastReply = "";
    this.send(`${this.position.text(guess)}\n${makeLevel(limit)}\ngo ${mode}`);
  }

  /** Stops pondering and waits for `done`. If the search ended early, `done` is already queued. */
  private stopPondering(): Promise<void> {
    this.ponderingOn = undefined;
    this.stop();
    return this.reply("done", "stop", this.startOptions.startupMs);
  }

  private searchInfo(): SearchInfo {
    if (this.lastInfo === "") return {};
    const last = parseInfo(parseHubLine(this.lastInfo));
    if (this.lastScored === "" || this.lastScored === this.lastInfo) return last;
    const { score, depth, nodes } = parseInfo(parseHubLine(this.lastScored));
    return { score, depth, nodes: last.nodes ?? nodes };
  }

  private choiceIn({ args }: HubLine): Choice {
    const move = parseHubMove(args.get("move") ?? "");
    if (move === undefined) {
      throw new EngineFault(
        "unreadable-move",
        "a move is written like 32-28, or 28x19x23 with every captured square",
      );
    }
    this.expected = args.get("ponder");
    const { score, depth, nodes } = this.searchInfo();
    return { move, score, depth, nodes };
  }
}
