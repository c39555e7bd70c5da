import { makeLimit } from "../../engines/limit.js";
import { commitIn, hasEdits, shortIdentity, type Player } from "../../engines/player.js";
import { withReadableTail } from "../../engines/stderr-tail.js";
import { formatOf, isContested } from "../../formats/registry.js";
import type { AdjudicationRules } from "../../game/adjudication.js";
import { isReason, REASONS, type Reason } from "../../game/ending.js";
import { listed } from "../../input/phrases.js";
import type { GameFilter } from "../../store/finding/filter.js";
import { isPlayed } from "../../store/settings.js";
import { hint, passwordReminder, type RunLocation } from "../../system/hints.js";
import type { Report } from "../report.js";
import { MAX_REPLAY_STREAK } from "../tally.js";
import { contestRemarks } from "./contest.js";
import { counted, whole } from "./numbers.js";
import { screenRemarks } from "./screen.js";
import { spsaForecast } from "./spsa.js";
import type { TonedText } from "./tone.js";

const MAX_NAMED = 4;

/** Lists the names, or only counts them if there are many. */
function some(names: readonly string[], noun: string): string {
  return names.length > MAX_NAMED ? counted(names.length, noun) : names.join(", ");
}

export function subjectOf({
  settings,
  players,
}: Pick<Report, "settings"> & { players: readonly Pick<Player, "name" | "definition">[] }): string {
  if (settings.kind === "import") return `import of ${some(settings.files, "file")}`;
  const names = players.map(({ name, definition }) => {
    const commit = commitIn(definition);
    if (commit === undefined) return name;
    const short = shortIdentity(commit);
    return `${name} (${hasEdits(definition) ? `work tree: ${short} with edits` : short})`;
  });
  if (settings.kind === "texel") return `fit of ${settings.subject}`;
  return formatOf(settings).title(names, (engines) => some(engines, "engine"));
}

function adjudicationText({ resign, draw, tablebase }: AdjudicationRules): string[] {
  return [
    ...(tablebase === undefined ? [] : [`tables of ${counted(tablebase, "piece")}`]),
    ...(resign === null ? [] : [`resign at -${resign.score} for ${counted(resign.moves, "move")}`]),
    ...(draw === null ? [] : [`draw within ${draw.score} for ${counted(draw.moves, "move")}`]),
  ];
}

export function runHeading(report: Report): string[] {
  const { run, name, settings, players } = report;
  const title = `Run ${run}${name === null ? "" : ` (${name})`}, ${subjectOf(report)}`;
  if (!isPlayed(settings)) return [title];
  const { variant, book, seed, adjudication, rounds, single, pairs } = settings;
  const meeting = single === true ? "single games" : counted(pairs, "pair");
  const fullLimit = makeLimit(settings.spsa?.wholeLimit ?? settings.limit);
  const conditions = [
    ...(variant === "international" ? [] : [variant]),
    ...(rounds === undefined ? [] : [`${counted(rounds, "round")} of ${meeting}`]),
    listed([...new Set(players.map(({ limit }) => limit))]),
    ...(fullLimit === makeLimit(settings.limit) ? [] : [`quick games for ${fullLimit}`]),
    `book ${book.name}`,
    `seed ${seed}`,
    ...adjudicationText(adjudication),
  ];
  return [title, conditions.join(", ")];
}

export function reasonsText(counts: Partial<Record<Reason, number>>): string {
  return Object.entries(counts)
    .toSorted(([, a], [, b]) => b - a)
    .map(
      ([reason, games]) => `${isReason(reason) ? REASONS[reason].words : reason} (${whole(games)})`,
    )
    .join(", ");
}

export interface Remark extends TonedText {
  /** The games that the remark is about, which the web page links to. */
  readonly games?: GameFilter;
  /** On the web page, a link with this text replaces the suggested command. */
  readonly linkText?: string;
  /** The remark only suggests a command, so the web page leaves it out. */
  readonly terminalOnly?: boolean;
  /** The remark is about this moment, so a page hides it when it has lost its server. */
  readonly live?: boolean;
}

