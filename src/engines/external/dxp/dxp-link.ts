import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { makeDxp, parseDxp, type DxpMessage } from "../../../protocols/dxp.js";
import { Framer } from "../../../protocols/framing.js";
import { causeOf, codeOf, messageOf } from "../../../system/errors.js";
import { listenOn } from "../../../system/network.js";
import { EngineFault } from "../../fault.js";
import type { Log } from "../program.js";

const RETRY_MS = 25;

export interface DxpListener {
  onMessage(message: DxpMessage, text: string): void;
  /** Called when the other end disconnects, or sends something that is not DXP. */
  onFault(fault: EngineFault): void;
  readonly log?: Log;
}

export class DxpLink {
  constructor(
    private readonly socket: Socket,
    private readonly listener: DxpListener,
  ) {
    const framer = new Framer("\0");
    socket.setNoDelay(true).setEncoding("latin1");
    socket.on("data", (piece: string) => {
      try {
        framer.take(piece, (text) => this.receive(text));
      } catch (error) {
        listener.onFault(new EngineFault("unreadable-move", messageOf(error)));
      }
    });
    socket.on("error", () => {});
    socket.on("close", () =>
      listener.onFault(new EngineFault("crash", "it closed the connection")),
    );
  }

  send(message: DxpMessage): void {
    const text = makeDxp(message);
    this.listener.log?.(">", text);
    this.socket.write(`${text}\0`, "latin1");
  }

  close(): void {
    this.socket.destroySoon();
  }

  private receive(text: string): void {
    this.listener.log?.("<", text);
    const message = parseDxp(text);
    if (message.type === "take-back")
      this.send({ type: "take-back-answer", answer: "unsupported" });
    else this.listener.onMessage(message, text);
  }
}

/**
 * Connects, and retries until the other end accepts. It makes no test connection first, because
 * some programs accept only one connection.
 */
export async function dial(host: string, port: number, signal: AbortSignal): Promise<Socket> {
  for (;;) {
    signal.throwIfAborted();
    const socket = connect(port, host);
    try {
      await once(socket, "connect", { signal });
      // If nothing is listening, TCP occasionally connects a socket to itself.
      if (socket.localPort !== port || socket.localAddress !== socket.remoteAddress) return socket;
      socket.destroy();
    } catch (error) {
      socket.destroy();
      signal.throwIfAborted();
      if (codeOf(error) !== "ECONNREFUSED") {
        throw new EngineFault("crash", `cannot connect to ${host}:${port}: ${causeOf(error)}`);
      }
    }
    await sleep(RETRY_MS);
  }
}

/** Listens for one connection. Port 0 chooses a free port. */
export async function awaitConnection(
  host: string,
  port: number,
  signal: AbortSignal,
): Promise<{ port: number; call: Promise<Socket> }> {
  const server = createServer();
  const chosen = await listenOn(server, host, port);
  const call = new Promise<Socket>((resolve, reject) => {
    server.once("connection", resolve);
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason));
  }).finally(() => server.close());
  // The caller awaits this promise later. Until then, a rejection must not count as unhandled.
  call.catch(() => {});
  return { port: chosen, call };
}
