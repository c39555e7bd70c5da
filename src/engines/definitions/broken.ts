// Loads a list of engines. If one engine fails to load, the others are still loaded.

import { messageOf } from "../../system/errors.js";

export interface BrokenEngine {
  readonly name: string;
  readonly reason: string;
}

export function cannotBePlayed({ name, reason }: BrokenEngine): string {
  return `${name} cannot be played: ${reason}`;
}

function brokenBy(engine: string | { readonly name: string }, error: unknown): BrokenEngine {
  return { name: typeof engine === "string" ? engine : engine.name, reason: messageOf(error) };
}

/** Loads each engine, and collects all failures, even system errors such as unreadable folders. */
export function loadEach<Engine extends string | { readonly name: string }, Loaded>(
  all: readonly Engine[],
  load: (engine: Engine) => Loaded,
): { engines: Loaded[]; broken: BrokenEngine[] } {
  const engines: Loaded[] = [];
  const broken: BrokenEngine[] = [];
  for (const engine of all) {
    try {
      engines.push(load(engine));
    } catch (error) {
      broken.push(brokenBy(engine, error));
    }
  }
  return { engines, broken };
}

/** The asynchronous version of `loadEach`. The engines are loaded one at a time. */
export async function loadEachInTurn<Engine extends string | { readonly name: string }, Loaded>(
  all: readonly Engine[],
  load: (engine: Engine) => Promise<Loaded>,
): Promise<{ engines: Loaded[]; broken: BrokenEngine[] }> {
  const engines: Loaded[] = [];
  const broken: BrokenEngine[] = [];
  for (const engine of all) {
    await load(engine).then(
      (loaded) => engines.push(loaded),
      (error: unknown) => broken.push(brokenBy(engine, error)),
    );
  }
  return { engines, broken };
}
