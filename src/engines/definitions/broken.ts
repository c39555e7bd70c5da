// Going through many engines, where one that cannot be loaded must not hide the others.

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

/** Any failure counts, also one of the system's, such as a folder that may not be read. */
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

/** As `loadEach`, for loading that takes time. The engines are loaded one after the other. */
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
