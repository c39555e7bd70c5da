// Resolves the engines and books of a submitted test. A test names one of the lab's engines, and may
// choose a commit and safe options.

import { refuseEdits } from "../engines/builds/build-source.js";
import { repositoryOfEngine, type EngineFile } from "../engines/definitions/engine-file.js";
import { bookNamedBy, loadEngine, parseEngineSpec } from "../engines/definitions/resolve.js";
import { LIMIT_SETTINGS, limitFrom, type Limit } from "../engines/limit.js";
import { atOdds } from "../engines/odds.js";
import { isPlainOption } from "../engines/options.js";
import { namedOwnBook, NO_OWN_BOOK } from "../engines/own-book/find-own-book.js";
import { isBuiltin } from "../engines/player.js";
import type { FormatName } from "../formats/registry.js";
import { unknownName } from "../input/suggestions.js";
import { parseAssignments, read, table } from "../input/values.js";
import { bookNames } from "../openings/find-book.js";
import type { GivenSettings } from "../run/run-options.js";
import { specAt } from "../run/stages/plan-stages.js";
import { bookFor } from "../run/start-run.js";
import type { TestedCommit } from "../store/lab/tests.js";
import type { FixedBook, FixedEngine, PlannedEngine } from "../store/settings.js";
import { contentHash } from "../system/content-hash.js";
import { atAsync, InputError, quoted } from "../system/errors.js";
import { refuseOwnLimit } from "../tuning/spsa.js";
import { lineOfCommits, type Commit } from "../system/git/history.js";
import { Branches } from "./branches.js";
import { checkCap, type Caps } from "./caps.js";
import { labEngine } from "./catalogue.js";
import { LABEL } from "./label.js";

const OWN_KEYS = table({ name: LABEL.optional(), ...LIMIT_SETTINGS });

function checkOwnBook(name: string): void {
  if (name === NO_OWN_BOOK || namedOwnBook(name) !== undefined) return;
  const names = bookNames().filter((each) => namedOwnBook(each) !== undefined);
  throw new InputError(`ownBook: ${unknownName("book", name, [...names, NO_OWN_BOOK])}`);
}

/** Validates a submitted engine's `key=value` changes, and returns `name` and `commit`. */
function readChanges(changes: string, caps: Caps): { name?: string; commit?: string } {
  const { name, depth, nodes, movetime, tc, commit, ...options } = parseAssignments(changes);
  const own = read(OWN_KEYS, { name, depth, nodes, movetime, tc });
  limitFrom(own);
  for (const [option, value] of Object.entries(options)) {
    if (isPlainOption([option, value])) checkCap(option, value, caps);
    else if (option === "ownBook") checkOwnBook(value);
    else throw new InputError(`${quoted(option)}: a test can set only numbers, true and false`);
  }
  return { name: own.name, commit };
}

/** Removes the trainer's command from an engine file, because a stored job must not contain it. */
export function withoutTrainer(file: EngineFile): EngineFile {
  if (isBuiltin(file) || file.training === undefined) return file;
  return { ...file, training: { ...file.training, command: [] } };
}

/**
 * The engines and books of one submitted test. They are copied now, so later edits do not change
 * the test. Each repository is fetched once, so all stages get the same commits.
 */
export class TestEngines {
  /** The copied engines, keyed by engine spec. */
  readonly fixed: Record<string, FixedEngine> = {};
  readonly assets = new Map<string, Uint8Array>();
  private readonly fetched = new Map<string, Branches>();
  private readonly planned = new Map<string, PlannedEngine>();
  private readonly tested = new Map<string, TestedCommit>();

  /** The hash of the weights that were uploaded with the test. */
  readonly upload: string | undefined;

  constructor(
    readonly caps: Caps,
    weights?: Uint8Array,
  ) {
    if (weights === undefined) return;
    this.upload = contentHash(weights);
    this.assets.set(this.upload, weights);
  }

  get commits(): TestedCommit[] {
    return [...this.tested.values()];
  }

  async plan(spec: string): Promise<PlannedEngine> {
    const engine = this.planned.get(spec) ?? (await this.check(spec));
    this.planned.set(spec, engine);
    return engine;
  }

  /** Checks that an engine can play at a stage's limit. One from git is checked once it is built. */
  checkLimit({ name, spec }: PlannedEngine, limit: Limit, quick = false): void {
    const fixed = this.fixed[spec];
    if (fixed === undefined || !("definition" in fixed)) return;
    const player = { name, identity: "", definition: fixed.definition };
    atOdds(player, limit);
    if (quick) refuseOwnLimit(player);
  }

  async copyBook(kind: FormatName, given: GivenSettings): Promise<FixedBook> {
    const { book: name = "default" } = given;
    if (!bookNames().includes(name)) throw new InputError(unknownName("book", name, bookNames()));
    const { book, ...found } = await bookFor(kind, given);
    const hash = contentHash(book.bytes);
    this.assets.set(hash, book.bytes);
    return { ...found, hash };
  }

  /** The commits of a bisection, from the good one to the bad one. */
  async lineOfCommits(spec: string, good: string, bad: string): Promise<Commit[]> {
    const { engine, changes } = parseEngineSpec(spec);
    const repository = repositoryOfEngine(labEngine(engine));
    return atAsync(`engine ${quoted(engine)}`, async () => {
      if (repository === undefined)
        throw new InputError("the lab's definition of it names no repository");
      if (readChanges(changes, this.caps).commit !== undefined)
        throw new InputError("commit: a bisection takes its commits from good and bad");
      const first = await this.fix(engine, repository, good);
      const line = await lineOfCommits(repository, first, await this.fix(engine, repository, bad));
      if (line !== undefined) return line;
      throw new InputError(
        `the bad commit ${quoted(bad)} must come after the good one, ${quoted(good)}`,
      );
    });
  }

  private async check(spec: string): Promise<PlannedEngine> {
    const { engine, changes } = parseEngineSpec(spec);
    const file = labEngine(engine);
    const repository = repositoryOfEngine(file);
    const planned = await atAsync(`engine ${quoted(engine)}`, async () => {
      const { name, commit } = readChanges(changes, this.caps);
      const shown = name ?? (changes === "" ? file.name : `${file.name}:${changes}`);
      if (repository === undefined || isBuiltin(file)) {
        if (commit === undefined) return { name: shown, spec };
        throw new InputError("commit: the lab's definition of it names no repository");
      }
      await refuseEdits(file, repository, commit);
      const revision = commit ?? file.commit ?? "HEAD";
      return { name: shown, spec: specAt(await this.fix(engine, repository, revision), spec) };
    });
    // An engine from git is built later, so only its engine file is kept now.
    if (repository !== undefined) {
      const { ownBook: given } = parseAssignments(changes);
      // A number or a truth value can only be meant for the engine's own option of that name.
      const named = given !== undefined && isPlainOption(["ownBook", given]) ? undefined : given;
      const ownBook = bookNamedBy(file, named)?.hash;
      this.fixed[planned.spec] = { file: withoutTrainer(file), ownBook };
    } else {
      const { player, assets } = await loadEngine(file, changes);
      this.fixed[planned.spec] = { definition: player.definition };
      for (const [hash, bytes] of assets) this.assets.set(hash, bytes);
    }
    return planned;
  }

  private async fix(engine: string, repository: string, revision: string): Promise<string> {
    const branches = this.fetched.get(repository) ?? (await Branches.fetch(repository));
    this.fetched.set(repository, branches);
    const found = await branches.commitOf(revision);
    this.tested.set(JSON.stringify([engine, revision]), { engine, revision, ...found });
    return found.commit;
  }
}
