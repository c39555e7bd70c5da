// The real run loop, ledger and database, with an executor whose results and timing a test decides.

import { Ledger } from "../../src/results/ledger.js";
import { buildReport } from "../../src/results/report.js";
import { playRun } from "../../src/run/run-loop.js";
import { settingsFrom } from "../../src/run/run-options.js";
import { seatPlayers, seatsOf } from "../../src/store/players.js";
import { findRun, insertRun } from "../../src/store/runs.js";
import { withStore } from "../../src/store/store.js";
import { fingerprintOf } from "../../src/system/content-hash.js";

/** `winner` is a seat, or null for a draw. Games with the same `play` are replays of each other. */
export function played(
  { pairing, number, seats },
  { winner = null, play = `${pairing} ${number}`, reason = "no-moves" } = {},
) {
  const colour = winner === seats.white ? "white" : "black";
  const record = {
    fen: null,
    moves: "32-28",
    plies: 1,
    openingPlies: 1,
    ending:
      winner === null
        ? { winner, reason: "repetition" }
        : { winner: colour, reason, detail: "staged" },
    searches: new Uint8Array(),
    fingerprint: fingerprintOf(`${seats.white} ${seats.black} ${play}`),
    date: "2031-03-07T12:00:00.000Z",
  };
  return { pairing, number, seats, record };
}

/** `finish(game, stopped)` gives a played game, or undefined for one given up. `stopped` is a promise. */
export function stagedExecutor(slots, finish) {
  let stop;
  const stopped = new Promise((resolve) => (stop = resolve));
  const scheduled = [];
  return {
    slots,
    batchSize: 1,
    scheduled,
    ready: async () => {},
    async play([game]) {
      scheduled.push(game);
      const result = await finish(game, stopped);
      return { played: result ? [result] : [] };
    },
    stop: () => stop(),
    close: async () => {},
  };
}

/** `engines` is their number, or a list of names, each with its identity after an `=`. */
function createRun(
  store,
  {
    kind = "match",
    engines = 2,
    protocol = "builtin",
    started = new Date().toISOString(),
    ...choices
  },
) {
  const book = { name: "numbers", hash: "", size: 1e9, order: "sequential" };
  const settings = { ...settingsFrom(kind, { seed: 1, ...choices }), rounds: choices.rounds, book };
  const run = insertRun(store, { settings, name: null, note: null, started });
  const definition = { protocol, kernel: "", options: {}, limit: null };
  const names = Array.isArray(engines) ? engines : "ABCDEFGH".slice(0, engines).split("");
  seatPlayers(
    store,
    run.id,
    names
      .map((entry) => entry.split("="))
      .map(([name, identity = name]) => ({ name, identity, definition })),
  );
}

/** Starts a run with `choices`, or without them carries on with the latest. */
export function stagedRun(db, choices, executor, hooks = {}) {
  return withStore(db, "create", async (store) => {
    if (choices) createRun(store, choices);
    const run = findRun(store);
    const ledger = new Ledger(store, run, seatsOf(store, run.id));
    const {
      signal,
      onCommit,
      onWarning = () => {},
      openingFor = (pair) => `opening ${pair}`,
    } = hooks;
    await playRun({
      store,
      ledger,
      executor,
      openingFor,
      signal,
      onWarning,
      onCommit: () => onCommit?.(ledger),
    });
    return buildReport(ledger.run, ledger.players, ledger.tallies);
  });
}

/** A match of 20 pairs. The first engine wins so many games and loses so many, and draws the rest. */
export function stagedMatch(db, engines, { wins = 0, losses = 0, ...choices }) {
  const executor = stagedExecutor(4, (game) => {
    const winner = game.number < wins ? 0 : game.number < wins + losses ? 1 : null;
    return played(game, { winner, play: `${engines.join()} ${game.number}` });
  });
  return stagedRun(db, { engines, pairs: 20, ...choices }, executor);
}
