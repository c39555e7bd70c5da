// The engines and books that a lab has. A test can choose among them by name, and in no other way.

import { setTimeout as sleep } from "node:timers/promises";
import { loadEach } from "../engines/definitions/broken.js";
import {
  engineNames,
  findEngineFile,
  isEnginePath,
  readEngineFile,
  repositoryOfEngine,
  type EngineFile,
} from "../engines/definitions/engine-file.js";
import { unknownName } from "../input/suggestions.js";
import { bookNames } from "../openings/find-book.js";
import { InputError, messageOf } from "../system/errors.js";
import { Branches } from "./branches.js";

/** An unreachable remote must not block the form. */
const FETCH_TIMEOUT_MS = 10_000;

export interface OfferedEngine {
  readonly name: string;
  readonly about: string;
  /** Its branches and tags. `null` for an engine that is not built from git. */
  readonly branches: readonly string[] | null;
  /** Why it cannot be tested now. */
  readonly trouble: string | null;
}

export interface Catalogue {
  readonly engines: readonly OfferedEngine[];
  readonly books: readonly string[];
}

/** `findEngineFile` would take a name like `a.js` for a path. */
export function labEngine(name: string): EngineFile {
  const names = engineNames().filter((known) => !isEnginePath(known));
  if (!names.includes(name)) throw new InputError(unknownName("engine", name, names));
  return readEngineFile(findEngineFile(name));
}

export function checkLabBook(name: string): void {
  if (!bookNames().includes(name)) throw new InputError(unknownName("book", name, bookNames()));
}

async function offered(name: string, file: EngineFile): Promise<OfferedEngine> {
  const engine = { name, about: file.about ?? "", branches: null, trouble: null };
  try {
    const repository = repositoryOfEngine(file);
    if (repository === undefined) return engine;
    const timeout = sleep(FETCH_TIMEOUT_MS, undefined, { ref: false });
    const found = await Promise.race([Branches.fetch(repository), timeout]);
    if (found === undefined) return { ...engine, trouble: "its repository is slow to answer" };
    return { ...engine, branches: found.names };
  } catch (error) {
    return { ...engine, trouble: messageOf(error) };
  }
}

/** Engines from git come first. */
export async function catalogue(): Promise<Catalogue> {
  const loaded = loadEach(engineNames(), (name) => offered(name, labEngine(name)));
  const engines = await Promise.all(loaded.engines);
  return {
    engines: [
      ...engines.toSorted((a, b) => Number(a.branches === null) - Number(b.branches === null)),
      ...loaded.broken.map(({ name, reason }) => ({
        name,
        about: "",
        branches: null,
        trouble: reason,
      })),
    ],
    books: bookNames(),
  };
}
