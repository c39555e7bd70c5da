// Plays one stored game again with the same engines, and compares the two. It stores nothing.

import { mkdirSync } from "node:fs";
import { withFairBuilds } from "../../engines/builds/run-builds.js";
import { changedFile, hashedFiles } from "../../engines/external/file-hashes.js";
import { keepsBoard } from "../../engines/kinds.js";
import { anyTimed, isBuiltin, withOptions, type Player } from "../../engines/player.js";
import { REASONS, type Reason } from "../../game/ending.js";
import { makeGameId } from "../../game/game-id.js";
import { GameRunner } from "../../game/game-runner.js";
import type { GameRecord } from "../../game/record.js";
import { inSeat, openedGame } from "../../game/scheduled-game.js";
import { makeLineText, splitMoves } from "../../notation/move-text.js";
import { resultOf, type Result } from "../../notation/pdn-tags.js";
import { byColour, COLOURS, type ByColour } from "../../rules/colour.js";
import type { StoredGame } from "../../store/games.js";
import type { Store } from "../../store/store.js";
import { causeOf, InputError, quoted } from "../../system/errors.js";
import { guardingChildren } from "../../system/pool/children.js";
import type { RunHooks } from "../hooks.js";
import { readyToPlay } from "../preflight.js";
import { restoreUploads, storedAssets } from "../resume-run.js";
import { EngineInput, type InputFolder, type RerunEngine } from "./engine-input.js";
import { gameAsPlayed, type GameAsPlayed } from "./stored-game.js";
import { StoredScript } from "./stored-script.js";

export interface RerunReport extends ByColour<string> {
  readonly game: string;
  /** Whether the engines chose the same moves, and the game ended in the same way. */
  readonly same: boolean;
  /** The first ply that differed, counted from 1 and including the opening. */
  readonly firstDifference: number | null;
  /** What happened at that ply in each game: a move, or the end of the game. */
  readonly difference: { readonly stored: string; readonly now: string } | null;
  /** Why the game may differ even if the engines are deterministic. */
  readonly mayDiffer: "clock" | "threads" | null;
  /** How the stored game ended. */
  readonly stored: GameEnd;
  /** How the game ended now. It is `null` if it was given up because it had left the stored game. */
  readonly now: GameEnd | null;
  /** The external engines. */
  readonly engines: readonly RerunEngine[];
}

export interface GameEnd {
  readonly result: Result;
  readonly reason: Reason | null;
  readonly detail: string | null;
  readonly plies: number;
}

function endOf({ ending: { winner, reason, detail }, plies }: GameRecord): GameEnd {
  return { result: resultOf(winner), reason, detail: detail ?? null, plies };
}

export function endText({ result, reason }: GameEnd): string {
  return reason === null ? result : `${result} by ${REASONS[reason].words}`;
}

function checkOpening({ stored, scheduled, settings }: GameAsPlayed): void {
  const { start, moves } = openedGame(settings, scheduled);
  const opening = splitMoves(stored.moves).slice(0, stored.openingPlies);
  if (makeLineText(start, moves).join(" ") !== opening.join(" "))
    throw new InputError(
      `game ${makeGameId(stored)} does not begin with its opening from the book`,
    );
}

function checkBuild({ name, definition }: Player): void {
  const file = isBuiltin(definition) ? undefined : changedFile(hashedFiles(definition));
  if (file === undefined) return;
  throw new InputError(
    `engine ${quoted(name)}: ${file} has changed or is gone, and damarena cannot build the old one; put it back, or play a new match. An engine that is built from git, or copied by "engine freeze", can always play again`,
  );
}

function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new InputError(`${folder}: cannot make the folder: ${causeOf(error)}`);
  }
}

function compare(
  stored: StoredGame,
  script: StoredScript,
  record: GameRecord | undefined,
): Pick<RerunReport, "same" | "firstDifference" | "difference" | "stored" | "now"> {
  const { result, reason, detail, plies } = stored;
  const now = record === undefined ? null : endOf(record);
  const ends = { stored: { result, reason, detail, plies }, now };
  const differing = (ply: number, event: string): ReturnType<typeof compare> => ({
    same: false,
    firstDifference: ply,
    difference: { stored: splitMoves(stored.moves)[ply - 1] ?? endText(stored), now: event },
    ...ends,
  });
  const other = script.otherMoveIn(record);
  if (other !== undefined) return differing(other.ply, other.move);
  if (now !== null && (now.plies !== plies || now.result !== result || now.reason !== reason))
    return differing(now.plies + 1, endText(now));
  return { same: true, firstDifference: null, difference: null, ...ends };
}

/** With `out`, each external engine's input is written to a file in that folder. */
export async function rerun(
  store: Store,
  reference: string,
  out: InputFolder | undefined,
  hooks: Pick<RunHooks, "onWarning">,
): Promise<RerunReport> {
  const played = gameAsPlayed(store, reference);
  checkOpening(played);
  const { stored, scheduled } = played;
  const game = makeGameId(stored);
  const inputs = byColour((colour) => new EngineInput(game, colour, out));

  // The two engines get seats of their own, so that the run's other engines need no builds.
  const seats = { white: 0, black: 1 };
  const players = await withFairBuilds(
    COLOURS.map((colour) => inSeat(played.players, scheduled.seats[colour])),
  );
  await restoreUploads(store, `game ${game}`, players);
  players.forEach(checkBuild);
  const sides = byColour((colour) =>
    withOptions(inSeat(players, seats[colour]), scheduled.options?.[colour] ?? {}),
  );
  const settings = { ...played.settings, concurrency: 1, pin: false };
  const assets = storedAssets(store, `game ${game}`, players);
  const { resources, needs } = await readyToPlay(players, settings, { assets }, hooks);
  if (out !== undefined && players.some(({ definition }) => !isBuiltin(definition)))
    makeFolder(out.folder);

  const script = new StoredScript(
    stored,
    byColour((colour) => keepsBoard(sides[colour])),
  );
  const logs = COLOURS.map((colour) => inputs[colour].log);
  const runner = new GameRunner({ resources, players, settings, script, logs }, 0, () => false);
  const record = await guardingChildren(() =>
    runner.play({ ...scheduled, seats }).finally(() => runner.clear()),
  );

  const engines = [];
  for (const colour of COLOURS) {
    const { name, definition } = sides[colour];
    if (!isBuiltin(definition)) engines.push(await inputs[colour].save(name, definition));
  }
  const threads = needs.cores > 1 ? "threads" : null;
  return {
    game,
    ...byColour((colour) => sides[colour].name),
    ...compare(stored, script, record),
    mayDiffer: anyTimed(players, settings.limit) ? "clock" : threads,
    engines,
  };
}
