import { randomInt } from "node:crypto";
import { once } from "node:events";
import { addAbortSignal } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_ENGINE_FILE } from "../../analysis/searcher.js";
import { ThreadedEngine } from "../../engines/builtin/threaded.js";
import { declaredOptions } from "../../engines/declared.js";
import {
  parseEngineSpec,
  resolveEngine,
  type ResolvedEngine,
} from "../../engines/definitions/resolve.js";
import { awaitConnection, dial } from "../../engines/external/dxp/dxp-link.js";
import { DEFAULT_START_OPTIONS } from "../../engines/external/external-engine.js";
import { loadResources } from "../../engines/load-resources.js";
import { refuseOdds } from "../../engines/odds.js";
import {
  checkBookVariant,
  ownBookOf,
  shippedOwnBook,
} from "../../engines/own-book/find-own-book.js";
import { OwnBook } from "../../engines/own-book/own-book.js";
import { isBuiltin } from "../../engines/player.js";
import { followDxp } from "../../engines/serve/dxp-follower.js";
import { HubServer } from "../../engines/serve/hub-server.js";
import { Relay } from "../../engines/serve/relay.js";
import { ServedFailure, type Served, type ServedEngine } from "../../engines/serve/served.js";
import { isServedWithBook, withBook, type ServedBook } from "../../engines/serve/with-book.js";
import { bookMove } from "../../game/book-moves.js";
import { Clock } from "../../game/clock.js";
import { setting } from "../../input/setting.js";
import { oneOf, parseAssignments, text, truth, wholeNumber } from "../../input/values.js";
import { MAX_SEED } from "../../openings/seeds.js";
import { DXP_PORT } from "../../protocols/dxp.js";
import { Framer } from "../../protocols/framing.js";
import { makeHubLine } from "../../protocols/hub.js";
import type { Variant } from "../../rules/variant.js";
import { InputError, RunError } from "../../system/errors.js";
import { LOOPBACK } from "../../system/network.js";
import { guardingChildren } from "../../system/pool/children.js";
import type { Command } from "../command.js";
import { readFlags, VARIANT_FLAG } from "../flags.js";
import { interruption } from "../interrupt.js";
import { warn } from "../status-area.js";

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

/** After `quit`, an engine has this long to answer the earlier commands. */
const LAST_ANSWER_MS = 5000;

/** An engine that fails ends the server too, so that the other program sees the crash. */
async function serveHub(served: Served): Promise<void> {
  let failure: ServedFailure | undefined;
  const over = new AbortController();
  const onFailure = (error: ServedFailure): void => {
    if (failure !== undefined) return;
    failure = error;
    void served.engine.close();
    over.abort();
  };
  const server = new HubServer({ ...served, onFailure }, send);
  const framer = new Framer("\n", ({ message }) => send(makeHubLine("error", { message })));
  process.stdin
    .setEncoding("utf8")
    .on("end", () => over.abort())
    .on("data", (piece: string) => {
      framer.take(piece, (line) => (line.trim() === "quit" ? over.abort() : server.receive(line)));
    });
  await once(over.signal, "abort");
  process.stdin.destroy();
  const finished = server.finish();
  await (served.isOutside
    ? Promise.race([finished, sleep(LAST_ANSWER_MS, undefined, { ref: false })])
    : finished);
  if (failure !== undefined) throw failure;
}

/** Serves one connection at a time, until a peer says that there will be no more games. */
async function serveDxp(
  served: Served,
  host: string,
  port: number,
  connect: boolean,
): Promise<void> {
  const signal = interruption();
  if (served.isOutside) signal.addEventListener("abort", () => void served.engine.close());
  if (connect) await followDxp(addAbortSignal(signal, await dial(host, port, signal)), served);
  for (let chosen = port, dismissed = connect; !dismissed;) {
    const waiting = await awaitConnection(host, chosen, signal);
    chosen = waiting.port;
    process.stderr.write(`Waiting for a DXP connection on ${host}:${chosen}.\n`);
    dismissed = await followDxp(addAbortSignal(signal, await waiting.call), served);
  }
}

/** Starts the engine, calls `serve`, and then ends the engine. */
async function withServed(
  resolved: ResolvedEngine,
  variant: Variant,
  book: ServedBook | undefined,
  serve: (served: Served) => Promise<void>,
): Promise<void> {
  const { player, assets } = resolved;
  const { name, definition } = player;
  const { options, limit: own } = definition;
  const limit =
    own === null || own.timeControl !== undefined ? undefined : new Clock(own).moveLimit;
  const onFailure = ({ kind, message }: ServedFailure): void => {
    if (kind !== "killed" || !interruption().aborted) warn(message);
  };
  const serveWith = (engine: ServedEngine, declared: Served["declared"]): Promise<void> =>
    serve({
      name,
      options,
      variant,
      limit,
      onFailure,
      declared,
      engine: book === undefined ? engine : withBook(engine, book),
      isOutside: !isBuiltin(definition),
    });
  if (isBuiltin(definition)) {
    const declared = await declaredOptions(resolved, DEFAULT_START_OPTIONS);
    const engine = new ThreadedEngine(player, await loadResources([player], assets));
    return serveWith(engine, declared).finally(() => engine.close());
  }
  return guardingChildren(async () => {
    const engine = new Relay(name, definition, variant, (note) => warn(`${name}: ${note}`));
    let Kind: typeof InputError | typeof RunError = InputError;
    try {
      await engine.start();
      Kind = RunError;
      await serveWith(engine, engine.declared);
    } catch (error) {
      throw error instanceof ServedFailure ? new Kind(error.message) : error;
    } finally {
      await engine.close();
    }
  });
}

/** Returns the book that the served engine plays from, if any. */
function servedBook(
  { file, player, assets }: ResolvedEngine,
  spec: string,
  protocol: "hub" | "dxp",
): ServedBook | undefined {
  const isChosen = Object.hasOwn(parseAssignments(parseEngineSpec(spec).changes), "ownBook");
  const isShipped = !isChosen && isServedWithBook(file);
  const found = isShipped ? shippedOwnBook() : ownBookOf({ definition: player.definition, assets });
  if (found === undefined) return undefined;
  const book = new OwnBook(found.bytes);
  // A GUI gives no seed, and its user still wants a different opening in each game.
  const choose: ServedBook["choose"] = (game, seed) =>
    bookMove(book, game, protocol === "hub" && seed !== 0 ? seed : randomInt(MAX_SEED));
  return { choose, onlyFromStart: isShipped };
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
    const [spec = DEFAULT_ENGINE_FILE] = call.operands;
    const resolved = await resolveEngine(spec);
    const { player } = resolved;
    refuseOdds(player);
    // Over Hub, the GUI may still choose the book's variant.
    if (protocol === "dxp" || call.flags["variant"] !== undefined)
      checkBookVariant(player, variant);
    const book = servedBook(resolved, spec, protocol);
    await withServed(resolved, variant, book, (served) =>
      protocol === "hub"
        ? serveHub(served)
        : serveDxp(served, host ?? LOOPBACK, port ?? DXP_PORT, connect === true),
    );
    return { data: { engine: player.name, protocol }, text: "" };
  },
};
