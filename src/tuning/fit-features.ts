import type { FitReport } from "../results/job-results.js";
import type { Store } from "../store/store.js";
import { contentHash } from "../system/content-hash.js";
import { writeText } from "../system/output-file.js";
import { FitPool } from "./fit-pool.js";
import { fit, type FitOptions } from "./fit.js";
import { featuresFromModule, readFeatureFile, unitFor } from "./own-features.js";
import { recordedFit, type FitRequest, type Fitted } from "./texel.js";
import { trainingGames, type GameChoice } from "./training-games.js";

/**
 * Fits the weights of a user's own features, starting from zero. Each line of the output has a name
 * and a weight. If `games` are given, `file` is a JavaScript module that computes the features.
 * Otherwise it is a text file that lists the features of each position.
 */
export async function fitFeatures(
  store: Store,
  file: string,
  games: GameChoice | undefined,
  request: FitRequest & { readonly unit?: readonly [string, number] },
): Promise<FitReport> {
  const { out, signal, concurrency, unit } = request;
  const set = await (games === undefined
    ? readFeatureFile(file, signal)
    : featuresFromModule(file, trainingGames(store, games), signal));
  const factor = unitFor(unit, set.names);

  const start = new Float32Array(set.names.length);
  const model = { start, firstPenalised: 0, firstFree: 0, scale: 1 };
  const pool = new FitPool(concurrency);
  const fitWeights = async (options: FitOptions): Promise<Fitted> => {
    const { weights, ...figures } = await fit(pool, set, model, options);
    const scale = factor(weights);
    const text = set.names
      .map((name, place) => `${name} ${Number(((weights[place] ?? 0) * scale).toPrecision(6))}\n`)
      .join("");
    const write = (): Promise<void> => writeText({ file: out, forceName: null }, [text]);
    return { figures, hash: contentHash(text), write };
  };
  const job = { set, subject: file, games, fit: fitWeights };
  return recordedFit(store, job, request).finally(() => pool.close());
}
