// What can be found wrong with a field of engines before any of them plays.

import { availableParallelism } from "node:os";
import type { EngineResources } from "../engines/builtin/resources.js";
import { tryOut } from "../engines/external/start.js";
import { anyPonders, kindOf } from "../engines/kinds.js";
import { loadResources } from "../engines/load-resources.js";
import { threadsOf } from "../engines/options.js";
import { anyTimed, type Assets, type Player } from "../engines/player.js";
import { checkLogFile, conversationLog } from "../game/conversation-log.js";
import type { GameSettings } from "../game/settings.js";
import type { PlaySettings } from "../store/settings.js";
import { at, InputError, quoted } from "../system/errors.js";
import { pinnableCores } from "../system/pool/affinity.js";
import type { Assignment, ExecutorMaker, ExecutorProvider } from "./executor.js";
import type { RunHooks } from "./hooks.js";

type MachineSettings = GameSettings & Pick<PlaySettings, "concurrency" | "pin">;

function engineCautions({ name, definition }: Player, settings: MachineSettings): string[] {
  const engine = `engine ${quoted(name)}`;
  const conditions = {
    limit: definition.limit ?? settings.limit,
    maxMoves: settings.adjudication.maxMoves,
    concurrency: settings.concurrency,
  };
  const cautions = at(engine, () => kindOf(definition).cautions?.(definition, conditions) ?? []);
  return cautions.map((caution) => `${engine}: ${caution}`);
}

function* twinCautions(players: readonly Player[]): Generator<string> {
  for (const [seat, { name, identity }] of players.entries()) {
    const twin = players
      .slice(0, seat)
      .find((other) => other.identity === identity && other.name !== name);
    if (twin !== undefined)
      yield `${quoted(twin.name)} and ${quoted(name)} are the same engine, with the same settings`;
  }
}

/** The cores that one game keeps busy: one engine's threads, or both engines' if one ponders. */
export function coresOfGame(players: readonly Player[]): number {
  const [most = 1, second = most] = players
    .map(({ definition }) => threadsOf(definition.options))
    .toSorted((a, b) => b - a);
  return anyPonders(players) ? most + second : most;
}

function* machineCautions(
  players: readonly Player[],
  settings: MachineSettings,
): Generator<string> {
  const cores = availableParallelism();
  const ponders = anyPonders(players);
  if (ponders && settings.pin)
    throw new InputError("an engine that ponders needs a core of its own; leave out --pin");
  const threads = Math.max(...players.map(({ definition }) => threadsOf(definition.options)));
  if (settings.concurrency * coresOfGame(players) > cores) {
    const timed = anyTimed(players, settings.limit);
    const effect = timed
      ? "engines will get less time than their clocks show"
      : "it will be no faster";
    const needs = [
      ...(threads > 1 ? [`${threads} search threads`] : []),
      ...(ponders ? ["pondering"] : []),
    ];
    const games = settings.concurrency === 1 ? "a game" : `${settings.concurrency} parallel games`;
    yield `${games}${needs.length > 0 ? ` with ${needs.join(" and ")}` : ""} on ${cores} cores: ${effect}`;
  }
  if (settings.pin && pinnableCores().length === 0)
    yield "games are not pinned: that needs Linux and taskset";
  else if (settings.pin && threads > 1)
    yield `--pin gives each game one core, which ${threads} search threads will have to share`;
}

/** Throws at anything that would keep these engines from playing on this machine, and returns what they need. */
export async function readyToPlay(
  players: readonly Player[],
  settings: MachineSettings,
  { assets, log: file }: { readonly assets: Assets; readonly log?: string },
  { signal, onWarning }: Pick<RunHooks, "signal" | "onWarning">,
): Promise<EngineResources> {
  const cautions = [
    ...players.flatMap((player) => engineCautions(player, settings)),
    ...machineCautions(players, settings),
  ];
  if (file !== undefined) checkLogFile(file);
  const { variant, startupMs } = settings;
  for (const [name, player] of new Map(players.map((each) => [each.name, each]))) {
    const log = file === undefined ? undefined : conversationLog(file, `${name}#0`);
    const warn = (text: string): void => onWarning?.(`engine ${quoted(name)}: ${text}`);
    await tryOut(player, { variant, startupMs, log, signal, onWarning: warn });
  }
  for (const caution of cautions) onWarning?.(caution);
  return loadResources(players, assets, settings.adjudication.tablebase, {
    signal,
    onProgress: ({ built }) =>
      built === 0 &&
      onWarning?.("building the small endgame tables, once, which takes some seconds"),
  });
}

/** Finds all that can be wrong before a run is stored, and returns what will play its games. */
export function preflight(
  provider: ExecutorProvider,
  run: Pick<Assignment, "players" | "settings" | "assets">,
  hooks: RunHooks,
): Promise<ExecutorMaker> {
  for (const caution of twinCautions(run.players)) hooks.onWarning?.(caution);
  return provider.prepare(run, hooks);
}
