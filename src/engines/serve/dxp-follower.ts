// Runs an engine in DXP's Follower role, which plays the games that the peer requests.

import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { parseBoardText } from "../../protocols/board-text.js";
import { DXP_VERSION, type DxpMessage } from "../../protocols/dxp.js";
import { ProtocolError } from "../../protocols/framing.js";
import type { Colour } from "../../rules/colour.js";
import { Game } from "../../rules/game.js";
import { Position } from "../../rules/position.js";
import { InputError, messageOf } from "../../system/errors.js";
import type { MoveLimit } from "../engine.js";
import { DxpLink } from "../external/dxp/dxp-link.js";
import { EngineFault } from "../fault.js";
import { Mailbox } from "../mailbox.js";
import { ServedFailure, type Served } from "./served.js";

type Of<Type> = Extract<DxpMessage, { type: Type }>;

/** Some programs miss a first move that arrives right after GAMEACC, so we pause before it. */
const FIRST_MOVE_PAUSE_MS = 20;

/** The limit to use when a game request gives zero minutes. */
const QUICK_MOVE: MoveLimit = { moveMs: 50 };

class Follower {
  private readonly mailbox = new Mailbox<DxpMessage>();
  private readonly link: DxpLink;
  private games = 0;
  private dismissed = false;

  constructor(
    socket: Socket,
    private readonly served: Served,
  ) {
    this.link = new DxpLink(socket, {
      onMessage: (message) => {
        if (message.type === "end") served.engine.stop();
        if (message.type !== "chat") this.mailbox.put(message);
      },
      onFault: (fault) => {
        served.engine.stop();
        this.mailbox.fail(fault);
      },
    });
  }

  async follow(): Promise<boolean> {
    try {
      while (!this.dismissed) {
        const message = await this.mailbox.next();
        if (message.type === "request") await this.consider(message);
        else if (message.type === "end") this.dismissed = message.last;
      }
    } catch (error) {
      if (!(error instanceof EngineFault)) throw error;
      if (error.kind !== "crash") this.link.send({ type: "chat", text: error.message });
    } finally {
      this.link.close();
    }
    return this.dismissed;
  }

  private async consider(request: Of<"request">): Promise<void> {
    const { name, variant, engine } = this.served;
    if (request.version !== DXP_VERSION)
      return this.link.send({ type: "answer", name, answer: "wrong-version" });
    let game: Game;
    try {
      game = new Game(
        request.board === null
          ? Position.start(variant)
          : parseBoardText(request.board, "z", variant),
      );
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      return this.link.send({ type: "answer", name, answer: "not-this-game" });
    }
    const setup = { game, colour: request.followerColour, limit: QUICK_MOVE, seed: this.games++ };
    // An engine that has died since the last game is started again by the second call.
    await engine.newGame(setup).catch((error: unknown) => {
      if (!(error instanceof ServedFailure)) throw error;
      this.served.onFailure(error);
      return engine.newGame(setup);
    });
    this.link.send({ type: "answer", name, answer: "accepted" });
    return this.play(game, request).catch((error: unknown) => this.giveUp(error));
  }

  /** Ends a game in which the engine gave no move. Its error output stays on this machine. */
  private giveUp(error: unknown): void {
    if (error instanceof ServedFailure && error.isGameEnd) {
      const ending = error.kind === "resigned" ? "loss" : "draw";
      return this.link.send({ type: "end", ending, last: false });
    }
    if (!(error instanceof ServedFailure || error instanceof InputError)) throw error;
    const isFailure = error instanceof ServedFailure;
    if (isFailure) this.served.onFailure(error);
    const text = isFailure ? `the engine failed (${error.kind ?? "no start"})` : error.message;
    this.link.send({ type: "chat", text });
    this.link.send({ type: "end", ending: "unknown", last: false });
  }

  private async play(game: Game, request: Of<"request">): Promise<void> {
    const { followerColour } = request;
    const [baseMs, incrementMs, moves] =
      "minutes" in request
        ? [60_000 * request.minutes, 0, request.moves]
        : [1000 * request.seconds, 1000 * request.incrementSeconds, 0];
    let remainingMs = baseMs;
    for (let movesToGo = moves === 0 ? Infinity : moves; ; movesToGo--) {
      if (game.position.turn !== followerColour && !(await this.hearMove(game))) return;
      if (movesToGo === 0 || game.position.legalMoves().length === 0)
        return this.endGame(game, followerColour);

      const start = performance.now();
      const clock = {
        remainingMs: Math.max(remainingMs, 0),
        incrementMs,
        movesToGo: moves === 0 ? undefined : movesToGo,
      };
      const { move } = await this.served.engine.think(
        game,
        this.served.limit ?? (baseMs === 0 ? QUICK_MOVE : { clock }),
      );
      if (game.moves.length === 0)
        await sleep(Math.max(0, start + FIRST_MOVE_PAUSE_MS - performance.now()));
      const usedMs = performance.now() - start;
      remainingMs += incrementMs - usedMs;
      game.play(move);
      this.link.send({ type: "move", seconds: usedMs / 1000, move });
    }
  }

  /** Waits for the opponent's move and plays it. Returns false if the game ended instead. */
  private async hearMove(game: Game): Promise<boolean> {
    for (;;) {
      const message = await this.mailbox.next();
      if (message.type === "request")
        this.link.send({ type: "answer", name: this.served.name, answer: "not-this-game" });
      if (message.type === "end") {
        this.link.send({ type: "end", ending: "unknown", last: message.last });
        this.dismissed = message.last;
        return false;
      }
      if (message.type !== "move") continue;
      try {
        game.play(message.move);
        return true;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.link.send({ type: "chat", text: messageOf(error) });
        this.link.send({ type: "end", ending: "unknown", last: false });
        return false;
      }
    }
  }

  /** Sends GAMEEND. The peer replies with its own GAMEEND, which `follow` does not answer. */
  private endGame(game: Game, colour: Colour): void {
    const { winner } = game.outcome() ?? {};
    const decided = winner === colour ? "win" : "loss";
    const known = winner === null ? "draw" : decided;
    this.link.send({ type: "end", ending: winner === undefined ? "unknown" : known, last: false });
  }
}

/** Serves one connection. Returns true if the peer said that it wants no more games. */
export function followDxp(socket: Socket, served: Served): Promise<boolean> {
  return new Follower(socket, served).follow();
}
