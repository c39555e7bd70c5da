import { join } from "node:path";
import { openTablebase } from "../../src/endgame/build.js";
import { tablebaseHost } from "../../src/endgame/tablebase.js";
import { parseFen } from "../../src/notation/fen.js";
import { drawBelow } from "../../src/openings/seeds.js";
import { Game } from "../../src/rules/game.js";
import { rulesKernel } from "../../src/rules/kernel-file.js";
import { Kernel } from "../../src/rules/kernel.js";
import { damarena, FOLDER, OWN, leastOf, secondsOf, show } from "./measure.js";

const POSITIONS = 100_000;

/** Two pieces a side, off the back rows so that any of them may be a man. */
function randomEnding(seed: number): Game {
  const squares = new Set<number>();
  for (let draw = 0; squares.size < 4; draw++) squares.add(6 + drawBelow(40, seed, draw, 0));
  const [a, b, c, d] = [...squares].map((square) =>
    drawBelow(2, seed, square, 1) === 0 ? `K${square}` : square,
  );
  return new Game(parseFen(`W:W${a},${b}:B${c},${d}`));
}

/** A search has its position set up already, so the time for setting up is taken off. */
async function probesPerSecond(): Promise<number> {
  const kernel = new Kernel(rulesKernel(), {
    ...tablebaseHost(await openTablebase(4)),
    stopRequested: () => false,
  });
  const endings = Array.from({ length: POSITIONS }, (_, seed) => randomEnding(seed));
  const pass = (probing: boolean) => (): Promise<number> =>
    secondsOf(() => {
      for (const ending of endings) {
        kernel.follow(ending);
        if (probing) kernel.exports.probe(4, true);
      }
    });
  const [withProbes = NaN, without = NaN] = await leastOf(9, pass(true), pass(false));
  return POSITIONS / (withProbes - without);
}

export async function tables(mostPieces: string): Promise<void> {
  for (const pieces of new Set(["4", mostPieces])) {
    const built = await damarena(`tablebase build --pieces ${pieces}`, OWN, {
      DAMARENA_CACHE: join(FOLDER, `cache-${pieces}`),
    });
    show(`all tables up to ${pieces} pieces`, built.wallSeconds, "s");
    show("  peak memory", built.megabytes, "MB");
  }
  show("probes of random positions with four pieces", (await probesPerSecond()) / 1e6, "M/s");
}
