// The database as anonymous visitors see it. Their pages, downloads and error messages are computed
// from these rows alone, so no message can quote anything private.

import { win32 } from "node:path";
import { withoutDetail } from "../../archive/own-comments.js";
import type { ExternalDefinition } from "../../engines/external/definition.js";
import { isPlainOption, type OptionValue } from "../../engines/options.js";
import type { OwnBookId } from "../../engines/own-book/own-book.js";
import { isBuiltin, type BuiltinDefinition } from "../../engines/player.js";
import type { Reason } from "../../game/ending.js";
import type { BisectFinding } from "../../jobs/conclusion.js";
import type { Tag } from "../../notation/pdn-tags.js";
import type { Note } from "../../notation/pdn-writer.js";
import type { LadderRating } from "../../results/job-results.js";
import type { StoredRound, TrainingStart } from "../../results/training-report.js";
import type { Parameter } from "../../stats/spsa.js";
import type { StoredGame } from "../../store/games.js";
import type { Job, JobStep } from "../../store/jobs.js";
import type { NamedPlayer, SeatedPlayer } from "../../store/players.js";
import type { Judgement, Review } from "../../store/reviews.js";
import type { Run } from "../../store/runs.js";
import {
  isPlayed,
  type FitSettings,
  type ImportSettings,
  type PlaySettings,
  type RunSettings,
  type SpsaSettings,
} from "../../store/settings.js";
import { Store, type RowKind } from "../../store/store.js";
import type { Tally } from "../../store/tallies.js";
import { DECLARED_RULES, omitted, privateError, publicFields } from "./fields.js";

/** The Windows version of `basename` accepts both separators, so it works for runs from any system. */
function fileName(path: string): string {
  return win32.basename(path);
}

/** The text options that are safe to show. Any other could be a path or a password. */
const PUBLIC_TEXT_OPTIONS = new Set(["commit", "evaluation", "tc", "movetime"]);

function isPublicOption(option: readonly [string, OptionValue]): boolean {
  return isPlainOption(option) || PUBLIC_TEXT_OPTIONS.has(option[0]);
}

/**
 * Hides the values of private options in an engine's name. A default name includes the options, as
 * in `scan:threads=2,book=/home/ada/book`.
 */
function engineName(name: string): string {
  const colon = name.indexOf(":");
  if (colon < 0) return name;
  const options = name
    .slice(colon + 1)
    .split(",")
    .map((option) => {
      const [key = "", ...value] = option.split("=");
      const shown = value.length === 0 || isPublicOption([key.trim(), value.join("=").trim()]);
      return shown ? option : `${key}=…`;
    });
  return `${name.slice(0, colon)}:${options.join()}`;
}

/** Adds the player's id if options were hidden, so that different players keep different names. */
function playerName(name: string, { id }: { readonly id: number }): string {
  return engineName(name) === name ? name : `${engineName(name)} #${id}`;
}

const ownBook = publicFields<OwnBookId>({ hash: true, variant: true });

const builtinDefinition = publicFields<BuiltinDefinition>({
  protocol: true,
  kernel: true,
  weights: true,
  options: (options) => Object.fromEntries(Object.entries(options).filter(isPublicOption)),
  limit: true,
  odds: true,
  ownBook: (book) => book && ownBook(book),
});

const engineSource = publicFields<NonNullable<ExternalDefinition["source"]>>({
  engine: true,
  commit: true,
  edits: true,
});

const externalDefinition = publicFields<ExternalDefinition>({
  protocol: true,
  limit: true,
  odds: true,
  ownBook: (book) => book && ownBook(book),
  variants: true,
  source: (source) => source && engineSource(source),
  setupErrors: true,
  ponder: true,
  liveOptions: true,
  restart: true,
  command: () => null,
  args: () => [],
  cwd: () => "",
  files: () => [],
  settings: () => ({}),
  options: () => ({}),
  version: () => null,
  dxp: () => null,
  named: omitted,
  unhashed: omitted,
  onPath: omitted,
  checkout: omitted,
  trainedOption: omitted,
});

