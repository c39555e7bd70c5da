// The files that `publish --play` adds to a site: the scripts, the engine and the service worker.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { contentHash } from "../../system/content-hash.js";
import { packageFile } from "../../system/package.js";
import { ENGINES_PATH, type EngineList } from "../engine-files.js";
import { playFiles, type PlayOptions } from "../play-files.js";
import { LICENCES_FILE } from "./files.js";
import { inEdition, type OfflinePlan } from "./offline-plan.js";

/** A game takes about 3 kB. The games of a larger event are saved only when they are viewed. */
const MAX_GAMES_SAVED = 300;

export interface PlayFolder {
  readonly name: string;
  /** The contents of each file, by its path in the folder. */
  readonly files: ReadonlyMap<string, Uint8Array>;
}

function licences(): Uint8Array {
  const texts = ["LICENSE", "dist/LICENSES.txt"].map((file) =>
    readFileSync(packageFile(file), "utf8"),
  );
  return Buffer.from(["damarena", ...texts].join("\n\n"));
}

export async function playFolder(options: PlayOptions): Promise<PlayFolder> {
  const loading = (await playFiles(options)).map(
    async (file) => [file.path, await file.contents()] as const,
  );
  const files = new Map([[LICENCES_FILE, licences()], ...(await Promise.all(loading))]);
  options.signal?.throwIfAborted();
  const hash = contentHash([...files].map(([path, bytes]) => path + contentHash(bytes)).join());
  return { name: `damarena-play-${hash.slice(0, 16)}`, files };
}

/** Returns the paths of the weights that International draughts does not need. */
function otherWeights({ files }: PlayFolder): string[] {
  const { engines }: EngineList = JSON.parse(new TextDecoder().decode(files.get(ENGINES_PATH)));
  return engines.flatMap(({ weights }) =>
    Object.values(weights).filter((path) => path !== weights.international),
  );
}

/** Returns the service worker's script. `games` are the paths of the event's games. */
export function serviceWorker(play: PlayFolder, edition: string, games: readonly string[]): string {
  const inFolder = (path: string): string => `${play.name}/${path}`;
  const later = otherWeights(play);
  const plan: OfflinePlan = {
    edition,
    folder: play.name,
    hashes: Object.fromEntries(
      [...play.files].map(([path, bytes]) => [
        inFolder(path),
        `sha256-${createHash("sha256").update(bytes).digest("base64")}`,
      ]),
    ),
    essential: [
      ...[...play.files.keys()].filter((path) => !later.includes(path)).map(inFolder),
      ...(games.length > MAX_GAMES_SAVED ? [] : games).map((path) => inEdition(path, edition)),
    ],
  };
  const script = readFileSync(packageFile("dist/web/client/published/offline-cache.js"), "utf8");
  return `const PLAN = ${JSON.stringify(plan)};\n${script}`;
}
