// The library. Whatever is exported here keeps working in every later release.

export { resumeRun, runGauntlet, runMatch, runSelfPlay, runTournament } from "./library/play.js";
export { analysePosition } from "./library/analyse.js";
export type { Progress } from "./run/progress.js";
export type { PairingReport, PlayerReport, Report, SprtReport } from "./results/report.js";

export type { Counts, Pentanomial } from "./stats/counts.js";
export { estimateElo, type EloEstimate } from "./stats/elo.js";
export { evaluateSprt, type SprtOptions, type SprtState, type Verdict } from "./stats/sprt.js";

export { makeFen, parseFen } from "./notation/fen.js";
export { makeMoveText, parseMoveText } from "./notation/move-text.js";
export type { Colour } from "./rules/colour.js";
export { Game, type Outcome } from "./rules/game.js";
export type { Move } from "./rules/move.js";
export { Position, type Piece } from "./rules/position.js";
export type { Variant } from "./rules/variant.js";

export type { Choice, Engine, GameSetup, MoveLimit } from "./engines/engine.js";
export type { OptionDeclaration, OptionValues } from "./engines/options.js";

export { InputError } from "./system/errors.js";
export { listRuns, ratingList, readGames, readReport } from "./library/database.js";
export { makePdn, readPdn, writePdn } from "./library/pdn.js";
