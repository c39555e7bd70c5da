import { damarena, execute, leastOf, show } from "./measure.js";

const POSITIONS = [
  { name: "start", depth: 11, fen: "W:W31-50:B1-20" },
  { name: "kings", depth: 9, fen: "B:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46:BK17,K24" },
  {
    name: "men",
    depth: 15,
    fen: "W:W25,27,28,30,32,33,34,35,37,38:B12,13,14,16,18,19,21,23,24,26",
  },
];

export async function perft(mobyPerft: string | undefined): Promise<void> {
  for (const { name, depth, fen } of POSITIONS) {
    const { data } = await damarena<{ counts: number[]; seconds: number }>(
      `perft --depth ${depth} --fen ${fen}`,
    );
    show(`perft ${depth}, ${name}`, (data.counts.at(-1) ?? 0) / data.seconds / 1e6, "M leaves/s");
    if (mobyPerft === undefined) continue;
    const { stdout } = await execute(mobyPerft, ["-b", "-c", String(depth), fen]);
    const peerSeconds = Number([...stdout.matchAll(/([\d.]+) sec/g)].at(-1)?.[1]);
    show("  against Moby Dam", peerSeconds / data.seconds, "times its speed");
  }
}

export async function search(): Promise<void> {
  const nodes = 2_000_000;
  for (const engine of ["classic", "pattern"]) {
    const perNode = await leastOf(3, async () => {
      const { data } = await damarena<{ nodes: number; seconds: number }>(
        `bench ${engine} --nodes ${nodes}`,
      );
      return data.seconds / data.nodes;
    });
    show(`search, ${engine}`, 1e-6 / perNode, "M nodes/s");
  }
}
