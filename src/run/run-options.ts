// Converts between the settings that a user gives and the settings that a run stores.

import { randomInt } from "node:crypto";
import { availableParallelism } from "node:os";
import { limitFrom } from "../engines/limit.js";
import type { Format } from "../formats/format.js";
import { formatOf } from "../formats/registry.js";
import { withHelp, type ValuesOf } from "../input/setting.js";
import { sprtFrom } from "../stats/sprt-settings.js";
import { gamesPerPair, type FormatName, type PlaySettings } from "../store/settings.js";
import { InputError } from "../system/errors.js";
import { packageVersion } from "../system/package.js";
import { SESSION_SETTINGS, type ALL_SETTINGS } from "./run-settings.js";
import { STORED_SETTINGS, storedFields, storedValue } from "./stored-settings.js";

/** The defaults that depend on other settings. All other defaults are in `run-settings.ts`. */
export const DEFAULTS = {
  pairs: 100,
  /** The maximum length of an SPRT, which may not end if the true Elo is between its bounds. */
  sprtPairs: 500_000,
  nodes: 10_000,
} as const;

/** The `concurrency` setting, with a help text for commands that play no games. */
export const CONCURRENCY = withHelp(
  SESSION_SETTINGS.concurrency,
  "how many threads to use; one for each core by default",
);

export type GivenSettings = ValuesOf<typeof ALL_SETTINGS>;
export type GivenSession = ValuesOf<typeof SESSION_SETTINGS>;

/** Returns only the session settings that have a value, so that the result can override others. */
export function givenSessionIn(given: GivenSession): GivenSession {
  return Object.fromEntries(
    Object.entries(given).filter(([key, value]) => key in SESSION_SETTINGS && value !== undefined),
  );
}

type SessionSettings = Pick<
  PlaySettings,
  "concurrency" | "concurrencyGiven" | "pin" | "startupMs" | "maxFaultRate"
>;

const OF_SESSION = STORED_SETTINGS.filter(({ declared }) => declared.scope === "session");

/**
 * Fills in the settings that a resume may change. The default `concurrency` is only a maximum,
 * which `readyToPlay` lowers to fit the machine.
 */
export function sessionFrom(given: GivenSession, before?: SessionSettings): SessionSettings {
  const kept = before?.concurrencyGiven === false ? undefined : before;
  return {
    ...storedFields(OF_SESSION, given, before),
    concurrency: given.concurrency ?? kept?.concurrency ?? availableParallelism(),
    concurrencyGiven: given.concurrency !== undefined || (kept ? kept.concurrencyGiven : false),
  };
}

/** Returns the run's length in pairs, or `undefined` if neither `pairs` nor `games` is given. */
export function pairsFrom({
  pairs,
  games,
}: Pick<GivenSettings, "pairs" | "games">): number | undefined {
  if (games === undefined) return pairs;
  if (pairs !== undefined) throw new InputError("give either pairs or games, not both");
  if (games % 2 === 0) return games / 2;
  throw new InputError(
    `games: each opening is played with both colours, so the number must be even; try ${games + 1}${games === 1 ? ", or a tournament with --single" : ""}`,
  );
}

/** The number of pairs that each pairing plays. */
function lengthOf(format: Format, given: GivenSettings, hasSprt: boolean): number {
  const inRounds = format.roundsFor !== undefined;
  if (!inRounds && (given.single === true || given.rounds !== undefined))
    throw new InputError("only a round robin and a Swiss event can have rounds or single games");
  if (given.single !== true)
    return pairsFrom(given) ?? (inRounds ? 1 : hasSprt ? DEFAULTS.sprtPairs : DEFAULTS.pairs);
  if (given.pairs === undefined && (given.games ?? 1) === 1) return 1;
  throw new InputError("with single, each meeting is one game; for more games, give more rounds");
}

/** Returns a run's settings with all defaults filled in, except its book and its rounds. */
export function settingsFrom(kind: FormatName, given: GivenSettings): Omit<PlaySettings, "book"> {
  const sprt = sprtFrom(given);
  const format = formatOf({ kind });
  if (sprt !== null && format.refusesSprt !== undefined) throw new InputError(format.refusesSprt);
  if (sprt === null && given.screen === true)
    throw new InputError(
      "a screen belongs to an SPRT; give bounds, as in --sprt 0,5, to every run or stage that has a screen",
    );
  const own = format.ownSettings?.(given) ?? {};
  if (given.tablebase !== undefined && (given.variant ?? "international") !== "international") {
    throw new InputError(`the endgame tables are for international, not ${given.variant}`);
  }
  if (own.tieBreakPairs === undefined && given.tieBreakPairs !== undefined) {
    throw new InputError('only a knockout has tie-breaks; set the format to "knockout"');
  }
  const pairs = lengthOf(format, given, sprt !== null);
  const fields = storedFields(STORED_SETTINGS, given);
  return {
    ...fields,
    kind,
    pairs,
    // These are the values for formats that do not use these three settings. `own` overrides them.
    tieBreakPairs: 0,
    randomPlies: undefined,
    single: undefined,
    ...own,
    byePoints: format.scoresByes && 2 * gamesPerPair(own) * pairs,
    sprt,
    limit: limitFrom(given) ?? { nodes: DEFAULTS.nodes },
    interruptsHangs: true,
    adjudication: {
      ...fields.adjudication,
      skipForced: true,
      drawClaims: true,
      repetitionByVariant: true,
    },
    seed: given.seed ?? randomInt(1_000_000_000),
    ...sessionFrom({ ...given, maxFaultRate: given.maxFaultRate ?? format.maxFaultRate }),
    version: packageVersion(),
  };
}

/** Throws if a job that needs the results of full-limit games was given `screen`. */
export function refuseScreen({ screen }: GivenSettings, job: string): void {
  if (screen === true) throw new InputError(`screen: ${job} cannot be screened; leave it out`);
}

/** Returns the user settings that give a new run the same playing conditions as this run. */
export function givenSettingsOf(settings: PlaySettings): GivenSettings {
  const copied = STORED_SETTINGS.filter(({ declared }) => declared.scope !== "run");
  return {
    ...Object.fromEntries(copied.map((setting) => [setting.name, storedValue(settings, setting)])),
    concurrency: settings.concurrencyGiven === true ? settings.concurrency : undefined,
  };
}
