// The engines and books that a lab offers. A test can choose them only by name, never by path.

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
import { isBuiltin } from "../engines/player.js";
import { unknownName } from "../input/suggestions.js";
import { bookNames } from "../openings/find-book.js";
import { InputError, messageOf } from "../system/errors.js";
import { Branches } from "./branches.js";

/** An unreachable git remote must not block the web form for submitting a test. */
const FETCH_TIMEOUT_MS = 10_000;

export interface OfferedEngine {
  readonly name: string;
  readonly about: string;
  /** The engine's branches and tags: none if they cannot be fetched, and `null` if it is not built from git. */
  readonly branches: readonly string[] | null;
  /** Whether a test may bring weights for this engine. */
  readonly upload: boolean;
  /** The reason why the engine cannot be tested now, if there is one. */
  readonly trouble: string | null;
}

export interface Catalogue {
  readonly engines: readonly OfferedEngine[];
  readonly books: readonly string[];
}

/** Finds a lab's engine by name. Names like `a.js` are excluded, as they would be read as paths. */
export function labEngine(name: string): EngineFile {
  const names = engineNames().filter((known) => !isEnginePath(known));
  if (!names.includes(name)) throw new InputError(unknownName("engine", name, names));
  return readEngineFile(findEngineFile(name));
}

async function offered(name: string, file: EngineFile): Promise<OfferedEngine> {
  const upload = !isBuiltin(file) && file.training?.upload === true;
  const engine = { name, about: file.about ?? "", branches: null, upload, trouble: null };
  try {
    const repository = repositoryOfEngine(file);
    if (repository === undefined) return engine;
    const timeout = sleep(FETCH_TIMEOUT_MS, undefined, { ref: false });
    const found = await Promise.race([Branches.fetch(repository), timeout]);
    if (found === undefined)
      return { ...engine, branches: [], trouble: "its repository is slow to answer" };
    return { ...engine, branches: found.names };
  } catch (error) {
    return { ...engine, branches: [], trouble: messageOf(error) };
  }
}

/** Engines from git come first, and among them those whose branches could be fetched. */
function rankOf({ branches, trouble }: OfferedEngine): number {
  if (branches === null) return 2;
  return trouble === null ? 0 : 1;
}

/** Lists the lab's engines and books. */
export async function catalogue(): Promise<Catalogue> {
  const loaded = loadEach(engineNames(), (name) => offered(name, labEngine(name)));
  const engines = await Promise.all(loaded.engines);
  return {
    engines: [
      ...engines.toSorted((a, b) => rankOf(a) - rankOf(b)),
      ...loaded.broken.map(({ name, reason }) => ({
        name,
        about: "",
        branches: null,
        upload: false,
        trouble: reason,
      })),
    ],
    books: bookNames(),
  };
}
