// Seeded mutation of valid samples. `FUZZ=40` makes a run forty times as long, and `FUZZ_SEED`
// gives it other inputs.

import { Script } from "node:vm";
import { vi } from "vitest";
import { quoted } from "../../src/system/errors.js";
import { seededRandom } from "../support/arbitrary.js";

const LENGTH = Number(process.env.FUZZ ?? 1);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

/** On so long a text, work that grows with the square of the length takes minutes. */
export const LONG = 2 ** 20 - 1000;
const HANG_MS = 30_000;

const NUMBERS = "0 00 1 5 46 50 51 99 100 101 -1 0.5 .5 1. 1e9 1e308 -1e308 1e999 0x10 NaN".split(
  " ",
);
const ODDITIES = [
  ..."\0\t\n\r \\\"'\u00a0\u2028\ufeff\ud800ßİ–½".split(""),
  "😀",
  "__proto__",
  "9".repeat(400),
];

vi.setConfig({ testTimeout: 180_000 * LENGTH });

const CALL = new Script("work()");

/** A test's own time-out cannot end a loop that never yields. This can, even inside a pattern. */
export function unlessItHangs(work) {
  return CALL.runInNewContext({ work }, { timeout: HANG_MS });
}

/** What `parse` returns, or `undefined` if it throws `Refusal` with a message of one short line. */
export function readOrRefused(parse, Refusal) {
  try {
    return parse();
  } catch (error) {
    if (error instanceof Refusal && /^[^\n]{1,1000}$/.test(error.message)) return undefined;
    throw error;
  }
}

export class Mutator {
  readonly random = seededRandom(SEED);

  /** `words` are the pieces that mean something to the parser. */
  constructor(
    private readonly samples,
    private readonly words,
  ) {}

  below(bound) {
    return Math.floor(this.random() * bound);
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** A sample with a few edits. */
  mutant() {
    let text = this.pick(this.samples);
    for (let edits = 1 + this.below(1 + this.below(6)); edits > 0; edits--) text = this.edit(text);
    return text;
  }

  /** A sample with a few words repeated in it, until it is very long. */
  swollen() {
    const text = this.pick(this.samples);
    const at = this.below(text.length + 1);
    const unit = Array.from({ length: 1 + this.below(3) }, () => this.word()).join("");
    return text.slice(0, at) + unit.repeat((LONG - text.length) / unit.length) + text.slice(at);
  }

  private word() {
    return this.pick(this.pick([this.words, this.words, this.words, NUMBERS, ODDITIES]));
  }

  private edit(text) {
    const at = this.below(text.length + 1);
    const [head, tail, span] = [text.slice(0, at), text.slice(at), 1 + this.below(8)];
    const other = this.pick(this.samples);
    return this.pick([
      () => head,
      () => head + tail.slice(span),
      () => head + tail.slice(0, span) + tail,
      () => head + this.word() + tail,
      () => head + this.word() + tail.slice(1),
      () => head + String.fromCharCode(this.below(256)) + tail.slice(1),
      () => head + tail.replace(/\d/, String(this.below(10))),
      () => head + tail.replace(/\d+(\.\d+)?/, this.pick(NUMBERS)),
      () => head + other.slice(this.below(other.length)),
    ])();
  }
}

function finding(input, cause) {
  const shown =
    input.length < 2000
      ? JSON.stringify(input)
      : `${JSON.stringify(input.slice(0, 600))} ... ${quoted(input.slice(5000))}`;
  return new Error(`with FUZZ_SEED=${SEED}, on ${shown}`, { cause });
}

/**
 * Gives `check` so many mutants and so many swollen texts. It throws on a finding, and otherwise
 * says whether the input was accepted. Returns the share that was, which shows that the inputs get
 * past the parser's first check.
 */
export function fuzz(mutator, { mutants, swollen = 0 }, check) {
  let [input, accepted] = ["", 0];
  const tryEach = (count, make) =>
    unlessItHangs(() => {
      for (let left = count; left > 0; left--) if (check((input = make()))) accepted++;
    });
  try {
    for (let round = 0; round < LENGTH; round++) {
      tryEach(mutants, () => mutator.mutant());
      tryEach(swollen, () => mutator.swollen());
    }
  } catch (error) {
    throw finding(input, error);
  }
  return accepted / (LENGTH * (mutants + swollen));
}

/** As `fuzz`, for a `check` that answers with a promise. */
export async function fuzzEventually(mutator, { mutants }, check) {
  let accepted = 0;
  for (let left = LENGTH * mutants; left > 0; left--) {
    const input = mutator.mutant();
    if (await check(input).catch((error) => Promise.reject(finding(input, error)))) accepted++;
  }
  return accepted / (LENGTH * mutants);
}
