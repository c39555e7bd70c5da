// An explanation as text and tables, for both the terminal and the web page. A table's first row is
// its heading.

import { pliesToEnd } from "../../engines/engine.js";
import { PHASES } from "../../game/phase.js";
import { scorePercent, shortScore } from "../../results/wording/figures.js";
import {
  counted,
  duration,
  fixed,
  NONE,
  percent,
  signed,
  whole,
} from "../../results/wording/numbers.js";
import { scoreText } from "../../results/wording/score.js";
import { gamesIn } from "../../results/tally.js";
import { COLOUR_NAMES, COLOURS } from "../../rules/colour.js";
import type { GameFilter } from "../../store/finding/filter.js";
import type { Score } from "../../store/tallies.js";
import type {
  EngineExplanation,
  Explanation,
  Finding,
  GameMoment,
  OpeningResults,
  PairingExplanation,
  Saving,
  ScoreBand,
  Stage,
} from "./explanation.js";
import { nameOf } from "./opening-tree.js";
import { STAGES } from "./pair-facts.js";

const MAX_FINDINGS = 5;
const FEW_GAMES = 100;
const MAX_OPENINGS = 10;
export const MAX_MOMENTS = 5;

const STAGE_WORDS: Record<Stage, string> = {
  book: "lost from the start",
  opening: "opening",
  middlegame: "middlegame",
  ending: "ending",
  forfeit: "forfeited",
  unknown: "no turn found",
};

const STAGE_HEADINGS: Record<Stage, string> = {
  book: "Book",
  opening: "Opening",
  middlegame: "Middlegame",
  ending: "Ending",
  forfeit: "Forfeits",
  unknown: "Unknown",
};

export interface ExplainedTable {
  readonly title: string;
  readonly rows: readonly (readonly string[])[];
  /**
   * The alignment of each column: `l` (left) or `r` (right). The last letter also applies to all
   * further columns.
   */
  readonly align: string;
  /** For each row after the heading, the game and the ply that the row describes. */
  readonly moments?: readonly Pick<GameMoment, "number" | "ply">[];
  /** For each row after the heading, the filter that selects its games, or `null` if none can. */
  readonly games?: readonly (GameFilter | null)[];
}

/** Returns at most `shown` findings, the most significant first, and a remark on how much can be concluded. */
export function headline(
  explanation: Explanation,
  shown = MAX_FINDINGS,
): { findings: Finding[]; remark: string } {
  const { findings, comparisons, games, omittedPairings } = explanation;
  const allowed = `allowing for the ${counted(comparisons, "comparison")} made`;
  const more = findings.length - shown;
  let remark = `${findings.length === 1 ? "This stands" : "These stand"} out from chance, ${allowed}.`;
  if (more > 0)
    remark += ` So ${more === 1 ? "does" : "do"} ${whole(more)} more, which --json lists.`;
  if (findings.length === 0)
    remark = `Nothing stands out from chance, ${allowed}: these games show no weakness in one phase or opening, nor with time.`;
  if (findings.length === 0 && games < FEW_GAMES)
    remark = `Nothing stands out from chance, but ${counted(games, "game")} can show only a very large weakness.`;
  if (comparisons === 0)
    remark = "There are no findings, since no two different players are compared.";
  if (games === 0) remark = "There are no finished games to explain.";
  if (omittedPairings > 0)
    remark += ` The ${counted(omittedPairings, "pairing")} with the fewest games ${omittedPairings === 1 ? "is" : "are"} left out.`;
  return { findings: findings.slice(0, shown), remark };
}

export function pairingTitle(pairing: PairingExplanation): string {
  return `${pairing.first} vs ${pairing.second}: ${shortScore(pairing)} (${scorePercent(pairing)})`;
}

/** One line for each pairing, with the first engine's wins and losses by the stage that decided them. */
export function overview(pairings: readonly PairingExplanation[]): string[][] {
  const occurs = (stage: Stage): boolean =>
    pairings.some(({ byPhase }) => byPhase[stage].wins + byPhase[stage].losses > 0);
  const phases = STAGES.filter((stage) => PHASES.some((phase) => phase === stage) || occurs(stage));
  const rows = pairings.map((pairing) => [
    `${pairing.first} vs ${pairing.second}`,
    shortScore(pairing),
    ...phases.map(
      (phase) => `+${whole(pairing.byPhase[phase].wins)} -${whole(pairing.byPhase[phase].losses)}`,
    ),
  ]);
  return [["Pairing", "Games", ...phases.map((stage) => STAGE_HEADINGS[stage])], ...rows];
}

