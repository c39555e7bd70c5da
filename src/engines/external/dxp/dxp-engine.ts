// An engine that speaks DXP. damarena has the Initiator role, and relays the opponent's moves.

import type { Socket } from "node:net";
import { makeBoardText } from "../../../protocols/board-text.js";
import { DXP_VERSION, type DxpMessage } from "../../../protocols/dxp.js";
import type { Colour } from "../../../rules/colour.js";
import type { Game } from "../../../rules/game.js";
import { Position } from "../../../rules/position.js";
import { InputError } from "../../../system/errors.js";
import { freePort } from "../../../system/network.js";
import type { Choice, GameSetup } from "../../engine.js";
import { EngineFault, StartupTimeout } from "../../fault.js";
import { MAX_TIMER_MS } from "../../mailbox.js";
import type { DxpSettings, ExternalDefinition } from "../definition.js";
import type { ExternalEngine, StartOptions } from "../external-engine.js";
import { ProcessEngine } from "../process-engine.js";
import { awaitConnection, dial, DxpLink } from "./dxp-link.js";
import { dxpTimeControl } from "./time-control.js";

/**
 * After a crash, the connection closes before the process exits. Wait this long for the exit
 * status, which gives a better error message.
 */
const EXIT_STATUS_WAIT_MS = 300;

/** A game request may omit the board only for this starting position, whatever the variant. */
const USUAL_START = Position.start().key;

interface CurrentGame {
  readonly colour: Colour;
  /** The number of plies of this game that the engine knows about. */
  plies: number;
  /** The number of moves left before the engine may end the game because of its move limit. */
  movesLeft: number;
}

export class DxpEngine extends ProcessEngine<DxpMessage> implements ExternalEngine {
  id = "";
  private link: DxpLink | undefined;
  private current: CurrentGame | undefined;
  private readonly connecting = new AbortController();

  constructor(
    definition: ExternalDefinition,
    private readonly dxp: DxpSettings,
    startOptions: StartOptions,
  ) {
    super(definition, startOptions);
  }

  /**
   * DXP has no handshake. The connection is not made until `prepare`, because some programs accept
   * only one connection.
   */
  async handshake(): Promise<void> {}

  async prepare(): Promise<void> {
    const { startupMs, log } = this.startOptions;
    const silence = new StartupTimeout("connection", startupMs);
    const timer = setTimeout(
      () => this.connecting.abort(silence),
      Math.min(startupMs, MAX_TIMER_MS),
    );
    const socket = await this.connect().finally(() => clearTimeout(timer));

    this.link = new DxpLink(socket, {
      log,
      onMessage: (message, text) => {
        if (message.type === "chat") return void (this.lastChat = message.text);
        this.lastReply = text;
        this.mailbox.put(message);
      },
      onFault: (fault) => {
        const waits = fault.kind === "crash" && this.program !== undefined;
        setTimeout(() => this.mailbox.fail(fault), waits ? EXIT_STATUS_WAIT_MS : 0).unref();
      },
    });
    if (this.closed) this.link.close();
    for (const text of this.dxp.chat) this.link.send({ type: "chat", text });
  }

  async newGame({ game, colour, limit }: GameSetup): Promise<void> {
    const { clock, moves } = dxpTimeControl(limit, this.dxp);
    const board = game.position.key === USUAL_START ? null : makeBoardText(game.position, "z");
    this.mailbox.discardUnread();
    this.link?.send({
      type: "request",
      version: DXP_VERSION,
      name: "damarena",
      followerColour: colour,
      ...clock,
      board,
    });
    const { answer, name } = await this.mailbox.until(
      "GAMEACC in answer to GAMEREQ",
      this.startOptions.startupMs,
      (message) => (message.type === "answer" ? message : undefined),
    );
    this.id = name;
    if (answer !== "accepted") throw new EngineFault("gave-up", `it declined the game (${answer})`);
    this.current = { colour, plies: game.moves.length, movesLeft: moves === 0 ? Infinity : moves };
  }

  async think(game: Game): Promise<Choice> {
    const { current } = this;
    if (current === undefined)
      throw new InputError("a DXP engine can only be asked for the moves of a game");
    for (const move of game.moves.slice(current.plies))
      this.link?.send({ type: "move", seconds: 0, move });
    current.plies = game.moves.length + 1;

    const message = await this.mailbox.next();
    if (message.type === "move") {
      current.movesLeft--;
      return { move: message.move };
    }
    if (message.type !== "end")
      throw new EngineFault("unreadable-move", "it sent something else in place of a move");
    this.link?.send({ type: "end", ending: "unknown", last: false });
    this.current = undefined;
    // Allow one move of difference, because programs count moves differently when Black starts.
    if (current.movesLeft <= 1)
      throw new EngineFault("move-limit", "it has played the moves that it was asked for");
    if (message.ending === "loss") throw new EngineFault("resigned", "it resigned");
    if (message.ending === "draw") throw new EngineFault("claimed-draw", "it claimed a draw");
    throw new EngineFault("gave-up", "it ended a game that was not over");
  }

  async endGame(winner: Colour | null): Promise<void> {
    if (this.current === undefined) return;
    const decided = winner === this.current.colour ? "loss" : "win";
    this.current = undefined;
    this.link?.send({ type: "end", ending: winner === null ? "draw" : decided, last: false });
    // Wait for the engine's GAMEEND, which may have been sent before ours. Ignore any move that
    // arrives first.
    await this.mailbox.until(
      "GAMEEND in answer to GAMEEND",
      this.startOptions.startupMs,
      ({ type }) => (type === "end" ? type : undefined),
    );
  }

  /** A program that damarena did not start is left running, so that it can accept another game. */
  protected askToQuit(): void {
    this.connecting.abort(new EngineFault("killed", "it was closed"));
    const last = this.program !== undefined;
    if (last || this.current !== undefined)
      this.link?.send({ type: "end", ending: "unknown", last });
    this.link?.close();
  }

  private async connect(): Promise<Socket> {
    const { listen, host } = this.dxp;
    const { signal } = this.connecting;
    const waiting = listen ? await awaitConnection(host, this.dxp.port ?? 0, signal) : undefined;
    const port = waiting?.port ?? this.dxp.port ?? (await freePort(host));

    const { command, options } = this.definition;
    if (command !== null) {
      const program = await this.launch({
        ...this.definition,
        command,
        consoleInput: this.dxp.consoleInput,
        values: { ...options, port: String(port) },
      });
      program.child.stdout?.resume();
      void program.ended.then((fault) => this.connecting.abort(fault));
    }
    return waiting?.call ?? dial(host, port, signal);
  }
}
