import { damarena, leastOf, show, type Build } from "./measure.js";
import { mobyPerftSeconds, mobySecondsPerNode, scanSecondsPerNode, START } from "./peers.js";
import { race, type Race } from "./race.js";

const POSITIONS = [
  { name: "start", depth: 10, fen: START },
  { name: "kings", depth: 8, fen: "B:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46:BK17,K24" },
  {
    name: "men",
    depth: 14,
    fen: "W:W25,27,28,30,32,33,34,35,37,38:B12,13,14,16,18,19,21,23,24,26",
  },
];

export async function perft(baseline?: Build, mobyPerft?: string): Promise<void> {
  for (const { name, depth, fen } of POSITIONS) {
    let leaves = 0;
    await race({
      tries: 4,
      async time(build) {
        const { data } = await damarena<{ counts: number[]; seconds: number }>(
          `perft --depth ${depth} --fen ${fen}`,
          build,
        );
        leaves = data.counts.at(-1) ?? 0;
        return data.seconds;
      },
      showOwn: (seconds) => show(`perft ${depth}, ${name}`, leaves / seconds / 1e6, "M leaves/s"),
      baseline,
      peers: [["Moby Dam", mobyPerft, (program) => mobyPerftSeconds(program, depth, fen)]],
    });
  }
}

export async function search(baseline?: Build, scan?: string, moby?: string): Promise<void> {
  const raceSearch = (
    what: string,
    command: string,
    rivals: Pick<Race, "baseline" | "peers">,
  ): Promise<void> =>
    race({
      tries: 4,
      async time(build) {
        const { data } = await damarena<{ nodes: number; seconds: number }>(command, build);
        return data.seconds / data.nodes;
      },
      showOwn: (secondsPerNode) => show(what, 1e-6 / secondsPerNode, "M nodes/s"),
      ...rivals,
    });
  for (const engine of ["classic", "pattern", "neural"])
    await raceSearch(`search, ${engine}`, `bench ${engine} --nodes 1000000`, { baseline });
  await raceSearch(
    "search from the start with 16 MiB of hash, pattern",
    `analyse --engine pattern:hash=16 --movetime 3 --fen ${START}`,
    {
      baseline,
      peers: [
        ["Scan 2.0", scan, scanSecondsPerNode],
        ["Moby Dam", moby, mobySecondsPerNode],
      ],
    },
  );
}

export async function threads(): Promise<void> {
  const secondsPerNode = (count: number) => async (): Promise<number> => {
    const { data } = await damarena<{ nodes: number; seconds: number }>(
      `analyse --engine pattern:hash=16,threads=${count} --movetime 3 --fen ${START}`,
    );
    return data.seconds / data.nodes;
  };
  const [one = NaN, two = NaN] = await leastOf(4, secondsPerNode(1), secondsPerNode(2));
  show("search on two threads, pattern", one / two, "times the nodes of one");
}