/** A table with names in the first column, and figures in the others. */
function figureTable(title: string, heading: string[], rows: string[][]): ExplainedTable {
  return { title, rows: [heading, ...rows], align: "lr" };
}

function scoreTable(title: string, heading: string, scores: [string, Score][]): ExplainedTable {
  const rows = scores.map(([name, score]) => [
    name,
    ...[score.wins, score.draws, score.losses].map(whole),
    scorePercent(score),
  ]);
  return figureTable(title, [heading, "Won", "Drawn", "Lost", "Score"], rows);
}

/** A table with a column for each engine. A row is left out if neither engine has anything to show. */
function comparison(
  title: string,
  heading: string,
  { first, second, engines }: PairingExplanation,
  figuresOf: (engine: EngineExplanation) => [name: string, figure: string][],
): ExplainedTable {
  const others = figuresOf(engines.second);
  const rows = figuresOf(engines.first)
    .map((row, index) => [...row, others[index]?.[1] ?? NONE])
    .filter(([, ...cells]) => cells.some((cell) => cell !== "0" && cell !== NONE));
  return figureTable(title, [heading, first, second], rows);
}

function colourTable({ first, second, byColour }: PairingExplanation): ExplainedTable {
  const played = COLOURS.filter((colour) => gamesIn(byColour[colour]) > 0);
  const scores = played.map((colour): [string, Score] => [COLOUR_NAMES[colour], byColour[colour]]);
  return {
    ...scoreTable(`${first} by colour`, "Colour", scores),
    games: played.map((colour) =>
      first === second ? null : { engine: first, opponent: second, colour },
    ),
  };
}

/** Converts an opening's name, which is an optional FEN and then moves, to the value of the filter `opening`. */
export function openingFilter(name: string): string | undefined {
  return name === nameOf("") ? undefined : name.replace(/^[WB]:\S+/, '[FEN "$&"]');
}

function openingTable({ first, second, openings }: PairingExplanation): ExplainedTable {
  const half = MAX_OPENINGS / 2;
  const cut = openings.length > MAX_OPENINGS;
  const shown = cut ? [...openings.slice(0, half), ...openings.slice(-half)] : openings;
  const which = cut
    ? `: the ${half} worst and ${half} best of ${whole(openings.length)}, which may be chance`
    : "";
  const gamesOf = (row: OpeningResults): GameFilter | null => {
    const opening = openingFilter(row.opening);
    return first !== second && opening !== undefined
      ? { engine: first, opponent: second, opening }
      : null;
  };
  const scores = shown.map((row): [string, Score] => [row.opening, row]);
  const table = scoreTable(`${first} by opening${which}`, "Opening", scores);
  return { ...table, games: shown.map(gamesOf) };
}

function phaseTable({ first, byPhase }: PairingExplanation): ExplainedTable {
  const rows = STAGES.flatMap((stage) => {
    const { wins, losses } = byPhase[stage];
    return wins + losses === 0
      ? []
      : [[STAGE_WORDS[stage], whole(wins), whole(losses), percent(wins, wins + losses)]];
  });
  const heading = ["Phase", "Won", "Lost", "Share won"];
  return figureTable(`${first} by where the game turned`, heading, rows);
}

function failingsOf(engine: EngineExplanation): [string, string][] {
  const { fellBehind, meanWarningPlies: plies } = engine;
  const noticed =
    plies === null
      ? NONE
      : `${fixed(Math.abs(plies), 1)} plies ${plies < 0 ? "before" : "after"} the winner`;
  return [
    ...PHASES.map((phase): [string, string] => [
      `Fell behind in the ${phase}`,
      whole(fellBehind[phase]),
    ]),
    ["Games that it scored as won", whole(engine.winning)],
    ["Of those, not won", whole(engine.unconverted)],
    ["Noticed that it was losing", noticed],
    ["Losses while short of time", whole(engine.lostShortOfTime)],
    ["Losses on time", whole(engine.lostOnTime)],
  ];
}

/** Returns the move number, as on a score sheet, of ply `later` in this moment's game. */
function moveNumber({ ply, fen }: GameMoment, later = ply): number {
  const white = fen.startsWith("W") === ((later - ply) % 2 === 0);
  return white ? Math.floor(later / 2) + 1 : Math.ceil(later / 2);
}

function placeCells(moment: GameMoment): string[] {
  const { number, fen, move } = moment;
  return [String(number), `${moveNumber(moment)}${fen.startsWith("W") ? "." : "..."} ${move}`];
}

