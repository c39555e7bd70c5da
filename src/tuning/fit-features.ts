import { availableParallelism } from "node:os";
import type { FitReport } from "../results/job-results.js";
import type { Store } from "../store/store.js";
import { contentHash } from "../system/content-hash.js";
import { writeText } from "../system/output-file.js";
import { FitPool } from "./fit-pool.js";
import { fit, type FitOptions } from "./fit.js";
import { featuresFromModule, readFeatureFile, unitFor, weightLines } from "./own-features.js";
import { recordedFit, type FitRequest, type Fitted } from "./texel.js";
import { trainingGames, type GameChoice } from "./training-games.js";

export interface FeatureSource {
  readonly file: string;
  /**
   * The games to take positions from. Not used with a feature file, which has its own positions.
   */
  readonly games: GameChoice | undefined;
  readonly unit: readonly [string, number] | undefined;
}

/** Fits a user's own features, starting from zero, and writes a name and a weight on each line. */
export async function fitFeatures(
  store: Store,
  { file, games, unit }: FeatureSource,
  request: FitRequest,
): Promise<FitReport> {
  const { out, signal, concurrency = availableParallelism() } = request;
  const set = await (games === undefined
    ? readFeatureFile(file, signal)
    : featuresFromModule(file, trainingGames(store, games), signal));
  const factor = unitFor(unit, set.names);

  const model = {
    start: new Float32Array(set.names.length),
    firstPenalised: 0,
    firstFree: 0,
    scale: 1,
  };
  const settings = {
    kind: "texel",
    subject: file,
    runs: games?.runs.map(({ id }) => id) ?? [],
    out,
  } as const;
  const pool = new FitPool(concurrency);
  const fitWeights = async (options: FitOptions): Promise<Fitted> => {
    const { weights, ...figures } = await fit(pool, set, model, options);
    const text = [...weightLines(set.names, weights, factor(weights))].join("");
    const write = (): Promise<void> => writeText({ file: out, forceName: null }, [text]);
    return { figures, hash: contentHash(text), write };
  };
  return recordedFit(
    store,
    { set, settings, variant: games?.variant, fit: fitWeights },
    request,
  ).finally(() => pool.close());
}
