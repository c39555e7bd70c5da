// `engine check`: finds protocol and rule errors that would make an external engine lose games.

import { setTimeout as sleep } from "node:timers/promises";
import type { Choice } from "../engines/engine.js";
import type { ExternalDefinition } from "../engines/external/definition.js";
import type { ExternalEngine, StartOptions } from "../engines/external/external-engine.js";
import { externalKindOf } from "../engines/kinds.js";
import type { Limit } from "../engines/limit.js";
import { Clock } from "../game/clock.js";
import { makeFen, parseFen } from "../notation/fen.js";
import { parseMoveText } from "../notation/move-text.js";
import { TOLERATED_OVERRUN } from "../results/overruns.js";
import { counted } from "../results/wording/numbers.js";
import { Game } from "../rules/game.js";
import { Position } from "../rules/position.js";
import { messageOf } from "../system/errors.js";
import { guardingChildren } from "../system/pool/children.js";
import { answerWithin } from "./analyst.js";

export interface CheckResult {
  readonly check: string;
  readonly passed: boolean;
  readonly detail: string;
  /** What the user should change, if the check failed. */
  readonly advice: string | null;
}

interface Check {
  readonly name: string;
  readonly advice: string;
  /** Throws if the check fails, and may return a remark if it passes. */
  run(engine: ExternalEngine): Promise<string | void>;
}

const UNTIMED_WAIT_MS = 5000;
const TIME_MARGIN_MS = 250;
/** Engines check their limit only at intervals, so a search may use this many times its nodes or time. */
const MAX_OVERRUN = 2.5;
const QUICK: Limit = { timeControl: { baseMs: 3000, incrementMs: 0 } };

const LIMITS: readonly (readonly [string, Limit])[] = [
  ["depth", { depth: 3 }],
  ["nodes", { nodes: 2000 }],
  ["move time", { moveMs: 100 }],
  ["clock", QUICK],
  ["clock with increment", { timeControl: { baseMs: 400, incrementMs: 400 } }],
  ["clock with periods", { timeControl: { moves: 1, baseMs: 500, incrementMs: 0 } }],
];

/** Each test of captures has a name, a FEN, the moves to play first, and the rule that it tests. */
const CAPTURES: readonly (readonly [string, string, string, string])[] = [
  ["backward capture", "W:W22,45:B5,28", "", "men capture backwards too, and must"],
  [
    "longest capture",
    "W:W28,45:B5,11,22,K23",
    "",
    "only the captures that take most pieces are legal",
  ],
  [
    "Turkish stroke",
    "W:WK46:B24,28,33,34",
    "",
    "captured pieces stay on the board until the move is over",
  ],
  [
    "capture in a ring",
    "W:W38:B5,22,23,32,33",
    "",
    "a capture may end on the square where it began",
  ],
  [
    "captures with the same ends",
    "W:WK4:B5,18,24,37,38,41",
    "",
    "a move lists every piece that it takes",
  ],
  [
    "hearing such a capture",
    "W:WK47:B5,14,19,29,31,42",
    "47x38x20x9x36",
    "match a move by its ends and its captured squares",
  ],
  [
    "no crown in passing",
    "W:W12:B8,9,30,16",
    "12x14 30-35",
    "a man that only passes over the last row stays a man",
  ],
];

/** Asks for one move, and throws unless it is legal and in time. */
async function askMove(engine: ExternalEngine, game: Game, limit: Limit): Promise<Choice> {
  const clock = new Clock(limit);
  const { allowedMs } = clock;
  const waitMs =
    allowedMs < Infinity
      ? Math.min(allowedMs + TIME_MARGIN_MS, MAX_OVERRUN * allowedMs)
      : UNTIMED_WAIT_MS;
  const choice = await answerWithin(engine.think(game, clock.moveLimit), waitMs);
  if (choice === undefined) throw new Error(`no move within ${waitMs / 1000} s`);
  const { move } = choice;
  if (game.position.find(move) === undefined)
    throw new Error(`${move.from} to ${move.to} is illegal in ${makeFen(game.position)}`);
  return choice;
}

/**
 * Asks for a move after `moves`. DXP cannot tell an engine about its own earlier moves, so the
 * engine's game starts just before the last move, which is the opponent's.
 */
async function playFrom(
  engine: ExternalEngine,
  start: Position,
  moves: string,
  limit: Limit,
): Promise<Choice> {
  const texts = moves.split(" ").filter(Boolean);
  const game = new Game(start);
  const play = (text: string): void => game.play(parseMoveText(game.position, text));
  texts.slice(0, -1).forEach(play);
  const colour = texts.length % 2 === 0 ? "white" : "black";
  await engine.newGame?.({ game, colour, limit, seed: 0 });
  texts.slice(-1).forEach(play);
  const choice = await askMove(engine, game, limit);
  await engine.endGame?.(null);
  return choice;
}

