// Going through many engines, where one that cannot be loaded must not hide the others.

import { messageOf } from "../input/errors.js";

export interface BrokenEngine {
  readonly name: string;
  readonly reason: string;
}

/** Any failure counts, also one of the system's, such as a folder that may not be read. */
export function loadEach<Loaded>(
  names: readonly string[],
  load: (name: string) => Loaded,
): { engines: Loaded[]; broken: BrokenEngine[] } {
  const engines: Loaded[] = [];
  const broken: BrokenEngine[] = [];
  for (const name of names) {
    try {
      engines.push(load(name));
    } catch (error) {
      broken.push({ name, reason: messageOf(error) });
    }
  }
  return { engines, broken };
}
