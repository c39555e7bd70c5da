import { expect, test } from "vitest";
import { planTest } from "../../src/lab/test-file.js";
import { InputError } from "../../src/system/errors.js";
import { fuzzEventually, Mutator } from "./fuzzer.js";

const CAPS = { threads: 2, hashMb: 64, tablebasePieces: 3 };
const FILES = [
  `name = "patch"
engines = ["classic:hash=16,name=new", "classic"]
book = "start"
resign = "score=300,moves=3"
[[stage]]
nodes = 1000
sprt = "0,5"
[[stage]]
tc = "75/120:6+0.1"
sprt = "0,3"
`,
  `kind = "spsa"
engines = ["classic"]
book = "start"
pairs = 100
step-pairs = 4
[params.centre]
start = 0
min = -9
max = 9
`,
  'kind = "selfplay"\nengines = ["random"]\nbook = "start"\ngames = 10\nrandom-plies = 2\n',
];
const WORDS = ["[[stage]]\n", "[stage]\n", "stage = ", "[", "]", "{}", '"', ".", "=", ",", "\n"];

test("any submitted file is refused with its reason, or is a test with engines in each stage", async () => {
  for (const file of FILES) await planTest(file, CAPS);
  const accepted = await fuzzEventually(
    new Mutator(FILES, WORDS),
    { mutants: 600 },
    async (text) => {
      const planned = await planTest(text, CAPS).catch((error) => {
        if (!(error instanceof InputError)) throw error;
      });
      if (planned === undefined) return false;
      const { spec } = planned.jobFor(1);
      const plan = spec.source?.plan ?? spec;
      expect(plan.stages.length).toBeGreaterThan(0);
      expect(plan.stages.filter(({ engines }) => engines.length === 0)).toEqual([]);
      return true;
    },
  );
  expect(accepted).toBeGreaterThan(0.05);
});
