import { expect, test } from "vitest";
import { dxpTimeControl } from "../../src/engines/external/dxp/time-control.js";
import { LIMIT_SETTINGS, makeLimit, stretched } from "../../src/engines/limit.js";
import { Clock } from "../../src/game/clock.js";
import { makeFen, Position } from "../../src/index.js";
import { makeDxp, parseDxp } from "../../src/protocols/dxp.js";
import { served } from "../support/engines.js";
import { workspace } from "../support/workspace.js";

const limitOf = (tc) => ({ timeControl: LIMIT_SETTINGS.tc.parse(tc) });

/** What the engine is told before each move, when every move takes a second. */
function readings(tc, moves) {
  const clock = new Clock(limitOf(tc));
  return Array.from({ length: moves }, () => {
    const { remainingMs, incrementMs, movesToGo = "" } = clock.moveLimit.clock;
    clock.press(1000);
    return `${movesToGo}/${remainingMs / 1000}+${incrementMs / 1000}`;
  }).join(" ");
}

test.for([
  ["2/10:5+3", "2/10+0 1/9+0 /13+3 /15+3 /17+3"],
  ["1/10+2:2/4", "1/10+2 2/15+0 1/14+0 2/17+0 1/16+0"],
  ["1/3:1/5:7", "1/3+0 1/7+0 /13+0 /12+0 /11+0"],
])("on a clock of %s, what is left of a period carries over", ([tc, expected]) => {
  expect(readings(tc, 5)).toBe(expected);
  expect(makeLimit(limitOf(tc))).toBe(`tc=${tc}`);
});

test("a slower worker stretches every period", () => {
  expect(makeLimit(stretched(limitOf("75/1200:60+1"), 1.5))).toBe("tc=75/1800:90+1.5");
});

test("a clock of several periods reaches a Hub engine and the PDN", async () => {
  const space = workspace();
  served(space, "mine", "classic");
  await space.succeed(
    "match mine random --tc 1/9:60+1 --depth 1 --pairs 1 --max-moves 2 --book start --log talk.log",
  );
  expect(space.read("talk.log")).toMatch(/level .*moves=1 [^]*level .*inc=1/);
  await space.succeed("match random random:name=b --tc 1/9:60+1 --pairs 1 --max-moves 2");
  expect(await space.succeed("export --out -")).toContain('[TimeControl "1/9:60+1"]');
});

test("GWD's Fischer request has six digits of seconds and six characters of increment", () => {
  const dxp = { minutes: null, fractionalMinutes: false, fischer: true };
  const { clock, rounding } = dxpTimeControl(limitOf("300+2"), dxp);
  const request = {
    type: "request",
    version: 1,
    name: "x",
    followerColour: "black",
    board: null,
    ...clock,
  };
  expect([makeDxp(request), rounding]).toEqual([`F01${"x".padEnd(32)}Z00030002.000A`, undefined]);
  expect(parseDxp(makeDxp(request))).toEqual(request);

  expect(dxpTimeControl(limitOf("2.5+0.02"), dxp).rounding).toContain("told 2+0.02");
  expect(dxpTimeControl(limitOf("75/120"), dxp).clock).toEqual({ minutes: 2, moves: 75 });
  for (const tc of ["0.5+1", "60+100"])
    expect(() => dxpTimeControl(limitOf(tc), dxp)).toThrow("a Fischer request holds");
  expect(() => parseDxp(`F01${"x".padEnd(32)}Z0003000..000A`)).toThrow("not a DXP message");
});

test("frysk is Frisian from five men each, for Hub and DXP engines too, and comes back from its PDN", async () => {
  expect(makeFen(Position.start("frysk"))).toBe("W:W46,47,48,49,50:B1,2,3,4,5");
  const space = workspace();
  served(space, "hub", "classic");
  served(space, "dxp", "classic:depth=2 --protocol dxp --variant frisian --port {port}", {
    protocol: "dxp",
    variants: ["frisian"],
    fischer: true,
  });
  const { games, players } = await space.json(
    "tournament hub:depth=2 dxp:tc=9+0.5 neural:depth=2 --single --variant frysk --book start --concurrency 1 --log talk.log",
  );
  expect([games, ...players.map(({ forfeits }) => forfeits)]).toEqual([3, {}, {}, {}]);
  expect(space.read("talk.log")).toMatch(/F01damarena +[WZ]00000900\.500BWzzzzze{40}wwwww/);

  expect(await space.succeed("export --out -")).toContain('[GameType "97"]\n[Variant "frysk"]');
  await space.succeed("export --out games.pdn");
  expect((await space.json("import games.pdn")).imported).toBe(3);
  expect((await space.json("explore 1")).games).toBe(3);
  expect((await space.json("explain 1")).games).toBe(3);
  expect((await space.json("review 1 --depth 1")).reviewed).toBe(3);
  expect(
    (await space.json("tune positions --runs 1 --variant frysk --out positions.txt")).games,
  ).toBe(3);
  expect(space.read("positions.txt")).not.toMatch(/W(K?\d+,){5}/);
});
