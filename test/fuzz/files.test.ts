// Binary files, mutated as text with a letter for each byte.

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { bytesOf, materialsUpTo } from "../../src/endgame/material.js";
import { readTablebaseFile, tablebaseFile } from "../../src/endgame/tablebase-file.js";
import { makeNetworks, parseNetworks } from "../../src/engines/builtin/networks.js";
import { makeWeights, parseWeights } from "../../src/engines/builtin/pattern-weights.js";
import { InputError } from "../../src/system/errors.js";
import { workspace } from "../support/workspace.js";
import { fuzz, Mutator, readOrRefused } from "./fuzzer.js";

const WORDS = ["\0\0\0\0", "\xff\xff\xff\xff", "\x01\0\0\0", "\x78\xda", "DAMW", "DAMN", "DAMT"];
const HEADER_BYTES = 16;

test("a changed weights file is refused, or holds the same weights", () => {
  // So few weights that most edits hit the header or the framing.
  const weights = Int16Array.from({ length: 40 }, (_, index) => 1637 * (index % 7) - 5000);
  const kernel = { weightLayout: () => 1, weightCount: () => weights.length };
  const file = Buffer.from(makeWeights(weights, kernel));
  const bomb = Buffer.concat([file.subarray(0, HEADER_BYTES), deflateSync(Buffer.alloc(2 ** 22))]);
  const samples = [file, file, bomb].map((bytes) => bytes.toString("latin1"));

  fuzz(new Mutator(samples, WORDS), { mutants: 2000, swollen: 3 }, (text) => {
    const read = readOrRefused(() => parseWeights(Buffer.from(text, "latin1"), kernel), InputError);
    expect(read ?? weights).toEqual(weights);
  });
  expect(parseWeights(file, kernel)).toEqual(weights);
});

test("a changed file of networks is refused, or holds the same networks", () => {
  const kernel = { networkLayout: () => 1, networkBytes: () => 8 };
  const networks = new Map(
    [0, 5].map((variant) => [variant, deflateSync(Buffer.alloc(8, variant))]),
  );
  const file = Buffer.from(makeNetworks(networks, kernel));

  fuzz(new Mutator([file.toString("latin1")], WORDS), { mutants: 2000, swollen: 3 }, (text) => {
    const read = readOrRefused(
      () => parseNetworks(Buffer.from(text, "latin1"), kernel),
      InputError,
    );
    expect(read ?? networks).toEqual(networks);
  });
  expect(parseNetworks(file, kernel)).toEqual(networks);
});

test("a table file is read only if not a byte of it has changed", () => {
  const [material, other] = materialsUpTo(2);
  const [file, another] = [material, other].map((each) =>
    readFileSync(tablebaseFile(each), "latin1"),
  );
  const space = workspace();
  vi.stubEnv("DAMARENA_CACHE", space.folder);
  onTestFinished(() => void vi.unstubAllEnvs());

  const entries = new Uint8Array(bytesOf(material));
  const check = (text) => {
    const bytes = Buffer.from(text, "latin1");
    space.write(`tables/${material.name}.damt`, bytes);
    const isRead =
      readOrRefused(() => readTablebaseFile(material, entries) ?? true, InputError) ?? false;
    expect(isRead).toBe(bytes.toString("latin1") === file);
  };
  fuzz(new Mutator([file, file, another], WORDS), { mutants: 100, swollen: 1 }, check);
  fuzz(new Mutator([file.slice(0, HEADER_BYTES)], WORDS), { mutants: 200 }, (header) =>
    check(header + file.slice(HEADER_BYTES)),
  );
  check(file);
});
