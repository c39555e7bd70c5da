import { expect, test } from "vitest";
import { parseEngineSpec } from "../../src/engines/definitions/resolve.js";
import { identityInputOf } from "../../src/engines/external/identity-input.js";
import { localEngine } from "../support/local-engine.js";
import { workspace } from "../support/workspace.js";

const player = (spec) => localEngine(spec).player;

test("an identity follows what decides the play, and not the name or the spelling", () => {
  const identity = (spec) => player(spec).identity;
  expect(identity("classic:name=other,man=100")).toBe(identity("classic"));
  expect(identity("classic:king=310,threats=TRUE")).toBe(identity("classic:threats=true,king=310"));
  expect(
    new Set(["classic", "classic:king=310", "classic:depth=4", "material"].map(identity)).size,
  ).toBe(4);
});

test("an engine with changes is named after them unless it is given a name", () => {
  expect([player("classic:depth=4").name, player("classic:depth=4,name=shallow").name]).toEqual([
    "classic:depth=4",
    "shallow",
  ]);
});

test("changes override the file, and a limit among them replaces the file's entirely", () => {
  const file = workspace().write(
    "mine.toml",
    "nodes = 500\ndepth = 9\n[options]\nking = 250\ncentre = 9\n",
  );
  expect(player(file)).toMatchObject({
    name: "mine",
    definition: { limit: { nodes: 500, depth: 9 } },
  });
  const { options, limit } = player(`${file}:king=260,tc=40/60+0.1`).definition;
  expect(options).toMatchObject({ king: 260, centre: 9 });
  expect(limit).toEqual({ timeControl: { moves: 40, baseMs: 60_000, incrementMs: 100 } });
});

test("the colon of a Windows drive starts no options", () => {
  expect(parseEngineSpec("C:\\engines\\a.toml:depth=4")).toEqual({
    engine: "C:\\engines\\a.toml",
    changes: "depth=4",
  });
});

test.for([
  ["clasic", 'unknown engine "clasic"; did you mean "classic"?'],
  ["classic:dept=4", 'unknown option "dept"; did you mean "depth"?'],
  ["classic:kign=4", 'did you mean "king"?'],
  ["classic:hash=9999", "hash: expected a whole number from 0 to 512, not 9999"],
  ["classic:depth=101", "depth: expected a whole number from 1 to 100"],
  ["classic:threats=maybe", "threats: expected true or false"],
  ["classic:evaluation=materiel", 'did you mean "material"?'],
  ["classic:depth", "expected key=value"],
  ["classic:depth=3,depth=4", "is given twice"],
  ["classic:__proto__=1", 'unknown option "__proto__"'],
  ["classic:tc=1,movetime=1", "either tc or movetime"],
  ["gone.toml", "gone.toml: no such engine file"],
])("%s is refused", ([spec, message]) => {
  expect(() => localEngine(spec)).toThrow(message);
});

test.for([
  [
    'name = "a"\nprotocl = "builtin"',
    'mine.toml: unknown setting "protocl"; did you mean "protocol"?',
  ],
  ["[options]\nking = 1.5", "mine.toml: options: king: expected a whole number"],
  ['name = "a"\nabout = “b”', "mine.toml:2: invalid value; use straight quotes"],
  ['kernel = "mine.toml"', "kernel: it is not a damarena kernel"],
  ['kernel = "gone.wasm"', "gone.wasm: no such file"],
  ["", "the file defines nothing"],
  ["#".repeat(2 ** 20 + 1), "a settings file is limited to 1 MB"],
])("a faulty file is refused with its place: %#", ([content, message]) => {
  expect(() => localEngine(workspace().write("mine.toml", content))).toThrow(message);
});

test("one commit that is started in two ways is two engines, wherever it was built", () => {
  const built = (cwd, args) =>
    identityInputOf({
      protocol: "hub",
      source: { commit: "abc" },
      cwd,
      command: `${cwd}/mine`,
      args,
      dxp: null,
    });
  expect(built("/here", ["fast"])).toEqual(built("/there", ["fast"]));
  expect(built("/here", ["fast"])).not.toEqual(built("/here", ["slow"]));
});
