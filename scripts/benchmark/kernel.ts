import { damarena, leastOf, show } from "./measure.js";
import { mobyPerftSeconds, mobySecondsPerNode, scanSecondsPerNode, START } from "./peers.js";

const TRIES = 3;

const POSITIONS = [
  { name: "start", depth: 11, fen: START },
  { name: "kings", depth: 9, fen: "B:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46:BK17,K24" },
  {
    name: "men",
    depth: 15,
    fen: "W:W25,27,28,30,32,33,34,35,37,38:B12,13,14,16,18,19,21,23,24,26",
  },
];

export async function perft(mobyPerft: string | undefined): Promise<void> {
  for (const { name, depth, fen } of POSITIONS) {
    let leaves = 0;
    const seconds = await leastOf(TRIES, async () => {
      const { data } = await damarena<{ counts: number[]; seconds: number }>(
        `perft --depth ${depth} --fen ${fen}`,
      );
      leaves = data.counts.at(-1) ?? 0;
      return data.seconds;
    });
    show(`perft ${depth}, ${name}`, leaves / seconds / 1e6, "M leaves/s");
    if (mobyPerft === undefined) continue;
    const peerSeconds = await leastOf(TRIES, () => mobyPerftSeconds(mobyPerft, depth, fen));
    show("  against Moby Dam", peerSeconds / seconds, "times its speed");
  }
}

function secondsPerNode(command: string): Promise<number> {
  return leastOf(TRIES, async () => {
    const { data } = await damarena<{ nodes: number; seconds: number }>(command);
    return data.seconds / data.nodes;
  });
}

export async function search(scan: string | undefined, moby: string | undefined): Promise<void> {
  for (const engine of ["classic", "pattern"]) {
    show(
      `search, ${engine}`,
      1e-6 / (await secondsPerNode(`bench ${engine} --nodes 2000000`)),
      "M nodes/s",
    );
  }

  const own = await secondsPerNode(`analyse --engine pattern:hash=16 --movetime 3 --fen ${START}`);
  show("search from the start with 16 MiB of hash, pattern", 1e-6 / own, "M nodes/s");
  const peers = [
    ["Scan 2.0", scan, scanSecondsPerNode],
    ["Moby Dam", moby, mobySecondsPerNode],
  ] as const;
  for (const [name, program, measure] of peers) {
    if (program === undefined) continue;
    show(
      `  against ${name}`,
      (await leastOf(TRIES, () => measure(program))) / own,
      "times its speed",
    );
  }
}
