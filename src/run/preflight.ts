// What can be found wrong with a field of engines before any of them plays.

import { availableParallelism } from "node:os";
import type { EngineResources } from "../engines/builtin/resources.js";
import { unfilledIn } from "../engines/external/definition.js";
import { dxpTimeControl } from "../engines/external/dxp/time-control.js";
import { withEngineProcess } from "../engines/external/start.js";
import { isTimed } from "../engines/limit.js";
import { loadResources } from "../engines/load-resources.js";
import type { Assets, Player } from "../engines/player.js";
import { checkLogFile, conversationLog } from "../game/conversation-log.js";
import type { GameSettings } from "../game/settings.js";
import type { PlaySettings } from "../store/settings.js";
import { at, InputError, quoted } from "../system/errors.js";
import { pinnableCores } from "../system/pool/affinity.js";
import type { Assignment, ExecutorMaker, ExecutorProvider } from "./executor.js";
import type { RunHooks } from "./hooks.js";

type MachineSettings = GameSettings & Pick<PlaySettings, "concurrency" | "pin">;

function* dxpCautions({ name, definition }: Player, settings: MachineSettings): Generator<string> {
  if (definition.protocol === "builtin" || definition.dxp === null) return;
  const { moves, rounding } = dxpTimeControl(definition.limit ?? settings.limit, definition.dxp);
  if (moves > 0 && settings.adjudication.maxMoves > moves) {
    throw new InputError(`a DXP engine stops after the first period; add --max-moves ${moves}`);
  }
  if (definition.dxp.port !== null && settings.concurrency > 1) {
    throw new InputError(
      `it has only port ${definition.dxp.port}; add --concurrency 1, or pass it {port} in its args or settings`,
    );
  }
  if (rounding !== undefined) yield `engine ${quoted(name)}: ${rounding}`;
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

function* machineCautions(
  players: readonly Player[],
  settings: MachineSettings,
): Generator<string> {
  const cores = availableParallelism();
  const ponders = players.some(
    ({ definition }) => definition.protocol === "hub" && definition.ponder,
  );
  if (ponders && settings.pin)
    throw new InputError("an engine that ponders needs a core of its own; leave out --pin");
  if (settings.concurrency * (ponders ? 2 : 1) > cores) {
    const timed = players.some(({ definition }) => isTimed(definition.limit ?? settings.limit));
    const effect = timed
      ? "engines will get less time than their clocks show"
      : "it will be no faster";
    yield `${settings.concurrency} parallel games${ponders ? " with pondering" : ""} on ${cores} cores: ${effect}`;
  }
  if (settings.pin && pinnableCores().length === 0)
    yield "games are not pinned: that needs Linux and taskset";
}

/** Throws at anything that would keep these engines from playing on this machine, and returns what they need. */
export async function readyToPlay(
  players: readonly Player[],
  settings: MachineSettings,
  { assets, log: file }: { readonly assets: Assets; readonly log?: string },
  { signal, onWarning }: Pick<RunHooks, "signal" | "onWarning">,
): Promise<EngineResources> {
  const cautions = [
    ...players.flatMap((player) =>
      at(`engine ${quoted(player.name)}`, () => [...dxpCautions(player, settings)]),
    ),
    ...machineCautions(players, settings),
  ];
  if (file !== undefined) checkLogFile(file);
  for (const { name, definition } of new Map(
    players.map((player) => [player.name, player]),
  ).values()) {
    if (definition.protocol === "builtin") continue;
    const log = file === undefined ? undefined : conversationLog(file, `${name}#0`);
    const warn = (text: string): void => onWarning?.(`engine ${quoted(name)}: ${text}`);
    for (const place of unfilledIn(definition))
      warn(`{${place}} is passed as it stands, because no option ${quoted(place)} is given`);
    const { variant, startupMs } = settings;
    // The threads that play cannot warn, so errors that are only warnings are drawn out here.
    const warns = definition.protocol === "hub" && definition.setupErrors !== "stop";
    await withEngineProcess(
      name,
      definition,
      { variant, startupMs, log, signal, onWarning: warn },
      (engine) => (warns ? engine.prepare() : undefined),
    );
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