const parameter = publicFields<Parameter>({
  name: true,
  start: true,
  min: true,
  max: true,
  cEnd: true,
  rEnd: true,
  integer: true,
  narrowing: true,
  normalized: true,
});

const spsaSettings = publicFields<SpsaSettings>({
  parameters: (parameters) => parameters.map(parameter),
  stepPairs: true,
  out: fileName,
  verify: true,
  wholeLimit: true,
});

const playSettings = publicFields<PlaySettings>({
  ...DECLARED_RULES,
  kind: true,
  limit: true,
  timeMarginMs: true,
  hangMs: true,
  interruptsHangs: true,
  startupMs: true,
  adjudication: true,
  byePoints: true,
  sprt: true,
  identicalAfter: true,
  commitsApart: true,
  oddsSeats: true,
  book: publicFields<PlaySettings["book"]>({ name: fileName, hash: true, size: true, order: true }),
  spsa: (spsa) => spsa && spsaSettings(spsa),
  concurrencyGiven: true,
  version: true,
  stage: omitted,
});

const importSettings = publicFields<ImportSettings>({
  kind: true,
  files: (files) => files.map(fileName),
});

const fitSettings = publicFields<FitSettings>({
  kind: true,
  // The subject is an engine's name or the path of a feature file.
  subject: (subject) => fileName(engineName(subject)),
  runs: true,
  out: fileName,
});

function runSettings(settings: RunSettings): RunSettings {
  if (isPlayed(settings)) return playSettings(settings);
  return settings.kind === "import" ? importSettings(settings) : fitSettings(settings);
}

/** Replaces workers' names with numbers, because a worker's default name is its host name. */
function tallies(all: ReadonlyMap<number, Tally>): Map<number, Tally> {
  const names = [
    ...new Set([...all.values()].flatMap(({ workers = [] }) => workers.map(({ name }) => name))),
  ];
  const worker = publicFields<NonNullable<Tally["workers"]>[number]>({
    name: (name) => `#${names.indexOf(name) + 1}`,
    pentanomial: true,
    forfeitedPairs: true,
  });
  const tally = publicFields<Tally>({
    wins: true,
    draws: true,
    losses: true,
    pairs: true,
    pentanomial: true,
    forfeited: true,
    identicalPairs: true,
    plies: true,
    endings: true,
    effort: true,
    stored: true,
    replays: true,
    replayStreak: true,
    closed: true,
    screen: true,
    spsa: true,
    seats: true,
    workers: (workers) => workers?.map(worker),
  });
  return new Map([...all].map(([pairing, stored]) => [pairing, tally(stored)]));
}

/**
 * If a game ended for one of these reasons, damarena wrote the text that explains the end, so it is
 * safe to show. For any other reason, that text may quote an engine's private output.
 */
const ADJUDICATIONS = new Set<Reason | null>([
  "resignation",
  "level-score",
  "tablebase",
  "claimed-draw",
]);

/** Filters an imported game's tags, since a game exported by damarena may contain private names. */
function importedTags(json: string | null): string | null {
  if (json === null) return null;
  const tags: Tag[] = JSON.parse(json);
  return JSON.stringify(
    tags.map(([name, value]) => [
      name,
      ["White", "Black"].includes(name) ? engineName(value) : value,
    ]),
  );
}

function importedNotes(json: string | null): string | null {
  if (json === null) return null;
  const notes: Note[] = JSON.parse(json);
  return JSON.stringify(notes.map(([ply, text]) => [ply, withoutDetail(text)]));
}

const judgement = publicFields<Judgement>({ score: true, best: true, line: true });

/**
 * The allow-lists for the results of those steps that a job's page shows. Each is found by the
 * step's key, without the round number at the start of that key.
 */
