import { isBuiltin, versionName, type Definition } from "../engines/player.js";
import { seatsOf, type NamedPlayer } from "../store/players.js";
import type { Run } from "../store/runs.js";
import type { Store } from "../store/store.js";

/** Returns the git commit that the engine was built from, unless it had uncommitted edits. */
function unchangedCommit(definition: Definition): string | undefined {
  const source = isBuiltin(definition) ? undefined : definition.source;
  return source?.edits === undefined ? source?.commit : undefined;
}

/**
 * Returns the ids of the players in `runs` that match `reference`. A reference is a name, or
 * `NAME@HASH` with at least four digits of an identity or of a git commit.
 */
export function playersCalled(
  store: Store,
  runs: readonly Run[],
  players: ReadonlyMap<number, NamedPlayer>,
  reference: string,
): number[] {
  const exact = [...players].flatMap(([id, player]) =>
    player.name === reference || versionName(player) === reference ? id : [],
  );
  const [, name, hash] = /^(.+)@([\da-f]{4,})$/is.exec(reference) ?? [];
  if (exact.length > 0 || hash === undefined) return exact;

  const builds = runs
    .flatMap(({ id }) => seatsOf(store, id))
    .filter(({ identity, definition }) =>
      [identity, unchangedCommit(definition)].some((own) => own?.startsWith(hash.toLowerCase())),
    );
  // The name `dev` also matches a player called `dev:commit=main`, if no player is called just
  // `dev`.
  const plain = builds.filter((build) => build.name === name);
  const found = plain.length > 0 ? plain : builds.filter((b) => b.name.startsWith(`${name}:`));
  return [...new Set(found.map(({ id }) => id))];
}
