// Finds the commit that lost strength, from tests that may each be wrong. Commit 0 is known to be
// good. The model assumes that either one later commit caused the whole loss, or nothing was lost.

import { sum, sumOver } from "./counts.js";

export interface Probe {
  readonly commit: number;
  /** The log-likelihood ratio of "this commit is as strong as commit 0" to "it is weaker". */
  readonly llr: number;
}

/**
 * A group of commits that tests cannot tell apart, because some of them cannot be tested. An empty
 * group stands for the case that no strength was lost.
 */
export interface Suspects {
  readonly commits: readonly number[];
  readonly chance: number;
}

/**
 * Returns the groups of suspects in commit order, followed by the "no loss" case, whose prior
 * probability is one half. `untestable` must not contain the last commit.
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
  const total = sum(weights);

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

/** Returns the commit whose test would split the remaining probability most evenly. */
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
