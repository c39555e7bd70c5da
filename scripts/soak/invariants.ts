// The invariants that must hold after any fault. Each function yields their violations.

import type { Game, State } from "./state.js";

export interface Evidence {
  /** The same job, played without a fault. */
  readonly expected: State;
  /** The state after the last fault. */
  readonly earlier: State;
  /** The games that the user has been shown, by run. */
  readonly reported: ReadonlyMap<number, number>;
  /** Each crash of an engine may cost it one game. */
  readonly crashes: number;
}

function isSettled({ standing }: Game): boolean {
  return standing === "counted" || standing === "replay";
}

function forfeitsIn({ games }: State): number {
  return [...games.values()].filter(({ reason }) => reason === "crash").length;
}

export function* afterFault(state: State, evidence: Evidence): Generator<string> {
  const { expected, earlier, reported, crashes } = evidence;
  for (const finding of state.damage) yield `the database is damaged: ${finding}`;
  for (const key of state.doubled) yield `${key} is there twice`;
  for (const { id, rows, total, tallied } of state.runs) {
    if (rows !== total || rows !== tallied)
      yield `run ${id} has ${rows} games, but a total of ${total} and tallies of ${tallied}`;
  }
  for (const [run, shown] of reported) {
    if (state.fits.includes(run)) continue;
    const rows = state.runs.find(({ id }) => id === run)?.rows ?? "none";
    if (rows === "none" || rows < shown)
      yield `run ${run} reported ${shown} games, and has ${rows}`;
  }
  for (const [key, { play }] of earlier.games) {
    if (state.games.get(key)?.play !== play) yield `${key} was stored, and is gone or changed`;
  }
  for (const [key, game] of state.games) {
    const { play, standing } = expected.games.get(key) ?? {};
    const same = game.play === play && game.standing === standing;
    if (isSettled(game) && !same && game.reason !== "crash")
      yield `${key} is not that of the unbroken job`;
  }
  if (forfeitsIn(state) > crashes) yield `${crashes} crashes cost ${forfeitsIn(state)} games`;
}

export function* atEnd(state: State, evidence: Evidence): Generator<string> {
  yield* afterFault(state, evidence);
  const { expected } = evidence;
  for (const { id, status } of state.runs)
    if (status !== "finished") yield `run ${id} is ${status}`;
  for (const [key, game] of expected.games) {
    if (isSettled(game) && state.games.get(key)?.standing !== game.standing)
      yield `${key} is missing`;
  }
  if (forfeitsIn(state) > 0) return;
  const [got, wanted] = [new Set(state.totals), new Set(expected.totals)];
  for (const line of wanted) if (!got.has(line)) yield `only the unbroken job has ${line}`;
  for (const line of got) if (!wanted.has(line)) yield `only the broken job has ${line}`;
}
