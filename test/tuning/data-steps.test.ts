// The steps that work on the disk, with so little memory that they need many buckets.

import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { RECORD_BYTES, Records } from "../../src/tuning/data/records.js";
import { shuffled } from "../../src/tuning/data/shuffle.js";
import { withoutRepeats } from "../../src/tuning/data/unique.js";
import { seededRandom } from "../support/arbitrary.js";
import { workspace } from "../support/workspace.js";

/** A record for each number, which says where its pieces stand. Its group is its place in the list. */
async function* batchesOf(positions) {
  for (let first = 0; first < positions.length; first += 37) {
    const part = positions.slice(first, first + 37);
    const bytes = Buffer.alloc(part.length * RECORD_BYTES);
    for (const [index, position] of part.entries()) {
      const at = index * RECORD_BYTES;
      // Two bits go to each half of the three sets, and the lowest to the turn.
      for (let word = 0; word < 6; word++) bytes[at + 4 * word] = (position >> (1 + 2 * word)) & 3;
      bytes[at + 32] = position & 1;
      bytes.writeUInt32LE(first + index, at + 24);
    }
    yield new Records(bytes);
  }
}

async function placesIn(batches) {
  const places = [];
  for await (const batch of batches)
    for (let index = 0; index < batch.length; index++) places.push(batch.group(index));
  return places;
}

const upTo = (length) => Array.from({ length }, (_, index) => index);
const random = seededRandom(5);

test.for([
  ["nothing", []],
  ["no repeats", upTo(3000)],
  ["one position", upTo(3000).fill(7)],
  ["scattered repeats", upTo(6000).map(() => Math.floor(8192 * random() ** 3))],
])("the first record of each position is kept, in order: %s", async ([, positions]) => {
  const { folder } = workspace();
  const firsts = upTo(positions.length).filter((at) => positions.indexOf(positions[at]) === at);
  for (const inMemory of [100, 10_000]) {
    let dropped = 0;
    const kept = withoutRepeats(batchesOf(positions), { folder, inMemory }, (n) => (dropped += n));
    expect(await placesIn(kept)).toEqual(firsts);
    expect(dropped).toBe(positions.length - firsts.length);
  }
  expect(readdirSync(folder)).toEqual([]);
});

test("a shuffle of more than fits in memory loses nothing, mixes all of it, and follows its seed", async () => {
  const scratch = { folder: workspace().folder, inMemory: 200 };
  const order = (seed, length = 5000) => placesIn(shuffled(batchesOf(upTo(length)), seed, scratch));
  const places = await order(1);
  expect(places.toSorted((a, b) => a - b)).toEqual(upTo(5000));
  expect(await order(1)).toEqual(places);
  expect(await order(2)).not.toEqual(places);
  expect(await order(1, 0)).toEqual([]);

  // Each tenth of the output draws alike on each tenth of the input: χ² with 81 degrees of freedom.
  const cells = upTo(100).fill(0);
  for (const [to, from] of places.entries())
    cells[10 * Math.floor(to / 500) + Math.floor(from / 500)]++;
  expect(cells.reduce((sum, count) => sum + (count - 50) ** 2 / 50, 0)).toBeLessThan(126);
});

test("every order of three records in two buckets is equally likely", async () => {
  const scratch = { folder: workspace().folder, inMemory: 2 };
  const counts = {};
  for (const seed of upTo(600)) {
    const order = (await placesIn(shuffled(batchesOf(upTo(3)), seed, scratch))).join("");
    counts[order] = (counts[order] ?? 0) + 1;
  }
  // A count's standard deviation is 9.
  const likely = expect.toSatisfy((count) => Math.abs(count - 100) < 30);
  expect(Object.values(counts)).toEqual(upTo(6).fill(likely));
});