/** Explains the Elo of a decided SPRT, or says how to continue one that ran out of pairs. */
function* testRemarks(report: Report, location: RunLocation | null): Generator<Remark> {
  const { run, status, outcome, pairings, settings } = report;
  if (pairings.some(({ sprt, reliable }) => reliable && sprt && sprt.verdict !== "inconclusive")) {
    yield {
      tone: "plain",
      text: "A test tends to stop after a streak. The Elo is corrected for that, so it can differ from what the score suggests.",
    };
  }
  const canContinue = outcome === "inconclusive" && !pairings.some((p) => p.outOfNewGames);
  if (status === "finished" && canContinue && location !== null && isPlayed(settings)) {
    const command = hint(["resume", run], { pairs: 2 * settings.pairs, db: location.db });
    const text = `The test has used all its pairs. To play more: ${command}.`;
    yield { tone: "plain", text, terminalOnly: true };
  }
}

/**
 * Yields the remarks on a run. Without a `location`, as in an exported page, they suggest no
 * commands.
 */
export function* remarks(report: Report, location: RunLocation | null): Generator<Remark> {
  const { run, status, error, uncounted, pairings, players, workers, settings } = report;
  const forecast = spsaForecast(report);
  if (forecast !== undefined) yield forecast;
  const forfeiters = players.filter(({ forfeits }) => Object.keys(forfeits).length > 0);
  for (const { name, forfeits } of forfeiters) {
    yield {
      tone: "caution",
      text: `${name} lost by ${reasonsText(forfeits)}.`,
      games: { engine: name, outcome: "lost", forfeits: true },
    };
  }
  for (const { first, second, forfeitedPairs } of pairings.filter((p) => p.dependsOnForfeits)) {
    yield {
      tone: "bad",
      text: `Do not trust the result of ${first} vs ${second}: it does not stand without the ${counted(forfeitedPairs, "pair")} with a forfeit.`,
    };
  }
  yield* contestRemarks(report);
  yield* screenRemarks(report);
  yield* testRemarks(report, location);
  if (location !== null && (forfeiters.length > 0 || report.failure === "forfeits")) {
    yield {
      tone: "plain",
      text: `${hint(["export", run], { forfeits: true, db: location.db })} shows those games, each with its position and the engine's last output.`,
      games: { forfeits: true },
      linkText: "See every forfeit, each with its position and the engine's last output",
    };
    yield {
      tone: "plain",
      text: `${hint(["rerun", run], { out: "debug", db: location.db })} plays the first of them again, and saves each engine's input for a debugger.`,
      terminalOnly: true,
    };
  }
  for (const { name } of workers.filter(({ disagrees }) => disagrees)) {
    yield {
      tone: "caution",
      text: `The results of the worker ${name} disagree with the rest by more than chance explains; check its load and its build.`,
    };
  }
  if (uncounted.replays > 0) {
    yield {
      tone: "plain",
      text:
        uncounted.replays === 1
          ? "1 game is not counted, because it replays an earlier game."
          : `${counted(uncounted.replays, "game")} are not counted, because their pairs replay earlier games.`,
    };
  }
  const dry = pairings.filter(({ outOfNewGames }) => outOfNewGames);
  if (dry.length > 0 && isPlayed(settings)) {
    const names = dry.map(({ first, second }) => `${first} vs ${second}`);
    yield {
      tone: "caution",
      text:
        `${some(names, "pairing")} ran out of new games and stopped: ${MAX_REPLAY_STREAK} pairs in a row were replays. ` +
        `The book has ${counted(settings.book.size, "opening")}; use a larger one.`,
    };
  }
  if (uncounted.waiting > 0) {
    yield {
      tone: "plain",
      text: `Also stored: ${counted(uncounted.waiting, "game")}, to be counted once the earlier ones are played.`,
    };
  }
  // An exported report has no `location`. It omits this remark, which would soon be out of date.
  if (status === "running" && location !== null)
    yield { tone: "plain", text: "The run is still being played.", live: true };
  if (status === "failed")
    yield {
      tone: "bad",
      text: `The run was stopped by an error: ${withReadableTail(error ?? "")}.`,
    };
  if (status === "failed" || status === "interrupted") {
    const { db, log, queue = workers.length > 0 ? "URL" : undefined } = location ?? {};
    const how = isPlayed(settings)
      ? hint(["resume", run], { db, queue, log }) + passwordReminder(queue)
      : "give the command again";
    yield {
      tone: "caution",
      text: `It is unfinished, and what was finished is kept.${location === null ? "" : ` To resume: ${how}.`}`,
    };
  }
}

export function isContest({ settings }: Report): boolean {
  return isContested(settings);
}
