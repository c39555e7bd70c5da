import { commitsBetween } from "../engines/builds/commits-apart.js";
import { resolveEngine, type ResolvedEngine } from "../engines/definitions/resolve.js";
import { atOdds, seatsAtOdds } from "../engines/odds.js";
import type { Format } from "../formats/format.js";
import { DEFAULT_TOURNAMENT, formatOf } from "../formats/registry.js";
import { LIMITS } from "../input/limits.js";
import { MAX_OPENINGS } from "../openings/book-file.js";
import { findBook, type FoundBook } from "../openings/find-book.js";
import { Ledger } from "../results/ledger.js";
import type { Report } from "../results/report.js";
import { IDENTICAL_PAIRS } from "../results/tally.js";
import { counted } from "../results/wording/numbers.js";
import { saveAssets } from "../store/assets.js";
import { writeWhenUnlocked } from "../store/lock-wait.js";
import { seatPlayers } from "../store/players.js";
import { lockRun, type RunLock } from "../store/run-lock.js";
import { insertRun } from "../store/runs.js";
import type { FormatName, PlaySettings, SpsaSettings } from "../store/settings.js";
import { type Store } from "../store/store.js";
import { contentHash } from "../system/content-hash.js";
import { InputError, quoted } from "../system/errors.js";
import type { ExecutorProvider } from "./executor.js";
import type { RunHooks } from "./hooks.js";
import { settingsFrom, type GivenSettings } from "./run-options.js";
import { prepareSession } from "./session.js";
import type { StageTable } from "./stages/stage-errors.js";
import { unusedSettings } from "./ignored-settings.js";

export interface RunRequest {
  readonly command: Exclude<Format["command"], "tune spsa">;
  readonly engines: readonly string[];
  /** The settings that the user gave. A request is stored as a job's spec, under these names. */
  readonly choices: GivenSettings;
  /** The base folders for relative engine and book paths, if a run file supplied those paths. */
  readonly bases?: { readonly engines?: string; readonly book?: string };
  /** If the run is one of several stages, its `[[stage]]` table, for error messages. */
  readonly stageTable?: StageTable;
}

export function checkFieldSize({ engines: { fewest, most, rule } }: Format, size: number): void {
  if (size < fewest || size > most)
    throw new InputError(`${rule}, but ${size} ${size === 1 ? "was" : "were"} given`);
  if (size > LIMITS.engines) throw new InputError(`a run is limited to ${LIMITS.engines} engines`);
}

export function checkNamesDiffer(names: readonly string[]): void {
  const shared = names.find((name, seat) => names.indexOf(name) < seat);
  if (shared !== undefined) {
    throw new InputError(
      `two engines are called ${quoted(shared)}; rename one, as in ENGINE:name=other`,
    );
  }
}

/** A round robin with `single` or `rounds` set uses the format `berger`, which plays in rounds. */
export function formatNameOf({ command, choices }: RunRequest): FormatName {
  if (command !== "tournament") return command;
  const { format = DEFAULT_TOURNAMENT, single = false, rounds } = choices;
  return format === "round-robin" && (single || rounds !== undefined) ? "berger" : format;
}

export async function resolveField(
  request: RunRequest,
  signal?: AbortSignal,
  resolve = resolveEngine,
): Promise<ResolvedEngine[]> {
  const { engines, bases, choices } = request;
  checkFieldSize(formatOf({ kind: formatNameOf(request) }), engines.length);
  const options = { base: bases?.engines, signal, commitsOnly: choices.queue !== undefined };
  const field: ResolvedEngine[] = [];
  for (const spec of engines) field.push(await resolve(spec, options));
  checkNamesDiffer(field.map(({ player }) => player.name));
  return field;
}

export interface RunPlan {
  readonly kind: FormatName;
  /** The engines. An engine that plays itself is listed once. */
  readonly field: readonly Pick<ResolvedEngine, "player" | "assets">[];
  readonly given: GivenSettings;
  readonly book: FoundBook;
  readonly spsa?: SpsaSettings;
  /** A fixed unique id, so that the job can find the run again. By default the id is random. */
  readonly uid?: string;
  /**
   * Whether the SPRT stops early if both engines play the same moves. By default, only an SPRT for
   * an Elo gain does.
   */
  readonly endsIfIdentical?: boolean;
}

