// Plans the stages of a run file. All stages are validated before the first stage is played.

import { resolve } from "node:path";
import {
  parseEngineSpec,
  resolveEngine,
  withChange,
  type ResolvedEngine,
} from "../../engines/definitions/resolve.js";
import type { StartOptions } from "../../engines/external/external-engine.js";
import { tryOut } from "../../engines/external/start.js";
import { atOdds } from "../../engines/odds.js";
import { commitIn, isBuiltin, type Player } from "../../engines/player.js";
import { formatOf } from "../../formats/registry.js";
import { type PlannedEngine, type PlannedStage, type StagePlan } from "../../store/settings.js";
import { settingsFrom } from "../run-options.js";
import { bookFor, formatNameOf, resolveField, type RunRequest } from "../start-run.js";
import { BOOK_KEYS, checkStage, inStage } from "./stage-errors.js";
import { writtenSettings } from "./written-settings.js";

/** Returns the engine spec with its branch replaced by `commit`. */
export function specAt(commit: string | undefined, spec: string): string {
  if (commit === undefined) return spec;
  const { engine, changes } = parseEngineSpec(spec);
  return `${engine}:${withChange(changes, "commit", commit)}`;
}

function planned({ player }: ResolvedEngine, spec: string): PlannedEngine {
  const { name, identity, definition } = player;
  const edits = isBuiltin(definition) ? undefined : definition.checkout?.edits;
  return { name, spec: specAt(commitIn(definition), spec), identity, edits };
}

export async function planStages(
  requests: readonly [RunRequest, ...RunRequest[]],
  signal?: AbortSignal,
): Promise<Omit<StagePlan, "uid">> {
  const [first] = requests;
  const kind = formatNameOf(first);
  // Resolve each engine only once, so that all stages get the same version even if its git branch
  // or work tree changes during the planning.
  const known = new Map<string, ResolvedEngine>();
  const resolveOnce: typeof resolveEngine = async (spec, options) => {
    const engine = known.get(spec) ?? (await resolveEngine(spec, options));
    known.set(spec, engine);
    return engine;
  };
  const stages: PlannedStage[] = [];
  const joinLater: [Player, StartOptions][] = [];
  for (const request of requests) {
    const { stageTable, choices } = request;
    const settings = checkStage(stageTable, choices, (given) => settingsFrom(kind, given));
    const before = known.size;
    const field = await inStage(stageTable, ["engines"], async () => {
      formatOf({ kind }).roundsFor?.(choices.rounds, request.engines.length);
      const resolved = await resolveField(request, signal, resolveOnce);
      for (const { player } of resolved) atOdds(player, settings.limit);
      return resolved;
    });
    if (request !== first)
      for (const { player } of [...known.values()].slice(before))
        joinLater.push([player, settings]);
    const engines = field.map((engine, seat) => planned(engine, request.engines[seat] ?? ""));
    stages.push({ engines, choices: writtenSettings(choices) });
  }
  for (const { stageTable, choices, bases } of requests)
    await inStage(stageTable, BOOK_KEYS, () => bookFor(kind, choices, bases?.book));
  // Start the engines of later stages once, as a check. With a queue, only workers start engines.
  if (first.choices.queue === undefined)
    for (const [player, { variant, startupMs }] of joinLater)
      await tryOut(player, { variant, startupMs, signal });

  const name = first.choices.name ?? null;
  // Store absolute paths, because the user may resume the job from another folder.
  const bases = {
    engines: resolve(first.bases?.engines ?? "."),
    book: resolve(first.bases?.book ?? "."),
  };
  return { kind, name, bases, stages };
}