function fallText(score: number): string {
  return pliesToEnd(score) === undefined ? scoreText(score) : score < 0 ? "lost" : "won";
}

function turningTable({ turningPoints }: PairingExplanation): ExplainedTable {
  const moments = turningPoints.slice(0, MAX_MOMENTS);
  const rows = moments.map((point) => [
    ...placeCells(point),
    point.loser,
    `${fallText(point.before)} to ${fallText(point.after)}${point.judgedBy === "material" ? " in material" : ""}`,
    String(moveNumber(point, point.fellAtPly)),
  ]);
  const heading = ["Game", "Winner's move", "Loser", "Its score fell", "At move"];
  return {
    title: "The steepest turning points",
    rows: [heading, ...rows],
    align: "rlllr",
    moments,
  };
}

function unconvertedTable({ unconverted }: PairingExplanation): ExplainedTable {
  const moments = unconverted.slice(0, MAX_MOMENTS);
  const rows = moments.map((miss) => [
    ...placeCells(miss),
    miss.engine,
    scoreText(miss.score),
    miss.outcome,
  ]);
  const heading = ["Game", "Move", "Engine", "Score", "Result"];
  return {
    title: "The largest leads that did not win",
    rows: [heading, ...rows],
    align: "rllrl",
    moments,
  };
}

function effortOf({ byMove }: EngineExplanation): [string, string][] {
  return byMove.map(({ fromMove, toMove, meanDepth, meanMoveMs }) => {
    const time = meanMoveMs === null ? NONE : duration(meanMoveMs / 1000);
    const range = toMove === null ? `${fromMove} on` : `${fromMove}-${toMove}`;
    return [range, meanDepth === null ? time : `${fixed(meanDepth, 1)} in ${time}`];
  });
}

function bandText({ from, to }: ScoreBand): string {
  const [low, high] = [from, to].map((score) => signed((score ?? 0) / 100, 2));
  if (from === null) return `${high} or less`;
  return to === null ? `${low} or more` : `${low} to ${high}`;
}

function resultsByScore({ byScore }: EngineExplanation): [string, string][] {
  return byScore.map((band) => [
    bandText(band),
    band.result === null ? NONE : `${percent(band.result, 1)} of ${whole(band.moves)}`,
  ]);
}

function gaveScores({ byScore }: EngineExplanation): boolean {
  return byScore.some(({ moves }) => moves > 0);
}

function savingsTable(
  { adjudication, engines }: PairingExplanation,
  rules: Explanation["rules"],
): ExplainedTable {
  const row = (name: string, { games, plies, seconds, changedResults }: Saving): string[] => [
    name,
    whole(games),
    percent(plies, adjudication.plies),
    percent(seconds, adjudication.seconds),
    whole(changedResults),
  ];
  const tried = (["resign", "draw"] as const).flatMap((name) => {
    const values = Object.entries(rules[name] ?? {}).map((setting) => setting.join("="));
    return values.length === 0 ? [] : [row(`--${name} ${values.join()}`, adjudication[name])];
  });
  if (tried.length === 2) tried.push(row("both", adjudication.both));
  return figureTable(
    "What adjudication would have saved, and the results changed",
    ["Rule", "Games", "Plies", "Time", "Changed"],
    Object.values(engines).some(gaveScores) ? tried : [],
  );
}

export function pairingTables(
  pairing: PairingExplanation,
  rules: Explanation["rules"],
  effort: "listed" | "plotted",
): ExplainedTable[] {
  const byScore = "The mean result after each range of scores, and the number of moves";
  return [
    colourTable(pairing),
    phaseTable(pairing),
    openingTable(pairing),
    comparison("Where each engine went wrong", "", pairing, failingsOf),
    turningTable(pairing),
    unconvertedTable(pairing),
    ...(effort === "listed"
      ? [comparison("Depth and time for a move", "Moves", pairing, effortOf)]
      : []),
    comparison(byScore, "Own score", pairing, resultsByScore),
    savingsTable(pairing, rules),
  ].filter(({ rows }) => rows.length > 1);
}

/** Says which players gave no scores, because the explanation is then less reliable. */
export function scoreRemark({ first, second, engines }: PairingExplanation): string {
  const scorers = Object.values(engines).filter(gaveScores).length;
  if (scorers === 0) return "These games have no scores, so only material shows where they turned.";
  if (scorers === 2) return "";
  const [quiet, scoring] = gaveScores(engines.first) ? [second, first] : [first, second];
  return `${quiet} gave no scores, so those of ${scoring} show where the games turned.`;
}