export function bookFor(
  kind: FormatName,
  { book, variant = "international", bookPlies, encoding }: GivenSettings,
  base?: string,
  defaultBook?: string,
): Promise<FoundBook> {
  return findBook(
    book ?? formatOf({ kind }).defaultBook ?? "default",
    { variant, plies: bookPlies, encoding },
    base,
    defaultBook,
  );
}

export async function planRun(request: RunRequest, hooks: RunHooks): Promise<RunPlan> {
  const { choices, bases } = request;
  const kind = formatNameOf(request);
  const field = await resolveField(request, hooks.signal);
  for (const warning of unusedSettings(choices, field)) hooks.onWarning?.(warning);
  return { kind, field, given: choices, book: await bookFor(kind, choices, bases?.book) };
}

async function commitsApartIn(
  kind: FormatName,
  field: RunPlan["field"],
): Promise<PlaySettings["commitsApart"]> {
  const [first] = field;
  if (first === undefined || (kind !== "match" && kind !== "gauntlet")) return undefined;
  const counts = [];
  for (const { player } of field) counts.push(await commitsBetween(first.player, player));
  return counts.some((apart) => apart !== null) ? counts : undefined;
}

/** Stores the run and plays it. `onInsert` is called in the transaction that inserts it. */
type Play = (store: Store, onInsert: (run: number) => void) => Promise<Report>;

/**
 * Validates a run's plan, and starts its engines as a check. Returns a function that stores and
 * plays the run. Nothing is stored before that function is called.
 */
export async function checkPlan(
  { kind, field, given, spsa, uid, ...plan }: RunPlan,
  executor: ExecutorProvider,
  hooks: RunHooks,
): Promise<Play> {
  const chosen = settingsFrom(kind, given);
  const listed = field.map(({ player }) => atOdds(player, chosen.limit));
  const { name, book, duplicates, cutShort, warning } = plan.book;
  if (warning !== undefined) hooks.onWarning?.(warning);
  if (duplicates > 0) {
    hooks.onWarning?.(
      `${name}: left out ${counted(duplicates, "transposition")} of earlier openings`,
    );
  }
  if (cutShort) hooks.onWarning?.(`${name}: only the first ${MAX_OPENINGS} openings are used`);

  const hash = contentHash(book.bytes);
  const { endsIfIdentical = (chosen.sprt?.elo1 ?? 0) > 0 } = plan;
  const settings: PlaySettings = {
    ...chosen,
    rounds: formatOf(chosen).roundsFor?.(given.rounds, field.length),
    ...(endsIfIdentical && { identicalAfter: IDENTICAL_PAIRS }),
    commitsApart: await commitsApartIn(kind, field),
    oddsSeats: kind === "gauntlet" ? seatsAtOdds(listed) : undefined,
    spsa,
    book: { name, hash, size: book.size, order: given.order ?? "random" },
  };
  const assets = new Map([...field.flatMap((engine) => [...engine.assets]), [hash, book.bytes]]);

  const players = formatOf(settings).playsItself ? [...listed, ...listed] : listed;
  const session = await prepareSession(executor, { players, settings, assets, book }, hooks);

  return async (store, onInsert) => {
    let lock: RunLock | undefined;
    try {
      // The run is locked before the commit, so that no other process sees it unlocked.
      const begin = (): Ledger => {
        const run = insertRun(store, {
          settings: session.settings,
          name: given.name ?? null,
          note: given.note ?? null,
          ...(uid !== undefined && { uid }),
        });
        lock = lockRun(store, run.id);
        onInsert(run.id);
        saveAssets(store, assets);
        return new Ledger(store, run, seatPlayers(store, run.id, session.players));
      };
      const ledger =
        hooks.waitsForLock === true
          ? await writeWhenUnlocked(store, begin, hooks)
          : store.write(begin);
      return await session.play(store, ledger);
    } finally {
      lock?.release();
    }
  };
}