const STEP_RESULTS = new Map<string, (result: never) => unknown>([
  [
    "start",
    publicFields<TrainingStart>({
      engine: engineName,
      identity: true,
      file: (file) => fileName(engineName(file)),
      trainer: true,
    }),
  ],
  [
    "-fit",
    publicFields<Pick<StoredRound, "losses" | "output">>({ losses: true, output: () => null }),
  ],
  [
    "-engine",
    publicFields<Pick<StoredRound, "file" | "identity">>({
      file: (file) => file && fileName(file),
      identity: true,
    }),
  ],
  ["-verdict", (verdict: StoredRound["verdict"]) => verdict],
  [
    "finding",
    publicFields<BisectFinding>({
      status: true,
      suspects: (suspects) => suspects.map(({ commit }) => ({ commit, subject: "" })),
      chance: true,
      commits: true,
      loss: true,
      identical: true,
    }),
  ],
  [
    "rating",
    publicFields<LadderRating>({
      status: true,
      engine: (name) => engineName(name),
      limit: true,
      rating: true,
      margin: true,
      bound: true,
      games: true,
      opponent: true,
      level: true,
      levelRating: true,
      levelMargin: true,
      forfeits: true,
      overran: true,
      matches: true,
    }),
  ],
]);

/** Hides a result that has no allow-list, because it may contain paths or a program's output. */
function stepResult(result: unknown, { key }: JobStep): unknown {
  const rule = STEP_RESULTS.get(key.replace(/^\d+/, ""));
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- a step's key decides the type of its result
  return result === null || rule === undefined ? null : rule(result as never);
}

const PUBLIC_ROWS = {
  run: publicFields<Run>({
    id: true,
    uid: true,
    name: true,
    note: true,
    status: true,
    error: privateError,
    failure: true,
    started: true,
    seconds: true,
    games: true,
    plies: true,
    settings: runSettings,
  }),
  player: publicFields<NamedPlayer & { id: number }>({
    id: true,
    name: playerName,
    identity: true,
  }),
  seat: publicFields<SeatedPlayer>({
    id: true,
    name: playerName,
    identity: true,
    definition: (stored) =>
      isBuiltin(stored) ? builtinDefinition(stored) : externalDefinition(stored),
  }),
  tallies,
  game: publicFields<StoredGame>({
    run: true,
    pairing: true,
    number: true,
    standing: true,
    white: true,
    black: true,
    result: true,
    termination: true,
    reason: true,
    date: true,
    variant: true,
    plies: true,
    openingPlies: true,
    fen: true,
    moves: true,
    searches: true,
    timeFactor: true,
    detail: (detail, { reason }) => (ADJUDICATIONS.has(reason) ? detail : null),
    worker: () => null,
    tags: importedTags,
    notes: importedNotes,
  }),
  review: publicFields<Review>({
    name: engineName,
    identity: true,
    limit: true,
    moves: (moves) => moves.map((move) => move && judgement(move)),
  }),
  job: publicFields<Job>({
    id: true,
    uid: true,
    kind: true,
    name: true,
    request: () => null,
    // Show only these, because the other settings of a job may contain paths and options.
    spec: ({ rounds, ladder }) => ({ rounds, ladder }),
    state: true,
    priority: true,
    owner: true,
    failure: privateError,
    started: true,
    ended: true,
  }),
  step: publicFields<JobStep>({ key: true, run: true, result: stepResult }),
} satisfies Record<RowKind, (row: never) => object>;

/** A store that shares another store's connection, and returns only the public fields of rows. */
export class PublicStore extends Store {
  override readonly file = "the database";

  constructor({ db, realFile }: Store) {
    super(db, realFile);
  }

  override visible<Row extends object>(kind: RowKind, row: Row): Row {
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- each reader names the kind of its rows
    return (PUBLIC_ROWS[kind] as unknown as (row: Row) => Row)(row);
  }
}
