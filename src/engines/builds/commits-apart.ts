// Counts how far the commits of two engines have diverged. If a patched engine lacks recent commits
// of the base engine, a test measures the effect of those commits as well as of the patch. The
// test's verdict then has a warning.

import { commitsApart } from "../../system/git/history.js";
import { isBuiltin, type Player } from "../player.js";

export interface CommitsApart {
  /** The number of commits that the first engine has and the second lacks. */
  readonly ahead: number;
  /** The number of commits that the second engine has and the first lacks. */
  readonly behind: number;
}

/** Returns `null` unless both engines are built from different commits of one history. */
export async function commitsBetween(...players: [Player, Player]): Promise<CommitsApart | null> {
  const [first, second] = players.map(({ definition }) =>
    isBuiltin(definition) ? undefined : definition,
  );
  if (!first?.source || !second?.source || first.source.commit === second.source.commit)
    return null;
  for (const repository of new Set([first.checkout?.repository, second.checkout?.repository])) {
    if (repository === undefined) continue;
    const counts = await commitsApart(repository, first.source.commit, second.source.commit);
    if (counts !== undefined) return { ahead: counts[0], behind: counts[1] };
  }
  return null;
}
