// Checks the engines for problems before any of them plays.

import { availableParallelism } from "node:os";
import type { EngineResources } from "../engines/builtin/resources.js";
import { tryOut } from "../engines/external/start.js";
import { gameNeeds, gamesThatFit, type GameNeeds } from "../engines/game-needs.js";
import { kindOf } from "../engines/kinds.js";
import type { Limit } from "../engines/limit.js";
import { loadResources } from "../engines/load-resources.js";
import type { OptionDeclaration } from "../engines/options.js";
import { checkBookVariant } from "../engines/own-book/find-own-book.js";
import { anyTimed, type Assets, type Player } from "../engines/player.js";
import { checkLogFile, conversationLog } from "../game/conversation-log.js";
import { screenLimit } from "../game/screen-limit.js";
import type { GameSettings } from "../game/settings.js";
import { counted } from "../input/phrases.js";
import type { PlaySettings } from "../store/settings.js";
import { at, InputError, quoted } from "../system/errors.js";
import { pinnableCores } from "../system/pool/affinity.js";
import type { RunHooks } from "./hooks.js";

type MachineSettings = GameSettings &
  Pick<PlaySettings, "concurrency" | "concurrencyGiven" | "pin">;

interface Machine {
  readonly assets: Assets;
  readonly log?: string;
  /** The number of cores that the run may use. The default is all cores. */
  readonly cores?: number;
}

export interface Readiness {
  readonly resources: EngineResources;
  readonly needs: GameNeeds;
  readonly concurrency: number;
}

function engineCautions({ name, definition }: Player, settings: MachineSettings): string[] {
  const engine = `engine ${quoted(name)}`;
  const conditions = {
    limit: definition.limit ?? settings.limit,
    maxMoves: settings.adjudication.maxMoves,
  };
  const port = kindOf(definition).fixedPort?.(definition);
  if (port !== undefined && settings.concurrencyGiven === true && settings.concurrency > 1) {
    throw new InputError(
      `${engine}: it has only port ${port.replace(/.*:/, "")}; leave out --concurrency, or pass it {port} in its args or settings`,
    );
  }
  const cautions = at(engine, () => kindOf(definition).cautions?.(definition, conditions) ?? []);
  return cautions.map((caution) => `${engine}: ${caution}`);
}

/** Checks that each engine can be told its limit in the quick games of a screen. */
function screenCautions(players: readonly Player[], settings: MachineSettings): string[] {
  const limitOf = ({ definition }: Player): Limit => definition.limit ?? settings.limit;
  return players.flatMap((player) =>
    players.flatMap((opponent) => {
      if (opponent === player) return [];
      const limit = screenLimit(limitOf(player), limitOf(opponent));
      const quick = { ...player, definition: { ...player.definition, limit } };
      return at("in the quick games of the screen", () => engineCautions(quick, settings));
    }),
  );
}

function* machineCautions(
  players: readonly Player[],
  { concurrency, limit, pin }: MachineSettings,
  needs: GameNeeds,
): Generator<string> {
  const cores = availableParallelism();
  if (concurrency * needs.cores > cores) {
    const effect = anyTimed(players, limit)
      ? "engines will get less time than their clocks show"
      : "it will be no faster";
    const games = concurrency === 1 ? "a game" : `${concurrency} parallel games`;
    const threads = needs.cores > 1 ? ` with ${needs.cores} search threads` : "";
    yield `${games}${threads} on ${counted(cores, "core")}: ${effect}`;
  }
  if (pin && pinnableCores().length === 0)
    yield "games are not pinned: that needs Linux and taskset";
}

/** Checks that these engines can play on this machine, and returns the resources that they need. */
export async function readyToPlay(
  players: readonly Player[],
  settings: MachineSettings,
  { assets, log: file, cores = availableParallelism() }: Machine,
  { signal, onWarning }: Pick<RunHooks, "signal" | "onWarning">,
): Promise<Readiness> {
  for (const player of players) checkBookVariant(player, settings.variant);
  const cautions = players.flatMap((player) => engineCautions(player, settings));
  if (settings.screen === true) cautions.push(...screenCautions(players, settings));
  if (file !== undefined) checkLogFile(file);
  const { variant, startupMs } = settings;
  const declared = new Map<string, readonly OptionDeclaration[]>();
  for (const [name, player] of new Map(players.map((each) => [each.name, each]))) {
    const log = file === undefined ? undefined : conversationLog(file, `${name}#0`);
    const warn = (text: string): void => onWarning?.(`engine ${quoted(name)}: ${text}`);
    declared.set(name, await tryOut(player, { variant, startupMs, log, signal, onWarning: warn }));
  }
  const needs = gameNeeds(players, declared);
  const fitting = settings.concurrencyGiven === true ? Infinity : gamesThatFit(needs, cores);
  const concurrency = Math.min(settings.concurrency, fitting);
  cautions.push(...machineCautions(players, { ...settings, concurrency }, needs));
  for (const caution of new Set(cautions)) onWarning?.(caution);
  const resources = await loadResources(players, assets, settings.adjudication.tablebase, {
    signal,
    onProgress: ({ built }) =>
      built === 0 &&
      onWarning?.("building the small endgame tables, once, which takes some seconds"),
  });
  return { resources, needs, concurrency };
}
