import { damarena, leastOf, show, type Timing } from "./measure.js";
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

type Peer = readonly [
  name: string,
  program: string | undefined,
  time: (program: string) => Promise<number>,
];

/** Times damarena and the other engines given, and shows damarena's speed and its ratio to theirs. */
async function race(own: Timing, showOwn: (time: number) => void, ...peers: Peer[]): Promise<void> {
  const given = peers.flatMap(([name, program, time]) =>
    program === undefined ? [] : [{ name, timing: () => time(program) }],
  );
  const [ours = NaN, ...theirs] = await leastOf(TRIES, own, ...given.map(({ timing }) => timing));
  showOwn(ours);
  for (const [index, time] of theirs.entries())
    show(`  against ${given[index]?.name}`, time / ours, "times its speed");
}

export async function perft(mobyPerft: string | undefined): Promise<void> {
  for (const { name, depth, fen } of POSITIONS) {
    let leaves = 0;
    await race(
      async () => {
        const { data } = await damarena<{ counts: number[]; seconds: number }>(
          `perft --depth ${depth} --fen ${fen}`,
        );
        leaves = data.counts.at(-1) ?? 0;
        return data.seconds;
      },
      (seconds) => show(`perft ${depth}, ${name}`, leaves / seconds / 1e6, "M leaves/s"),
      ["Moby Dam", mobyPerft, (program) => mobyPerftSeconds(program, depth, fen)],
    );
  }
}

function raceSearch(what: string, command: string, ...peers: Peer[]): Promise<void> {
  return race(
    async () => {
      const { data } = await damarena<{ nodes: number; seconds: number }>(command);
      return data.seconds / data.nodes;
    },
    (secondsPerNode) => show(what, 1e-6 / secondsPerNode, "M nodes/s"),
    ...peers,
  );
}

export async function search(scan: string | undefined, moby: string | undefined): Promise<void> {
  for (const engine of ["classic", "pattern"])
    await raceSearch(`search, ${engine}`, `bench ${engine} --nodes 2000000`);
  await raceSearch(
    "search from the start with 16 MiB of hash, pattern",
    `analyse --engine pattern:hash=16 --movetime 3 --fen ${START}`,
    ["Scan 2.0", scan, scanSecondsPerNode],
    ["Moby Dam", moby, mobySecondsPerNode],
  );
}
