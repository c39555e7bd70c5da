// `engine check`: finds protocol and rule errors that would make an external engine lose games.

import { setTimeout as sleep } from "node:timers/promises";
import type { Choice } from "../../engines/engine.js";
import type { ExternalDefinition } from "../../engines/external/definition.js";
import type { ExternalEngine, StartOptions } from "../../engines/external/external-engine.js";
import { variantCalled } from "../../engines/external/hub/conversions.js";
import { externalKindOf } from "../../engines/kinds.js";
import type { Limit } from "../../engines/limit.js";
import type { OptionDeclaration } from "../../engines/options.js";
import { makeFen } from "../../notation/fen.js";
import { TOLERATED_OVERRUN } from "../../results/overruns.js";
import { counted } from "../../results/wording/numbers.js";
import { Game } from "../../rules/game.js";
import { Position } from "../../rules/position.js";
import { rulesOf, type Variant } from "../../rules/variant.js";
import { guardingChildren } from "../../system/pool/children.js";
import {
  askMove,
  CheckedEngine,
  failed,
  MAX_OVERRUN,
  passed,
  type CheckResult,
} from "./checked-engine.js";
import { RuleCheck } from "./rule-check.js";

interface Check {
  readonly name: string;
  readonly advice: string;
  /** Throws if the check fails, and may return a remark if it passes. */
  run(engine: ExternalEngine, variant: Variant): Promise<string | void>;
}

const QUICK: Limit = { timeControl: { baseMs: 3000, incrementMs: 0 } };

const LIMITS: readonly (readonly [string, Limit])[] = [
  ["depth", { depth: 3 }],
  ["nodes", { nodes: 2000 }],
  ["move time", { moveMs: 100 }],
  ["clock", QUICK],
  ["clock with increment", { timeControl: { baseMs: 400, incrementMs: 400 } }],
  ["clock with periods", { timeControl: { moves: 1, baseMs: 500, incrementMs: 0 } }],
];

async function playFirstMove(
  engine: ExternalEngine,
  variant: Variant,
  limit: Limit,
): Promise<Choice> {
  const game = new Game(Position.start(variant));
  await engine.newGame?.({ game, colour: "white", limit, seed: 0 });
  const choice = await askMove(engine, game, limit);
  const { move } = choice;
  if (game.position.find(move) === undefined)
    throw new Error(`${move.from} to ${move.to} is illegal in ${makeFen(game.position)}`);
  await engine.endGame?.(null);
  return choice;
}

function limitCheck(name: string, limit: Limit): Check {
  return {
    name: `limit: ${name}`,
    advice: "end the search at this limit, or do not use it with this engine",
    run: async (engine, variant) => {
      const { depth = 0, nodes = 0, score } = await playFirstMove(engine, variant, limit);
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
    run: async (engine, variant) => {
      const stopping = sleep(100).then(() => engine.stop?.());
      await Promise.all([playFirstMove(engine, variant, {}), stopping]);
    },
  },
];

const CLEAN_EXIT: Check = {
  name: "clean exit",
  advice: "exit when asked to, and when standard input closes",
  run: async (engine) => {
    if (!(await engine.quit())) throw new Error("it had to be killed");
  },
};

const STARTUP_ADVICE = "check its data files and its port, or allow longer with --startup-timeout";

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
    advice: STARTUP_ADVICE,
    run: (engine) => engine.prepare(),
  },
];

/**
 * Lists the variants that the engine's definition or its option `variant` names. Of those with the
 * same rules, only the first is listed.
 */
function variantsOf(
  { variants, options }: ExternalDefinition,
  declared: readonly OptionDeclaration[] = [],
): [Variant, ...Variant[]] {
  const chosen = variantCalled(options["variant"]);
  if (chosen !== undefined) return [chosen];
  const option = declared.find(({ name }) => name === "variant");
  const offered = option?.type === "choice" ? option.choices : [];
  const all = variants ?? offered.flatMap((name) => variantCalled(name) ?? []);
  const [first = "international", ...others] = all.filter(
    (variant, index) => all.findIndex((other) => rulesOf(other) === rulesOf(variant)) === index,
  );
  return [first, ...others];
}

export function checkEngine(
  definition: ExternalDefinition,
  startOptions: Omit<StartOptions, "variant">,
  onResult: (result: CheckResult) => void,
): Promise<void> {
  const kind = externalKindOf(definition);
  const [firstVariant] = variantsOf(definition);
  const subject = new CheckedEngine(definition, { ...startOptions, variant: firstVariant });

  async function attempt(check: Check, engine: ExternalEngine): Promise<boolean> {
    const result = await check.run(engine, firstVariant).then(
      (remark) => passed(check.name, remark ?? ""),
      async (error: unknown) => failed(check.name, await subject.abandon(error), check.advice),
    );
    onResult(result);
    return result.passed;
  }

  async function failedToStart(check: string, error: unknown): Promise<void> {
    onResult(failed(check, await subject.abandon(error), STARTUP_ADVICE));
  }

  async function checkStarted(variants: readonly Variant[]): Promise<void> {
    const clock = kind.shortClock?.(definition);
    const obeyed: Limit[] = [];
    for (const [name, limit] of clock === undefined ? LIMITS : [["clock", clock] as const])
      if (await attempt(limitCheck(name, limit), await subject.running())) obeyed.push(limit);
    for (const check of kind.hasPingAndStop === true ? PING_AND_STOP : [])
      await attempt(check, await subject.running());

    // A protocol that has only clocks plays whole games, and so sends only the opponent's moves.
    const rules = new RuleCheck(subject, obeyed[0] ?? clock ?? QUICK, clock === undefined);
    for (const [index, variant] of variants.entries()) {
      try {
        for await (const result of rules.results(variant, variants.slice(index + 1)))
          onResult(result);
      } catch (error) {
        await failedToStart(`ready for ${variant}`, error);
      }
    }
    await attempt(CLEAN_EXIT, await subject.running(subject.isRunning ? undefined : firstVariant));
  }

  return guardingChildren(async () => {
    try {
      const engine = await subject.create();
      for (const check of STARTUP_CHECKS) if (!(await attempt(check, engine))) return;
      await checkStarted(variantsOf(definition, engine.declared)).catch((error: unknown) =>
        failedToStart("ready", error),
      );
    } finally {
      await subject.quit();
    }
  });
}
