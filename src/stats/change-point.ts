// Where in a line of commits the strength was lost, from tests that may each be wrong. Commit 0 is
// good. One commit from 1 on is taken to have made the whole loss, or else none has.

import { sumOver } from "./counts.js";

export interface Probe {
  readonly commit: number;
  /** The log-likelihood ratio of its being as strong as commit 0, against its having the loss. */
  readonly llr: number;
}

/** Commits that no test can tell apart, because those between cannot be tested. "None" has no commit. */
export interface Suspects {
  readonly commits: readonly number[];
  readonly chance: number;
}

/**
 * In the order of the line, and then "none", which is as likely beforehand as all the others together.
 * `untestable` never holds the last commit.
 */
export function suspectsAmong(
  lastCommit: number,
  probes: readonly Probe[],
  untestable: ReadonlySet<number>,
): Suspects[] {
  const logWeights = Array.from({ length: lastCommit + 1 }, (_, index) => {
    const before = probes.filter(({ commit }) => commit <= index);
    return sumOver(before, ({ llr }) => llr) + (index === lastCommit ? Math.log(lastCommit) : 0);
  });
  const greatest = logWeights.reduce((a, b) => Math.max(a, b));
  const weights = logWeights.map((logWeight) => Math.exp(logWeight - greatest));
  const total = sumOver(weights, (weight) => weight);

  const groups: Suspects[] = [];
  let open: Suspects = { commits: [], chance: 0 };
  for (const [index, weight] of weights.entries()) {
    const commits = index === lastCommit ? [] : [...open.commits, index + 1];
    open = { commits, chance: open.chance + weight / total };
    if (untestable.has(index + 1)) continue;
    groups.push(open);
    open = { commits: [], chance: 0 };
  }
  return groups;
}

/** The commit whose test would split the chances most evenly. */
export function bestProbe(suspects: readonly Suspects[]): number {
  let best = { commit: 0, imbalance: Infinity };
  let upToHere = 0;
  for (const { commits, chance } of suspects) {
    upToHere += chance;
    const [commit, imbalance] = [commits.at(-1), Math.abs(upToHere - 0.5)];
    if (commit !== undefined && imbalance < best.imbalance) best = { commit, imbalance };
  }
  return best.commit;
}
