// Gives a page free ports in place of those that it names, and of those that it uses by default.

import { freePort } from "../../src/system/network.js";

const PORT =
  /(?<=--port[ =]|\bport ?= ?|\bredis-cli -p |(?:127\.0\.0\.1|localhost):)[1-9]\d{3,4}\b/g;

/** Each pattern ends where the default port can be written out. */
const DEFAULT_PORTS: [RegExp, string][] = [
  [/\bdamarena (?:lab )?serve\b(?!.*--(?:port|help))/s, " --port 8050"],
  [/^(?!.*--port).*--protocol dxp\b/s, " --port 27531"],
  [/^(?:redis|valkey)-server\b(?!.*--port)/s, " --port 6379"],
  [/\bredis:\/\/(?:\S*@)?(?:127\.0\.0\.1|localhost)(?!:)/g, ":6379"],
];

export class Ports {
  private readonly free = new Map<string, string>();

  /** Returns a command or a file with free ports. A port of the page always gets the same one. */
  async replaceIn(text: string): Promise<string> {
    const explicit = DEFAULT_PORTS.reduce((all, [at, port]) => all.replace(at, `$&${port}`), text);
    for (const port of explicit.match(PORT) ?? [])
      while (!this.free.has(port)) {
        const found = String(await freePort("127.0.0.1"));
        if (![...this.free.values()].includes(found)) this.free.set(port, found);
      }
    return explicit.replace(PORT, (port) => this.free.get(port));
  }

  /** Returns output with the ports of the page. */
  restoreIn(output: string): string {
    return [...this.free].reduce(
      (text, [port, free]) => text.replace(new RegExp(`(?<=:|port[ =])${free}\\b`, "g"), port),
      output,
    );
  }
}
