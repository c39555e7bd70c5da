import type { PairingReport, Report } from "../../arena/report.js";
import { LONGEST_REPLAY_STREAK } from "../../arena/tally.js";
import { makeLimit } from "../../engines/limit.js";
import { shortIdentity } from "../../engines/player.js";
import { isReason, REASONS, type Reason } from "../../game/ending.js";
import type { AdjudicationRules } from "../../game/adjudication.js";
import { isPlayed } from "../../store/settings.js";
import { eloRows, longScore, sprtRow } from "./figures.js";
import { meaningOf } from "./meaning.js";
import { counted, duration, fixed, millions, NONE, whole } from "./numbers.js";
import { printable } from "./printable.js";
import { crossTable, isContest, pairingTable, parameterTable } from "./standings.js";
import { blocks, columns, paragraph } from "./table.js";

const MOST_NAMED = 4;

/** Who played, in a few words. */
export function subjectOf({
  settings,
  players,
}: Pick<Report, "settings"> & { players: readonly { name: string }[] }): string {
  const some = (names: readonly string[], noun: string): string =>
    names.length > MOST_NAMED ? counted(names.length, noun) : names.join(", ");
  if (settings.kind === "import") return `import of ${some(settings.files, "file")}`;
  const names = players.map(({ name }) => name);
  if (settings.kind === "texel") return `fit of ${settings.subject}`;
  if (settings.kind === "selfplay") return `self-play of ${names[0]}`;
  if (settings.kind === "spsa") return `SPSA of ${names[0]}`;
  if (settings.kind === "match") return names.join(" vs ");
  if (settings.kind === "gauntlet")
    return `gauntlet of ${names[0]} vs ${some(names.slice(1), "engine")}`;
  return `${settings.kind} of ${some(names, "engine")}`;
}

function adjudicationText({ resign, draw, tablebase }: AdjudicationRules): string[] {
  return [
    ...(tablebase === undefined ? [] : [`tables of ${tablebase} pieces`]),
    ...(resign === null ? [] : [`resign at -${resign.score} for ${counted(resign.moves, "move")}`]),
    ...(draw === null ? [] : [`draw within ${draw.score} for ${counted(draw.moves, "move")}`]),
  ];
}

/** Who plays, and under what conditions. */
export function runHeading(report: Report): string[] {
  const { run, name, settings } = report;
  const title = `Run ${run}${name === null ? "" : ` (${name})`}, ${subjectOf(report)}`;
  if (!isPlayed(settings)) return [title];
  const { variant, limit, book, seed, adjudication } = settings;
  const conditions = [
    ...(variant === "international" ? [] : [variant]),
    makeLimit(limit),
    `book ${book.name}`,
    `seed ${seed}`,
    ...adjudicationText(adjudication),
  ];
  return [title, conditions.join(", ")];
}

function reasonsText(counts: Partial<Record<Reason, number>>): string {
  return Object.entries(counts)
    .toSorted(([, a], [, b]) => b - a)
    .map(
      ([reason, games]) => `${isReason(reason) ? REASONS[reason].words : reason} (${whole(games)})`,
    )
    .join(", ");
}

function matchRows(pairing: PairingReport): string[][] {
  return [
    ["Score", longScore(pairing)],
    ["Pairs", `[${pairing.pentanomial.join(", ")}], from both lost to both won`],
    ...eloRows(pairing),
    ...(pairing.sprt === null ? [] : [sprtRow(pairing.sprt)]),
  ];
}

function engineTable({ players }: Report): string[] {
  const time = (ms: number | null): string => (ms === null ? NONE : duration(ms / 1000));
  const rows = players.map((player) => [
    player.name,
    shortIdentity(player.identity),
    player.limit,
    millions(player.nodesPerSecond),
    fixed(player.meanDepth, 1),
    time(player.meanMoveMs),
    time(player.longestMoveMs),
  ]);
  return columns(
    [["Engine", "Version", "Limit", "Nodes/s", "Depth", "Time/move", "Longest"], ...rows],
    "lllr",
  );
}

function* remarks({
  run,
  status,
  error,
  uncounted,
  pairings,
  players,
  settings,
}: Report): Generator<string> {
  for (const { name, forfeits } of players) {
    if (Object.keys(forfeits).length > 0) yield `${name} lost by ${reasonsText(forfeits)}.`;
  }
  for (const { first, second, forfeitedPairs } of pairings.filter(
    ({ dependsOnForfeits }) => dependsOnForfeits,
  )) {
    yield `Do not trust the result of ${first} vs ${second}: it does not stand without the ${counted(forfeitedPairs, "pair")} with a forfeit.`;
  }
  if (pairings.some(({ forfeitedPairs }) => forfeitedPairs > 0)) {
    yield `"damarena export ${run} --forfeits" shows those games, each with its position and the engine's last words.`;
  }
  if (uncounted.replays > 0) {
    yield `${counted(uncounted.replays, "game")} are not counted, because their pairs replay earlier games.`;
  }
  const dry = pairings.filter(({ outOfNewGames }) => outOfNewGames);
  if (dry.length > 0 && isPlayed(settings)) {
    const who =
      dry.length > MOST_NAMED
        ? counted(dry.length, "pairing")
        : dry.map((p) => `${p.first} vs ${p.second}`).join(", ");
    yield (
      `${who} ran out of new games and stopped: ${LONGEST_REPLAY_STREAK} pairs in a row were replays. ` +
      `The book has ${counted(settings.book.size, "opening")}; use a larger one.`
    );
  }
  if (uncounted.waiting > 0) {
    yield `Also stored: ${counted(uncounted.waiting, "game")}, to be counted once the earlier ones are played.`;
  }
  if (status === "running") yield "The run is still being played.";
  if (status === "failed") yield `The run failed: ${error}.`;
  if (status === "failed" || status === "interrupted") {
    const how = isPlayed(settings) ? `"damarena resume ${run}"` : "give the command again";
    yield `It is unfinished, and what was finished is kept. To carry on: ${how}.`;
  }
}

export function reportText(report: Report): string {
  const { games, seconds, pairings, note, winner, endings } = report;
  const contest = isContest(report);
  const [only] =
    contest && pairings.length === 1 && report.settings.kind !== "knockout" ? pairings : [];
  const played = ["Games", `${whole(games)} in ${duration(seconds)}`];
  const several = contest && only === undefined;
  return blocks(
    [...runHeading(report), ...(note === null ? [] : [note])].map(printable),
    columns([played, ...(only === undefined ? [] : matchRows(only))], "l"),
    only === undefined ? [] : paragraph(meaningOf(only)),
    parameterTable(report),
    several ? pairingTable(report) : [],
    several ? crossTable(report) : [],
    winner === null ? [] : paragraph(`${winner} wins the knockout.`),
    Object.keys(endings).length === 0 ? [] : paragraph(`Games ended by ${reasonsText(endings)}.`),
    pairings.length === 0 ? [] : engineTable(report),
    [...remarks(report)].flatMap(paragraph),
  );
}
