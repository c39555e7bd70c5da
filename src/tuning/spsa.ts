import { existsSync } from "node:fs";
import { resolveEngine, type ResolvedEngine } from "../engines/definitions/resolve.js";
import { saveEngine } from "../engines/definitions/save.js";
import { identityOf, isVersionOf } from "../engines/identity.js";
import type { OptionValues } from "../engines/options.js";
import { withOptions, type Player } from "../engines/player.js";
import { inSeat } from "../game/scheduled-game.js";
import { wholeNumber } from "../input/values.js";
import { deriveSeed } from "../openings/seeds.js";
import type { Report } from "../results/report.js";
import type { RunHooks } from "../run/hooks.js";
import { storedAssets, storedBook, playedRun } from "../run/resume-run.js";
import { choicesOf, pairsFrom, type RunChoices } from "../run/run-options.js";
import { bookFor, type RunPlan } from "../run/start-run.js";
import { unusedChoices } from "../run/unused-choices.js";
import { sprtFrom } from "../stats/sprt-settings.js";
import type { Sprt } from "../stats/sprt.js";
import type { Parameter } from "../stats/spsa.js";
import { isSeatedAfter, seatsOf } from "../store/players.js";
import type { SpsaSettings } from "../store/settings.js";
import type { Store } from "../store/store.js";
import { InputError } from "../system/errors.js";
import { hint, type RunLocation } from "../system/hints.js";
import { unseenOpenings, VERIFY_BOUNDS } from "./verify.js";

export const SPSA_DEFAULTS = { pairs: 10_000, stepPairs: 16 } as const;

export const STEP_PAIRS = wholeNumber(1, 100_000).default(SPSA_DEFAULTS.stepPairs);

function playedWith<Item extends Parameter>(
  player: Player,
  parameters: readonly Item[],
  valueOf: (item: Item) => number,
): Player {
  const values: OptionValues = Object.fromEntries(
    parameters.map((item) => [
      item.name,
      item.integer ? Math.round(valueOf(item)) : Number(valueOf(item).toPrecision(6)),
    ]),
  );
  const changed = withOptions(player, values);
  return { ...changed, identity: identityOf(changed.definition) };
}

/**
 * Plans an SPSA run. Its engine has the parameters' starting values, and is the one that the result
 * must beat.
 */
export async function planSpsa(
  engine: Pick<ResolvedEngine, "player" | "assets">,
  spsa: SpsaSettings,
  choices: RunChoices,
  { onWarning }: RunHooks,
  storedWithTest?: RunPlan["book"],
): Promise<RunPlan> {
  for (const warning of unusedChoices(choices, [engine])) onWarning?.(warning);
  const book = storedWithTest ?? (await bookFor("spsa", choices));
  if (spsa.verify !== null && book.book.size <= (choices.pairs ?? 0)) {
    throw new InputError(
      `${choices.pairs} pairs would leave none of the ${book.book.size} openings for --verify; use a larger book`,
    );
  }
  const start = {
    assets: engine.assets,
    player: playedWith(engine.player, spsa.parameters, (parameter) => parameter.start),
  };
  return { kind: "spsa", field: [start], choices, book, spsa };
}

/** Splits the choices of a tuning from those of its test, which is `null` unless it `verifies`. */
export function spsaChoices(
  { sprt, model, alpha, beta, games, pairs, ...conditions }: RunChoices,
  verifies: boolean,
): { choices: RunChoices & { pairs: number }; verify: Sprt | null } {
  return {
    choices: { ...conditions, pairs: pairsFrom({ pairs, games }) ?? SPSA_DEFAULTS.pairs },
    verify: verifies ? sprtFrom({ sprt: sprt ?? VERIFY_BOUNDS, model, alpha, beta }) : null,
  };
}

/** Writes the engine that a finished run has found. Returns the plan of its test, if one is still due. */
export async function finishSpsa(
  store: Store,
  report: Report,
  { queue, log }: RunLocation,
  signal?: AbortSignal,
): Promise<RunPlan | undefined> {
  const run = playedRun(store, report.run);
  const { spsa } = run.settings;
  if (spsa === undefined || report.parameters === null || run.status !== "finished")
    return undefined;
  const player = inSeat(seatsOf(store, run.id), 0);
  const assets = storedAssets(store, `run ${run.id}`, [player]);
  const { definition } = playedWith(player, report.parameters, ({ value }) => value);

  const about = `${player.name}, tuned by SPSA over ${report.games} games`;
  const written = existsSync(spsa.out);
  const engine = await (written
    ? resolveEngine(spsa.out, { signal })
    : saveEngine({ definition, assets }, spsa.out, about, { signal }));
  const tuned = engine.player;
  if (written && !isVersionOf(tuned, definition)) {
    throw new InputError(
      `${spsa.out} has appeared meanwhile; move it, and ${hint(["resume", run.id], { db: store.file, queue, log })} writes the result`,
    );
  }
  // A stop may have come between writing the engine and starting its test.
  if (spsa.verify === null || (written && isSeatedAfter(store, run.id, tuned.identity)))
    return undefined;

  const whole = {
    name: run.settings.book.name,
    book: storedBook(store, run),
    duplicates: 0,
    cutShort: false,
  };
  const book = unseenOpenings(store, [run.id], whole);
  const seed = deriveSeed(run.settings.seed);
  const choices = {
    ...choicesOf(run.settings),
    sprt: spsa.verify,
    seed,
    db: store.file,
    queue,
    log,
  };
  const start = { player: { ...player, name: startName(player, tuned) }, assets };
  return { kind: "match", field: [engine, start], book, choices };
}

function startName(start: Player, tuned: Player): string {
  return start.name === tuned.name ? `${start.name} before` : start.name;
}
