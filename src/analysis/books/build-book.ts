// Grows a book to play from, and keeps its file up to date, so that an interrupted build goes on.

import { existsSync } from "node:fs";
import { identityOf } from "../../engines/identity.js";
import { makeLimit } from "../../engines/limit.js";
import { readBookText } from "../../engines/own-book/find-own-book.js";
import { shortIdentity } from "../../engines/player.js";
import { makeFen } from "../../notation/fen.js";
import { scanLazily } from "../../notation/pdn-stream.js";
import { tagValue, type Tag } from "../../notation/pdn-tags.js";
import { Game } from "../../rules/game.js";
import { Position } from "../../rules/position.js";
import { InputError, RunError } from "../../system/errors.js";
import { isStream, writeText, type Output } from "../../system/output-file.js";
import { searchEach, type PooledSearch } from "../analyst-pool.js";
import { BookGraph } from "./book-graph.js";
import { makeGraphPdn, readGraphPdn } from "./graph-pdn.js";
import { scoreOfGame, type Judge } from "./leads.js";

/** The tag that identifies the engine and the limit that gave a book's scores. */
const SEARCH_TAG = "BookSearch";

const SAVE_INTERVAL_MS = 10_000;

type Scorer = Omit<Judge, "onUnscored">;

export interface BookBuild {
  readonly positions: number;
  readonly output: Output;
  readonly onProgress?: (positions: number) => void;
}

function searchOf({ engine, limit }: Scorer): string {
  // A book does not change the scores, and the engine's own book may be the one that is growing.
  const identity = identityOf({ ...engine.player.definition, ownBook: undefined });
  return `${shortIdentity(identity)} ${makeLimit(limit)}`;
}

function tagsOf(scorer: Scorer): Tag[] {
  return [
    ["Annotator", scorer.engine.file.name],
    [SEARCH_TAG, searchOf(scorer)],
  ];
}

/** Reads the book that the same search has built so far. Any other file must not be overwritten. */
function earlierWork(text: string, file: string, scorer: Scorer): BookGraph {
  const refusal = (reason: string): InputError =>
    new InputError(`${file} exists, and ${reason}; --force replaces it`);
  const [first] = scanLazily(text);
  const tags = first?.tags ?? [];
  const search = tagValue(tags, SEARCH_TAG);
  if (search === undefined) throw refusal("book build did not make it");
  if (search !== searchOf(scorer))
    throw refusal(`its scores come from the engine and limit ${search}, not ${searchOf(scorer)}`);
  const graph = readGraphPdn(scanLazily(text), file);
  if (graph.start.variant !== scorer.variant) throw refusal(`it is for ${graph.start.variant}`);
  const own = tags.filter(([name]) => tagsOf(scorer).some(([ours]) => ours === name));
  if (makeGraphPdn(graph, own).trim() !== text.trim())
    throw refusal("it has been edited, so growing it would lose the edits");
  return graph;
}

/**
 * Positions are added in batches, to keep many cores busy. A batch's size depends only on the
 * book, so the result is the same at any concurrency, and after an interruption. Batches are small,
 * because an unfinished one is lost. They grow with a large book, because choosing one reads it all.
 */
function batchSize(bookSize: number): number {
  return 1 + Math.floor(Math.max(Math.min(bookSize / 20, 15), bookSize / 500));
}

function scoresOfMoves(position: Position, name: string, search: PooledSearch): Promise<number[]> {
  const scores = position.legalMoves().map(async (move) => {
    const game = new Game(position.play(move));
    const score = await scoreOfGame(game, search);
    if (score !== undefined) return 0 - Math.round(score);
    throw new RunError(
      `${name} gives no score for ${makeFen(game.position)}; switch off any book of its own, or choose another --engine`,
    );
  });
  return Promise.all(scores);
}

/** Returns the book's number of positions. It is less than asked only if every line has ended. */
export async function buildBook(
  scorer: Scorer,
  { positions: wanted, output, onProgress }: BookBuild,
): Promise<number> {
  const { file, force } = output;
  const isFile = !isStream(file);
  const earlier = force !== true && isFile && existsSync(file) ? readBookText(file) : undefined;
  const graph =
    earlier === undefined
      ? new BookGraph(Position.start(scorer.variant))
      : earlierWork(earlier, file, scorer);
  let saved = { size: graph.size, text: earlier, ms: performance.now() };
  const checkReplaceable = (): void => {
    if (saved.text === undefined || saved.text === readBookText(file)) return;
    throw new RunError(
      `${file} was edited during the build, which stopped to keep the edits; to continue, copy the file and undo the edits`,
    );
  };
  const save = async (): Promise<void> => {
    if (graph.size === saved.size) return;
    const text = makeGraphPdn(graph, tagsOf(scorer));
    const isOurs = saved.text !== undefined;
    await writeText({ ...output, force: force === true || isOurs, checkReplaceable }, [text]);
    saved = { size: graph.size, text, ms: performance.now() };
  };

  const grow = async (search: PooledSearch): Promise<void> => {
    while (graph.size < wanted) {
      const batch = graph.nextPositions(Math.min(batchSize(graph.size), wanted - graph.size));
      if (batch.length === 0) return;
      let done = graph.size;
      const scored = await Promise.all(
        batch.map(async (position) => {
          const scores = await scoresOfMoves(position, scorer.engine.player.name, search);
          onProgress?.(++done);
          return { position, scores };
        }),
      );
      for (const { position, scores } of scored) graph.add(position, scores);
      if (isFile && performance.now() - saved.ms >= SAVE_INTERVAL_MS) await save();
    }
  };
  try {
    await searchEach([graph].values(), scorer, (_, search) => grow(search));
  } finally {
    await save();
  }
  return graph.size;
}
