import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { define, scriptedHub, strays } from "../support/engines.js";
import { ROOT, workspace } from "../support/workspace.js";

const SOUND_RULES = readFileSync(join(ROOT, "test/support/reference-rules.ts"), "utf8");

const CROWNING = '(colour === "white" ? to <= 5 : to >= 46)';
const SLIDE = "if (!king) break;";
const VICTIM = "if (state.pieces.get(victim).colour === mover.colour) continue;";
const APPROACH = "if (mover.king) while (isEmpty(victim))";
const LISTING = "const captures = compulsory(";
const FURTHER = "sequences(state, from, landing, [...taken, victim]);";

/** Each bug has the rule that it breaks, a piece of the sound rules, and what replaces that piece. */
const BUGS = {
  "a step wraps round the edge": ["illegal move", "c < 0 || c > 9 ? null", "c < 0 ? null"],
  "men step backwards": ["forward step", "if (!king && direction[0]", "if (false && direction[0]"],
  "capturing is optional": [
    "compulsory capture",
    "captures.length > 0 ? captures : own.flatMap((from) => quietMoves(state, from))",
    "[...captures, ...own.flatMap((from) => quietMoves(state, from))]",
  ],
  "men capture only forwards": [
    "backward capture",
    VICTIM,
    `${VICTIM} if (!mover.king && direction[0] === (mover.colour === "white" ? 1 : -1)) continue;`,
  ],
  "men spare kings": [
    "man captures king",
    VICTIM,
    `${VICTIM} if (!mover.king && state.pieces.get(victim).king) continue;`,
  ],
  "a capture ends after one jump": ["multiple capture", FURTHER, "[];"],
  "any capture will do": [
    "longest capture",
    "keepBest(captures, (move) => move.captures.length);",
    "captures;",
  ],
  "only one captured piece is removed": [
    "removing captured pieces",
    "[from, ...captures]",
    "[from, Math.min(...captures)]",
  ],
  "a king slides at most four squares": [
    "king's slide",
    SLIDE,
    "if (!king || Math.abs(Math.ceil(to / 5) - Math.ceil(from / 5)) === 4) break;",
  ],
  "a king captures only forwards": [
    "king's backward capture",
    VICTIM,
    `${VICTIM} if (mover.king && direction[0] === (mover.colour === "white" ? 1 : -1)) continue;`,
  ],
  "a king slides only forwards": [
    "king's backward slide",
    "if (!king && direction[0]",
    "if (direction[0]",
  ],
  "a king captures only its neighbours": [
    "king's capture from a distance",
    APPROACH,
    "if (false) while (isEmpty(victim))",
  ],
  "a king lands directly behind": ["king's landing", "if (!mover.king) break;", "break;"],
  "a king jumps its own men": [
    "blocked king",
    APPROACH,
    "if (mover.king) while (isEmpty(victim) || state.pieces.get(victim)?.colour === mover.colour)",
  ],
  "a king that moves becomes a man": ["king stays a king", `king || ${CROWNING}`, CROWNING],
  "a step does not crown": ["crowning", CROWNING, `(captures.length > 0 && ${CROWNING})`],
  "a capture does not crown": [
    "crowning after a capture",
    CROWNING,
    `(captures.length === 0 && ${CROWNING})`,
  ],
  "a capture stops on the far row": [
    "no crown in passing",
    FURTHER,
    `!mover.king && (mover.colour === "white" ? landing <= 5 : landing >= 46) ? [] : ${FURTHER}`,
  ],
  "the first square stays occupied": ["capture in a ring", "square === from || ", ""],
  "a ring erases the piece": [
    "piece after a ring",
    "pieces.set(to,",
    "if (to !== from) pieces.set(to,",
  ],
  "pieces are removed at once": [
    "Turkish stroke",
    "square === from ||",
    "square === from || taken.includes(square) ||",
  ],
  "a move is matched by its ends": [
    "captures with the same ends",
    ':${captures.toSorted((a, b) => a - b).join(",")}',
    "",
  ],
  "a king counts as two men": [
    "king counts as one piece",
    "(move) => move.captures.length);",
    "(move) => move.captures.length + kings(move));",
  ],
};

const VARIANT_BUGS = {
  killer: ["stop behind a king", 'state.variant === "killer"', "false"],
  "king-priority": ["most kings", "keepBest(longest, kings)", "longest"],
};

