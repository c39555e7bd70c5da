import { expect, test } from "vitest";
import { workspace } from "../support/workspace.js";

test("the index of positions, explain, training data and a fit refuse a game with an illegal move", async () => {
  const space = workspace();
  await space.succeed("selfplay material --games 600 --depth 1 --random-plies 1 --seed 1");
  space.query("UPDATE games SET moves = '32-28 19-23 31-27' WHERE number = 7");
  space.write("features.mjs", "export const features = () => ({ tempo: 1 });\n");
  for (const command of [
    "explore",
    "explain",
    "games --fen W:W31-50:B1-20",
    "tune positions --out positions.txt",
    "tune texel classic",
    "tune texel --features features.mjs --out weights.txt",
  ]) {
    const { status, stderr } = await space.run(command);
    expect(stderr, command).toContain(
      'the stored game "32-28 19-23 31-27" is damaged: 31-27 is not legal: white must capture with 28x19',
    );
    expect(status, command).toBe(2);
  }
});
