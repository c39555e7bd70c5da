// The resources that one game needs, which limit how many games a machine can play at once.

import { filled } from "./external/definition.js";
import { kindOf } from "./kinds.js";
import type { OptionDeclaration } from "./options.js";
import { isBuiltin, type Definition, type Player } from "./player.js";

export interface GameNeeds {
  /** The number of cores that the most demanding game uses. */
  readonly cores: number;
  /** The fixed ports that the engines use. Two games cannot use the same port at once. */
  readonly ports: readonly string[];
}

const THREADS = "(?:n|num|max|search)?[-_ ]?(?:threads|cores|cpus)";
const THREADS_OPTION = new RegExp(`^${THREADS}$`, "i");
/** Matches a line such as `threads = 4`, or an argument such as `--threads 4`. */
const THREADS_IN_TEXT = new RegExp(`(?:^[ \\t]*| --?)${THREADS}[ \\t=:"]+(\\d+)`, "im");

function threadsInText(definition: Definition): string | undefined {
  if (isBuiltin(definition)) return undefined;
  const { args, settings, options } = definition;
  const text = [` ${args.join(" ")}`, ...Object.values(settings)].join("\n");
  return THREADS_IN_TEXT.exec(filled(text, options))?.[1];
}

/**
 * Finds an engine's number of search threads in its options, its arguments and settings, or its
 * declared default.
 */
export function searchThreads(
  definition: Definition,
  declared: readonly OptionDeclaration[] = [],
): number {
  const threads =
    Object.entries(definition.options).find(([name]) => THREADS_OPTION.test(name))?.[1] ??
    threadsInText(definition) ??
    declared.find(({ name }) => THREADS_OPTION.test(name))?.default;
  return Math.max(1, Math.ceil(Number(threads)) || 1);
}

/**
 * Returns the cores and ports for one game. Only one engine searches at a time, so their threads
 * are added together only if an engine ponders.
 */
export function gameNeeds(
  players: readonly Player[],
  declaredByName: ReadonlyMap<string, readonly OptionDeclaration[]> = new Map(),
): GameNeeds {
  const engines = players
    .map(({ name, definition }) => ({
      threads: searchThreads(definition, declaredByName.get(name)),
      ponders: kindOf(definition).ponders?.(definition) === true,
    }))
    .toSorted((a, b) => b.threads - a.threads);
  const cores = engines.map(({ threads, ponders }, rank) => {
    const largestOpponent = engines[rank === 0 ? 1 : 0]?.threads ?? 0;
    return ponders ? threads + largestOpponent : threads;
  });
  return {
    cores: Math.max(1, ...cores),
    ports: players.flatMap(({ definition }) => kindOf(definition).fixedPort?.(definition) ?? []),
  };
}

export function gamesThatFit({ cores, ports }: GameNeeds, availableCores: number): number {
  return ports.length > 0 ? 1 : Math.max(1, Math.floor(availableCores / cores));
}
