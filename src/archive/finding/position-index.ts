// Finds the games that reach a position. A query builds the index, or updates it, when necessary.

import { setImmediate } from "node:timers/promises";
import type { Position } from "../../rules/position.js";
import { gamesInSegment, segmentsOf, withIndexFile } from "../../store/finding/index-file.js";
import type { Run } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import { addVisits, bucketOf, bucketsFrom, type Visits } from "./position-entries.js";

export interface IndexProgress {
  /** The number of games indexed so far, and the total to be indexed. */
  readonly indexed: number;
  readonly games: number;
}

export interface Indexing {
  readonly signal?: AbortSignal;
  /** Called only while games are being added to the index of positions. */
  readonly onProgress?: (progress: IndexProgress) => void;
}

/** The games that reach a position, keyed by the id of their run. */
export type RunVisits = ReadonlyMap<number, Visits>;

/** Finds the games with a position. It first builds any missing index, and reports the progress. */
function lookUp(
  store: Store,
  runs: readonly Run[],
  position: Position,
): Generator<IndexProgress, RunVisits> {
  const segments = segmentsOf(store, runs);
  const games = segments.reduce((sum, segment) => sum + segment.games, 0);
  const wanted = bucketOf(position);
  return withIndexFile(store, function* (index) {
    index.dropDeletedRuns(store);
    const found = new Map<number, Visits>();
    let indexed = 0;
    for (const segment of segments) {
      indexed += segment.games;
      let bucket = index.bucket(segment, wanted);
      if (bucket === undefined) {
        const buckets = bucketsFrom(gamesInSegment(store, segment));
        index.save(segment, buckets);
        bucket = buckets[wanted] ?? new Uint8Array();
        yield { indexed, games };
      }
      const visits = found.get(segment.run) ?? { ids: [], ends: [] };
      addVisits(visits, position, segment.block, bucket);
      found.set(segment.run, visits);
    }
    return found;
  });
}

export function visitsNow(store: Store, runs: readonly Run[], position: Position): RunVisits {
  const steps = lookUp(store, runs, position);
  for (;;) {
    const step = steps.next();
    if (step.done === true) return step.value;
  }
}

/**
 * Finds the games that reach a position, without blocking the event loop. The parts of the index
 * that were built before an abort are kept.
 */
export async function visitsTo(
  store: Store,
  runs: readonly Run[],
  position: Position,
  { signal, onProgress }: Indexing = {},
): Promise<RunVisits> {
  const steps = lookUp(store, runs, position);
  try {
    for (;;) {
      signal?.throwIfAborted();
      const step = steps.next();
      if (step.done === true) return step.value;
      onProgress?.(step.value);
      await setImmediate();
    }
  } finally {
    steps.return(new Map());
  }
}
