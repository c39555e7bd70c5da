// The engines that a worker may run. These are only the engines that the worker's owner has
// installed, and built-in engines that use the worker's own kernel (WebAssembly code).

import { optionsOfKernel } from "../engines/builtin/kernel-options.js";
import {
  cannotBePlayed,
  loadEach,
  loadEachInTurn,
  type BrokenEngine,
} from "../engines/definitions/broken.js";
import {
  engineNames,
  findEngineFile,
  readEngineFile,
  type EngineFile,
} from "../engines/definitions/engine-file.js";
import { withNamedFiles } from "../engines/definitions/named-files.js";
import { loadEngine, playerFrom, type ResolvedEngine } from "../engines/definitions/resolve.js";
import { tunedStem } from "../engines/definitions/save.js";
import { cachedWeights, type Download } from "../engines/definitions/cached-weights.js";
import { listedPaths, withTrainedWeights } from "../engines/definitions/trained-weights.js";
import type { TrainingTable } from "../engines/external/training-table.js";
import { identityOf } from "../engines/identity.js";
import { checkOptions, isPlainOption } from "../engines/options.js";
import { withOwnBook } from "../engines/own-book/find-own-book.js";
import {
  isBuiltin,
  shortIdentity,
  withOptions,
  type Assets,
  type Definition,
  type Player,
} from "../engines/player.js";
import { compileKernel } from "../rules/kernel-file.js";
import { InputError, quoted } from "../system/errors.js";
import { readBytes } from "../system/paths.js";
import type { EngineSpec } from "./messages.js";

export type Installed = Pick<ResolvedEngine, "player" | "assets">;

/** A candidate for the engine that a run asks for. `file` is set for an external engine. */
type Version = { definition: Definition; assets: Assets; file?: EngineFile };

function hasRepository(file: EngineFile): boolean {
  return !isBuiltin(file) && file.repository !== undefined;
}

async function builtinFor(
  wanted: EngineSpec,
  kernel: string,
  candidates: readonly ResolvedEngine[],
  download: Download,
): Promise<Version[]> {
  const code = candidates.flatMap(({ player, assets }) =>
    isBuiltin(player.definition) && player.definition.kernel === kernel
      ? (assets.get(kernel) ?? [])
      : [],
  )[0];
  if (code === undefined) {
    throw new InputError(
      `the kernel ${shortIdentity(kernel)} of ${quoted(wanted.name)} is not installed; install that version of damarena, or the frozen engine`,
    );
  }
  const { weights, limit } = wanted;
  const options = checkOptions(optionsOfKernel(compileKernel(code)), wanted.options);
  const assets = new Map([[kernel, code]]);
  if (weights !== undefined) {
    const installed = candidates.flatMap((engine) => engine.assets.get(weights) ?? [])[0];
    assets.set(
      weights,
      installed ?? readBytes(await cachedWeights(weights, "weights.bin", download)),
    );
  }
  return [{ definition: { protocol: "builtin", kernel, weights, options, limit }, assets }];
}

/**
 * Returns the engine's definition with the coordinator's search limit. The files that its options
 * mention are hashed again, because a file's path may contain the value of a numeric option.
 */
function asAskedFor({ limit, hashesNamed }: EngineSpec, { definition }: Player): Definition {
  if (isBuiltin(definition)) return definition;
  // The coordinator has already turned any odds into the limit.
  const asked = { ...definition, limit, odds: undefined };
  if (hashesNamed !== true) return { ...asked, named: undefined, setupErrors: undefined };
  return withNamedFiles(asked, listedPaths(definition));
}

function tableOf(file: EngineFile): TrainingTable | undefined {
  return isBuiltin(file) ? undefined : file.training;
}

/**
 * Gives downloaded weights to the engines that accept them. Such an engine has a `[training]`
 * table, which names the weights file and the option that loads it.
 */
async function withOfferedWeights(
  versions: readonly Version[],
  hash: string | undefined,
  download: Download,
): Promise<Version[]> {
  const trained: Version[] = [];
  for (const { definition, assets, file } of versions) {
    const table = file && tableOf(file);
    if (hash === undefined || table === undefined || isBuiltin(definition)) continue;
    const weights = await cachedWeights(hash, table.file, download);
    trained.push({ definition: withTrainedWeights(definition, table.option, weights), assets });
  }
  return trained;
}

export class InstalledEngines {
  /** `paths` lists extra engine files, in addition to those in the `engines` folder. */
  constructor(private readonly paths: readonly string[]) {
    // A missing path is a typo, so it fails now. An error inside a file can be fixed later.
    for (const path of paths) findEngineFile(path);
  }

  definitions(): { engines: EngineFile[]; broken: BrokenEngine[] } {
    return loadEach([...this.paths, ...engineNames()], (name) =>
      readEngineFile(findEngineFile(name)),
    );
  }

  /** Finds the installed engine with exactly this identity. Engine files are reread, so no restart is needed. */
  async find(wanted: EngineSpec, download: Download, signal?: AbortSignal): Promise<Installed> {
    const { name, identity, kernel, source, weights } = wanted;
    const { engines: read, broken: unread } = this.definitions();
    // The coordinator sends the book, so this machine need not have the one that a file names.
    const files = read.map((file) => ({ ...file, ownBook: undefined }));
    const asTheyAre = files.filter(
      (file) => !hasRepository(file) && isBuiltin(file) === (kernel !== undefined),
    );
    // Related engine files are tried too, because a tuned or trained engine has a new name but is
    // built from the original engine's repository.
    const mayBuild = (file: EngineFile): boolean =>
      hasRepository(file) &&
      (file.name === source?.engine ||
        source?.engine.startsWith(tunedStem(file.name)) === true ||
        (weights !== undefined && tableOf(file) !== undefined));
    const { engines: candidates, broken } =
      source === undefined
        ? loadEach(asTheyAre, (file) => playerFrom(file, ""))
        : await loadEachInTurn(files.filter(mayBuild), (file) =>
            loadEngine(file, `commit=${source.commit}`, { signal }),
          );

    const plain = Object.entries(wanted.options).filter(isPlainOption);
    const versions: Version[] =
      kernel === undefined
        ? candidates.map(({ player, assets, file }) => ({
            file,
            definition: asAskedFor(wanted, withOptions(player, Object.fromEntries(plain))),
            assets,
          }))
        : await builtinFor(wanted, kernel, candidates, download);
    const { ownBook } = wanted;
    const fits = ({ definition }: Version): boolean =>
      identityOf({ ...definition, ownBook }) === identity;
    const found =
      versions.find(fits) ?? (await withOfferedWeights(versions, weights, download)).find(fits);
    if (found !== undefined) {
      const book = ownBook && {
        ...ownBook,
        bytes: readBytes(await cachedWeights(ownBook.hash, "book.pdn", download)),
      };
      const { definition, assets } = withOwnBook(found, book);
      return { player: { name, identity, definition }, assets };
    }

    const stem = source?.engine ?? name.replace(/:.*/s, "");
    const fault = [...unread, ...broken].find((engine) => engine.name === stem);
    if (fault !== undefined) throw new InputError(cannotBePlayed(fault));
    const namesake = candidates.some(({ file }) => file.name === name.replace(/:.*/s, ""));
    const remedy =
      kernel === undefined && weights !== undefined
        ? "; its weights can be sent, to the same program with the same [training] table"
        : "";
    throw new InputError(
      `the engine ${quoted(name)} is ${namesake ? `installed, but not in version ${shortIdentity(identity)}` : "not installed"}${remedy}`,
    );
  }
}
