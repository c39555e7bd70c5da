import { addAbortSignal } from "node:stream";
import { DEFAULT_ENGINE_FILE } from "../../analysis/searcher.js";
import { ThreadedEngine } from "../../engines/builtin/threaded.js";
import { declaredOptions } from "../../engines/declared.js";
import { resolveEngine } from "../../engines/definitions/resolve.js";
import { awaitConnection, dial } from "../../engines/external/dxp/dxp-link.js";
import { DEFAULT_START_OPTIONS } from "../../engines/external/external-engine.js";
import { loadResources } from "../../engines/load-resources.js";
import { requireBuiltin } from "../../engines/player.js";
import { followDxp } from "../../engines/serve/dxp-follower.js";
import { HubServer } from "../../engines/serve/hub-server.js";
import type { Served } from "../../engines/serve/served.js";
import { Clock } from "../../game/clock.js";
import { setting } from "../../input/setting.js";
import { oneOf, text, truth, wholeNumber } from "../../input/values.js";
import { DXP_PORT } from "../../protocols/dxp.js";
import { Framer } from "../../protocols/framing.js";
import { makeHubLine } from "../../protocols/hub.js";
import { InputError } from "../../system/errors.js";
import { LOOPBACK } from "../../system/network.js";
import type { Command } from "../command.js";
import { readFlags, VARIANT_FLAG } from "../flags.js";
import { interruption } from "../interrupt.js";

const SETTINGS = {
  protocol: setting(oneOf("protocol", ["hub", "dxp"]), {
    value: "NAME",
    about: "the protocol: hub (on standard input and output) or dxp",
    default: "hub",
  }),
  ...VARIANT_FLAG,
};

const DXP_SETTINGS = {
  host: setting(text, {
    value: "ADDRESS",
    about: `the address to listen on or connect to; ${LOOPBACK} by default`,
  }),
  port: setting(wholeNumber(0, 65_535), {
    value: "N",
    about: `the TCP port; ${DXP_PORT} by default`,
  }),
  connect: setting(truth, { about: "connect to the other program, instead of listening" }),
};

function send(lines: string): void {
  process.stdout.write(`${lines}\n`);
}

async function serveHub(served: Served): Promise<void> {
  const server = new HubServer(served, send);
  const framer = new Framer("\n", ({ message }) => send(makeHubLine("error", { message })));
  await new Promise<void>((resolve) => {
    process.stdin
      .setEncoding("utf8")
      .on("end", resolve)
      .on("data", (piece: string) => {
        framer.take(piece, (line) => (line.trim() === "quit" ? resolve() : server.receive(line)));
      });
  });
  process.stdin.destroy();
  await server.finish();
}

/** Serves one connection at a time, until a peer says that there will be no more games. */
async function serveDxp(
  served: Served,
  host: string,
  port: number,
  connect: boolean,
): Promise<void> {
  const signal = interruption();
  if (connect) await followDxp(addAbortSignal(signal, await dial(host, port, signal)), served);
  for (let chosen = port, dismissed = connect; !dismissed;) {
    const waiting = await awaitConnection(host, chosen, signal);
    chosen = waiting.port;
    process.stderr.write(`Waiting for a DXP connection on ${host}:${chosen}.\n`);
    dismissed = await followDxp(addAbortSignal(signal, await waiting.call), served);
  }
}

export const command: Command = {
  operands: "[ENGINE]",
  flags: { Serving: SETTINGS, DXP: DXP_SETTINGS },
  examples: [
    ["engine serve classic", "the command to give a Hub GUI"],
    ["engine serve classic --protocol dxp --port 27531", "wait for a DXP Initiator"],
  ],
  run: async (call) => {
    const { protocol, variant } = readFlags(SETTINGS, call);
    const { host, port, connect } = readFlags(DXP_SETTINGS, call);
    if (protocol === "hub" && (host ?? port ?? connect) !== undefined) {
      throw new InputError("--host, --port and --connect need --protocol dxp");
    }
    const resolved = await resolveEngine(call.operands[0] ?? DEFAULT_ENGINE_FILE);
    const { player, assets } = resolved;
    const { options, limit } = requireBuiltin(player);
    const served: Served = {
      name: player.name,
      declared: await declaredOptions(resolved, DEFAULT_START_OPTIONS),
      engine: new ThreadedEngine(player, await loadResources([player], assets)),
      options,
      variant,
      limit:
        limit === null || limit.timeControl !== undefined ? undefined : new Clock(limit).moveLimit,
    };
    const serving =
      protocol === "hub"
        ? serveHub(served)
        : serveDxp(served, host ?? LOOPBACK, port ?? DXP_PORT, connect === true);
    await serving.finally(() => served.engine.close());
    return { data: { engine: player.name, protocol }, text: "" };
  },
};
