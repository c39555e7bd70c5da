import { createServer, type Server } from "node:net";
import { causeOf, codeOf, InputError } from "./errors.js";

/** Servers listen only on this address, unless the user asks for another. */
export const LOOPBACK = "127.0.0.1";

/** Starts a server, and returns its port. Port 0 means any free port. */
export function listenOn(server: Server, host: string, port: number): Promise<number> {
  return new Promise((resolve, reject) => {
    server.once("error", (error) => {
      const cause =
        codeOf(error) === "EADDRINUSE"
          ? "the port is in use; choose another with --port"
          : causeOf(error);
      reject(new InputError(`cannot listen on ${host}:${port}: ${cause}`, { cause: error }));
    });
    server.listen(port, host, () => {
      const address = server.address();
      resolve(typeof address === "object" && address !== null ? address.port : port);
    });
  });
}

export async function freePort(host: string): Promise<number> {
  const server = createServer();
  const port = await listenOn(server, host, 0);
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Whether `host` is a loopback address. `[::1]` is how a URL writes the IPv6 address. */
export function isLoopback(host: string): boolean {
  return [LOOPBACK, "localhost", "::1", "[::1]"].includes(host);
}