function limitCheck(name: string, limit: Limit): Check {
  return {
    name: `limit: ${name}`,
    advice: "end the search at this limit, or do not use it with this engine",
    run: async (engine) => {
      const { depth = 0, nodes = 0, score } = await playFrom(engine, Position.start(), "", limit);
      if (depth > (limit.depth ?? Infinity))
        throw new Error(`it searched to depth ${depth}, not ${limit.depth}`);
      if (nodes > MAX_OVERRUN * (limit.nodes ?? Infinity))
        throw new Error(`it searched ${nodes} nodes, not ${limit.nodes}`);
      const remarks = [
        limit.nodes !== undefined &&
          nodes === 0 &&
          "it reports no nodes, so a match cannot check this limit",
        limit.depth !== undefined &&
          depth === 0 &&
          "it reports no depth, so a match cannot check this limit",
        nodes > TOLERATED_OVERRUN * (limit.nodes ?? Infinity) &&
          `it searched ${nodes} nodes, not ${limit.nodes}, which is unfair to an engine that keeps to the limit`,
        score === undefined && "it gives no score, so its games cannot be adjudicated by score",
      ];
      return remarks.filter(Boolean).join("; ");
    },
  };
}

const PING_AND_STOP: readonly Check[] = [
  {
    name: "ping",
    advice: 'answer "ping" with "pong", or clearing the hash table is charged to the first move',
    run: async (engine) => {
      if (engine.answersPing === false) throw new Error('no "pong"');
    },
  },
  {
    name: "stop",
    advice: 'read input during a search, and answer "stop" with "done"',
    run: async (engine) => {
      const stopping = sleep(100).then(() => engine.stop?.());
      await Promise.all([playFrom(engine, Position.start(), "", {}), stopping]);
    },
  },
];

function checksFor(definition: ExternalDefinition): Check[] {
  const kind = externalKindOf(definition);
  const clock = kind.shortClock?.(definition);
  const limit = clock ?? QUICK;
  return [
    ...(clock === undefined
      ? LIMITS.map(([name, each]) => limitCheck(name, each))
      : [limitCheck("clock", clock)]),
    ...(kind.hasPingAndStop === true ? PING_AND_STOP : []),
    ...CAPTURES.map(([name, fen, moves, advice]): Check => ({
      name,
      advice,
      run: async (engine) => {
        await playFrom(engine, parseFen(fen), moves, limit);
      },
    })),
    {
      name: "clean exit",
      advice: "exit when asked to, and when standard input closes",
      run: async (engine) => {
        if (!(await engine.quit())) throw new Error("it had to be killed");
      },
    },
  ];
}

const STARTUP_CHECKS: readonly Check[] = [
  {
    name: "greeting and options",
    advice: "check the command, its arguments, its folder and its options",
    run: async (engine) => {
      await engine.handshake();
      return [engine.id, engine.declared && counted(engine.declared.length, "option")]
        .filter(Boolean)
        .join(", ");
    },
  },
  {
    name: "ready",
    advice: "check its data files and its port, or allow longer with --startup-timeout",
    run: (engine) => engine.prepare(),
  },
];

async function attempt(
  { name, advice, ...check }: Check,
  engine: ExternalEngine,
): Promise<CheckResult> {
  try {
    return { check: name, passed: true, detail: (await check.run(engine)) ?? "", advice: null };
  } catch (error) {
    const detail = [messageOf(error), await engine.evidence?.()].filter(Boolean).join("; ");
    return { check: name, passed: false, detail, advice };
  }
}

/** The engine is restarted after a failed check, so that one fault does not fail all the later checks. */
export function checkEngine(
  definition: ExternalDefinition,
  startOptions: StartOptions,
  onResult: (result: CheckResult) => void,
): Promise<void> {
  return guardingChildren(async () => {
    const checks = checksFor(definition);
    for (let first = true; checks.length > 0; first = false) {
      const engine = await externalKindOf(definition).adapter(definition, startOptions);
      try {
        for (const step of STARTUP_CHECKS) {
          const result = await attempt(step, engine);
          if (first || !result.passed) onResult(result);
          if (!result.passed) return;
        }
        for (let check, passed = true; passed && (check = checks.shift()) !== undefined;) {
          const result = await attempt(check, engine);
          onResult(result);
          passed = result.passed;
        }
      } finally {
        await engine.quit();
      }
    }
  });
}
