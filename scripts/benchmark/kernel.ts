import { damarena, leastOf, leastOfBoth, show } from "./measure.js";
import { mobyPerftSeconds, mobySecondsPerNode, scanSecondsPerNode, START } from "./peers.js";

const TRIES = 5;

const POSITIONS = [
  { name: "start", depth: 11, fen: START },
  { name: "kings", depth: 9, fen: "B:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46:BK17,K24" },
  {
    name: "men",
    depth: 15,
    fen: "W:W25,27,28,30,32,33,34,35,37,38:B12,13,14,16,18,19,21,23,24,26",
  },
];

type Timing = () => Promise<number>;

async function compare(own: Timing, name: string, peer: Timing): Promise<void> {
  const [ownTime, peerTime] = await leastOfBoth(TRIES, own, peer);
  show(`  against ${name}`, peerTime / ownTime, "times its speed");
}

export async function perft(mobyPerft: string | undefined): Promise<void> {
  for (const { name, depth, fen } of POSITIONS) {
    let leaves = 0;
    const own: Timing = async () => {
      const { data } = await damarena<{ counts: number[]; seconds: number }>(
        `perft --depth ${depth} --fen ${fen}`,
      );
      leaves = data.counts.at(-1) ?? 0;
      return data.seconds;
    };
    const seconds = await leastOf(TRIES, own);
    show(`perft ${depth}, ${name}`, leaves / seconds / 1e6, "M leaves/s");
    if (mobyPerft !== undefined)
      await compare(own, "Moby Dam", () => mobyPerftSeconds(mobyPerft, depth, fen));
  }
}

async function secondsPerNode(command: string): Promise<number> {
  const { data } = await damarena<{ nodes: number; seconds: number }>(command);
  return data.seconds / data.nodes;
}

async function showSearch(what: string, timing: Timing): Promise<void> {
  show(what, 1e-6 / (await leastOf(TRIES, timing)), "M nodes/s");
}

export async function search(scan: string | undefined, moby: string | undefined): Promise<void> {
  for (const engine of ["classic", "pattern"])
    await showSearch(`search, ${engine}`, () => secondsPerNode(`bench ${engine} --nodes 2000000`));

  const own: Timing = () =>
    secondsPerNode(`analyse --engine pattern:hash=16 --movetime 3 --fen ${START}`);
  await showSearch("search from the start with 16 MiB of hash, pattern", own);
  if (scan !== undefined) await compare(own, "Scan 2.0", () => scanSecondsPerNode(scan));
  if (moby !== undefined) await compare(own, "Moby Dam", () => mobySecondsPerNode(moby));
}