async function check([, sound = "", planted = ""] = [], { dxp, ...style } = {}) {
  const space = workspace();
  expect(SOUND_RULES).toContain(sound);
  space.write(
    "rules.mjs",
    SOUND_RULES.replace(sound, () => planted),
  );
  const rules = pathToFileURL(space.path("rules.mjs"));
  const args = [join(ROOT, "test/support/rule-bug-engine.js"), JSON.stringify({ rules, ...style })];
  const protocol = dxp
    ? { protocol: "dxp", listen: true, args: [...args, "{port}"] }
    : { protocol: "hub", args };
  define(space, "mine", { command: process.execPath, ...protocol });
  const { status, stdout } = await space.run("engine check mine --json");
  const { checks } = JSON.parse(stdout);
  const failures = checks
    .filter(({ passed }) => !passed)
    .map(({ check: rule, counterexample }) => ({
      rule,
      isSmall: counterexample?.fen.match(/\d+/g).length <= 8,
    }));
  return { status, checks, failures };
}

const naming = (rule) => ({ status: 1, failures: [{ rule, isSmall: true }] });

test.for(Object.keys(BUGS))("engine check names the rule if %s", async (bug) => {
  expect(await check(BUGS[bug])).toMatchObject(naming(BUGS[bug][0]));
});

test.for(["a capture does not crown", "a king slides at most four squares"])(
  "engine check names the rule through DXP if %s",
  async (bug) => {
    expect(await check(BUGS[bug], { dxp: true })).toMatchObject(naming(BUGS[bug][0]));
  },
);

test.for(Object.keys(VARIANT_BUGS))(
  "engine check finds a bug that only %s has",
  async (variant) => {
    const bug = VARIANT_BUGS[variant];
    expect(await check(bug, { variants: `normal ${variant}` })).toMatchObject(
      naming(`${bug[0]} (${variant})`),
    );
  },
);

test("two bugs are both named: the test engine never counts its king's moves in Frisian", async () => {
  const bug = ["straight capture", "[...DIAGONALS, ...STRAIGHT]", "DIAGONALS"];
  expect((await check(bug, { variants: "normal frisian" })).failures).toEqual([
    { rule: "straight capture (frisian)", isSmall: true },
    { rule: "three moves with one king (frisian)", isSmall: true },
  ]);
});

test.for([
  [
    "crashes when it has a king",
    LISTING,
    `if (own.some((square) => state.pieces.get(square).king)) process.exit(3); ${LISTING}`,
  ],
  ["sends an unreadable capture", "to: landing,", 'to: "",'],
])("no rule is blamed if the engine %s, and the skipped checks are listed", async ([, ...bug]) => {
  const result = await check(["no move", ...bug], { variants: "normal killer" });
  expect(result).toMatchObject(naming("no move"));
  expect(result.checks.at(-2).detail).toContain(
    "not checked because of this failure: the remaining rules of international, killer",
  );
});

test("an engine that ignores the moves after the position is told so", async () => {
  const bug = [
    "moves after the position",
    "const pieces = new Map(state.pieces);",
    "return state; let pieces;",
  ];
  const result = await check(bug);
  expect(result).toMatchObject(naming(bug[0]));
  expect(result.checks.at(-2).detail).toContain("seems to ignore the moves after the position");
});

test("a rule that has passed is not blamed for a failure that looks like its mistake", async () => {
  const bug = [
    "illegal move",
    "captures.length > 0 ? captures :",
    "captures.length > 0 && state.pieces.size < 20 ? captures :",
  ];
  expect((await check(bug, { trusting: true })).failures).toMatchObject([{ rule: bug[0] }]);
});

test("resigning proves nothing, and gets a warning", async () => {
  const { status, checks } = await check([], { dxp: true, resigns: true });
  expect(status).toBe(0);
  expect(checks.at(-2).advice).toContain("turn off resigning");
});

test("a random player with sound rules passes in each variant that it declares", async () => {
  const { status, checks } = await check([], { variants: "normal king-priority killer bt losing" });
  expect([status, checks.flatMap((each) => /^rules of (.*)/.exec(each.check)?.[1] ?? [])]).toEqual([
    0,
    ["international", "king-priority", "killer", "breakthrough", "losing"],
  ]);
  expect(JSON.stringify(checks)).not.toContain("wins at once");
});

test("a short slide that cannot be proved is reported as a warning", async () => {
  const bug = BUGS["a king slides at most four squares"];
  const { status, checks } = await check(bug, { trusting: true, greedy: true });
  expect(status).toBe(0);
  expect(checks.filter(({ advice }) => advice !== null)).toMatchObject([{ check: "king's slide" }]);
});

test("engine check passes our own engine, and says what another must mend", async () => {
  const space = workspace();
  expect(await space.succeed("engine check classic")).toContain("classic passed all");
  scriptedHub(space, { on: { 2: "illegal" }, once: true, stubborn: true });
  const { status, stdout } = await space.run("engine check mine --json");
  const failed = JSON.parse(stdout).checks.filter(({ passed }) => !passed);
  expect([status, failed.map((each) => each.check)]).toEqual([1, ["limit: nodes", "clean exit"]]);
  expect(strays(space)).toEqual([]);
});
