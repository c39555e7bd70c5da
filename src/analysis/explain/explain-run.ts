// Explains a run from its stored games.

import { playersNamed } from "../../archive/game-filter.js";
import { isContested } from "../../formats/registry.js";
import { setting, withHelp } from "../../input/setting.js";
import { read, table, text, wholeNumber } from "../../input/values.js";
import { gamesIn } from "../../results/tally.js";
import { RUN_SETTINGS } from "../../run/run-settings.js";
import { sumOver } from "../../stats/counts.js";
import type { Run } from "../../store/runs.js";
import { isPlayed } from "../../store/settings.js";
import type { Store } from "../../store/store.js";
import { InputError } from "../../system/errors.js";
import type { Explanation } from "./explanation.js";
import { findingsIn } from "./findings.js";
import { pairingsIn } from "./pairings.js";
import { measureScales } from "./run-study.js";
import { studyRun } from "./threads.js";

const MAX_PAIRINGS = 1000;
/**
 * By default, the report lists up to `inAll` turning points, divided equally between the pairings.
 * The limit for one pairing is never below `atLeast`.
 */
const LISTED = { inAll: 1000, atLeast: 5 };

const RULE_SETTINGS = {
  resign: withHelp(RUN_SETTINGS.resign, "the resign rule to simulate on the stored games"),
  draw: withHelp(RUN_SETTINGS.draw, "the draw rule to simulate on the stored games"),
};

export const EXPLAIN_SETTINGS = {
  engine: setting(text, { value: "NAME", about: "only this player's pairings" }),
  opponent: setting(text, { value: "NAME", about: "only the pairings against this player" }),
  limit: setting(wholeNumber(0, 1_000_000), {
    value: "N",
    about:
      "the maximum number of turning points for each pairing, in --out and in JSON; 1,000 in all by default",
  }),
  ...RULE_SETTINGS,
};

export interface ExplainRequest extends Partial<Explanation["rules"]> {
  readonly engine?: string;
  readonly opponent?: string;
  /** The maximum number of turning points, and of unconverted wins, to list for each pairing. */
  readonly limit?: number;
  /** By default the number of threads depends on the number of games. */
  readonly threads?: number;
  readonly signal?: AbortSignal;
}

export async function explainRun(
  store: Store,
  run: Run,
  request: ExplainRequest = {},
): Promise<Explanation> {
  const { engine, opponent } = request;
  const all = pairingsIn(store, run);
  const [ones, others] = [engine, opponent].map((name) =>
    name === undefined ? undefined : playersNamed(store, [run], name).players,
  );
  const fit = (one: number, other: number): boolean =>
    (ones?.includes(one) ?? true) && (others?.includes(other) ?? true);
  const asked = all.pairings.filter(({ players: [a, b] }) => fit(a, b) || fit(b, a));
  if (asked.length === 0 && engine !== undefined && opponent !== undefined)
    throw new InputError(`run ${run.id} has no finished game between ${engine} and ${opponent}`);
  const largest = asked.toSorted((a, b) => b.games - a.games).slice(0, MAX_PAIRINGS);
  const chosen = await measureScales(store, { ...all, pairings: largest }, run, request.signal);

  const defaults = read(table(RULE_SETTINGS), { resign: true, draw: true });
  const { resign = defaults.resign ?? null, draw = defaults.draw ?? null } = request;
  const rules = { resign, draw };
  const { limit = Math.max(LISTED.atLeast, Math.floor(LISTED.inAll / chosen.size)) } = request;
  const studies = await studyRun(store, all, { run, rules, limit, chosen }, request);
  const finished = studies.map((study) => study.finish());
  const pairings = finished.map(({ explanation }) => explanation);
  const contested = !isPlayed(run.settings) || isContested(run.settings);
  const evidence = contested ? finished.map((study) => study.evidence) : [];
  return {
    run: run.id,
    games: sumOver(pairings, gamesIn),
    ...findingsIn(evidence.filter(({ first, second }) => first !== second)),
    rules,
    pairings,
    omittedPairings: asked.length - chosen.size,
  };
}
