// Compares this checkout with a baseline and with other people's programs, which all take turns.

import { leastOf, OWN, show, type Build } from "./measure.js";

/** A program that is not given is left out. */
type Peer = readonly [
  name: string,
  program: string | undefined,
  time: (program: string) => Promise<number>,
];

export interface Race {
  readonly tries: number;
  /** The time that a build takes for some unit of work. A peer's time is for the same unit. */
  readonly time: (build: Build) => Promise<number>;
  readonly showOwn: (time: number) => void;
  readonly baseline?: Build;
  readonly peers?: readonly Peer[];
}

/** Shows our own figure, and then our speed as a multiple of each rival's. */
export async function race({ tries, time, showOwn, baseline, peers = [] }: Race): Promise<void> {
  const rivals = peers.flatMap(([name, program, timePeer]) =>
    program === undefined ? [] : [{ name, timing: () => timePeer(program) }],
  );
  if (baseline !== undefined)
    rivals.unshift({ name: "the baseline", timing: () => time(baseline) });
  const timings = rivals.map(({ timing }) => timing);
  const [ours = NaN, ...theirs] = await leastOf(tries, () => time(OWN), ...timings);
  showOwn(ours);
  for (const [index, theirTime] of theirs.entries())
    show(`  against ${rivals[index]?.name}`, theirTime / ours, "times its speed");
}
