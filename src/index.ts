// The library. Whatever is exported here keeps working in every later release. Every type that an
// export mentions is exported too, under a name that makes sense outside its own folder.

// Playing games
export {
  resumeJob,
  resumeRun,
  runGauntlet,
  runJob,
  runMatch,
  runSelfPlay,
  runTournament,
} from "./library/play.js";
export type {
  GauntletOptions,
  JobOptions,
  JobResults,
  MatchOptions,
  ResumeOptions,
  RunOptions,
  SelfPlayOptions,
  TournamentOptions,
} from "./library/play.js";
export type {
  Bisection,
  BisectStep,
  Epoch,
  FitFigures,
  FitReport,
  LadderRating,
  RatingMatch,
  SkippedCommit,
  SpsaReport,
  StagesReport,
  TexelReport,
  Verification,
} from "./results/job-results.js";
export type {
  Loss,
  RoundRun,
  StoredRound,
  TrainingReport,
  TrainingRoundReport,
  TrainingStart,
} from "./results/training-report.js";
export type { Commit } from "./system/git/history.js";
export type { OptionsOf, RunSetting } from "./input/run-setting.js";
export type { Order as BookOrder } from "./openings/order.js";
export type { Decline, LiveWorker } from "./run/executor.js";
export type { RoundReport, Standing } from "./results/standings.js";
export type { PointFigures, TieBreak } from "./stats/tie-breaks.js";
export type { RunHooks } from "./run/hooks.js";
export type { Progress } from "./run/progress.js";

// Reports
export type { PairingReport, PlayerReport, Report, SprtReport } from "./results/report.js";
export type { TieResult } from "./formats/format.js";
export type { TunedParameter } from "./formats/spsa.js";
export type { Outcome as RunOutcome } from "./results/outcome.js";
export type { Phase as GamePhase } from "./game/phase.js";
export type { PhaseGain, ScreenReport, ScreenSummary } from "./results/screen/report.js";
export type { ScreenVerdict, WhyUndecided as WhyScreenUndecided } from "./store/tallies.js";
export type { Doubling, EloGain } from "./results/doubling.js";
export type { Overrun } from "./results/overruns.js";
export type { WorkerReport } from "./results/worker-report.js";
export type { RunFailure, RunStatus } from "./store/runs.js";
export type { Score } from "./store/tallies.js";

// The settings and the engines in a report
export type {
  Checkout,
  DxpSettings,
  EngineFileHash,
  ExternalDefinition,
  NamedFile,
} from "./engines/external/definition.js";
export type { CommitsApart } from "./engines/builds/commits-apart.js";
export type { BuiltinDefinition, Definition as EngineDefinition } from "./engines/player.js";
export type { FormatName } from "./formats/registry.js";
export type { AdjudicationRules, DrawRule, ResignRule } from "./game/adjudication.js";
export type { Conditions as GameConditions, GameSettings } from "./game/settings.js";
export type { Parameter as SpsaParameter } from "./stats/spsa.js";
export type {
  FitSettings,
  FormatNames,
  ImportSettings,
  PlannedEngine,
  PlannedStage,
  PlaySettings,
  RunSettings,
  SpsaSettings,
  StagePlan,
} from "./store/settings.js";

// Statistics
export type { Counts, Pentanomial } from "./stats/counts.js";
export { estimateElo, type EloEstimate, type EloFields } from "./stats/elo.js";
export { evaluateSprt, type SprtOptions, type SprtState, type Verdict } from "./stats/sprt.js";
export type { Model as SprtModel, Sprt as SprtSettings } from "./stats/sprt.js";

// Rules and notation
export { makeFen, parseFen } from "./notation/fen.js";
export { makeMoveText, parseMoveText } from "./notation/move-text.js";
export type { Colour } from "./rules/colour.js";
export { Game, type Outcome, type RuleReason } from "./rules/game.js";
export type { Move } from "./rules/move.js";
export { Position, type Piece } from "./rules/position.js";
export type { Square } from "./rules/squares.js";
export type { Variant } from "./rules/variant.js";

// Module engines
export type {
  Choice,
  ClockReading,
  Engine,
  GameSetup,
  MoveLimit,
  SearchInfo,
} from "./engines/engine.js";
export type { Limit, TimeControl } from "./engines/limit.js";
export type { OptionDeclaration, OptionValue, OptionValues } from "./engines/options.js";
export type { OwnBookId } from "./engines/own-book/own-book.js";

// Reading a database
export { listRuns, ratingList, readGames, readReport } from "./library/database.js";
export type {
  DatabaseOptions,
  RatingOptions,
  ReadGamesOptions,
  ReportOptions,
} from "./library/database.js";
export type { ArchivedGame, MoveSearch } from "./export/archived-game.js";
export type { FaultReason } from "./engines/fault.js";
export type { Reason as EndReason, Termination } from "./game/ending.js";
export type { Mix as RatingMix, RatingBasis } from "./results/rated-games.js";
export type { RatingKey } from "./results/rated-players.js";
export type { RatedPlayer, RatingList } from "./results/rating-list.js";
export type { RunSummary } from "./results/summary.js";
export type { Bound as RatingBound } from "./stats/counts.js";
export type { RatingEstimate } from "./stats/ratings.js";

// Finding games
export { explorePosition, findGames } from "./library/finding.js";
export type { ExploreOptions, FindGamesOptions } from "./library/finding.js";
export type {
  Exploration,
  ExploredGame,
  ExploredMove,
  ExploreRequest,
  ResultCounts,
} from "./analysis/explorer.js";
export type { FoundGame, FoundGames } from "./archive/finding/game-list.js";
export type { IndexProgress } from "./archive/finding/position-index.js";
export type {
  FilterOf,
  GameFilter,
  PairOutcome,
  PlayerOutcome,
} from "./store/finding/game-filters.js";

// Explaining a run
export { explainRun, type ExplainOptions, type ExplainReport } from "./library/explain.js";
export type {
  AdjudicationSavings,
  EngineExplanation,
  Explanation,
  Finding,
  GameMoment,
  MoveStretch,
  OpeningResults,
  PairingExplanation,
  Saving as AdjudicationSaving,
  ScoreBand,
  Stage as TurningStage,
  TurningPoint,
  UnconvertedWin,
} from "./analysis/explain/explanation.js";

// PDN
export { makePdn, readPdn, writePdn } from "./library/pdn.js";
export type { ReadPdnOptions, WritePdnOptions } from "./library/pdn.js";
export type { PdnFault } from "./archive/pdn-file.js";
export type { Annotation, PdnGame, PdnGameInput } from "./archive/pdn-game.js";
export type { Result as GameResult } from "./notation/pdn-tags.js";

// Training data
export { exportPositions, type ExportPositionsOptions } from "./library/training-data.js";
export type {
  DroppedPositions,
  PositionFormat,
  PositionsProgress,
  PositionsReport,
} from "./tuning/data/report.js";

// Analysis
export { analysePosition, type AnalysisOptions } from "./library/analyse.js";
export type { AnalysisLine, AnalysisReport } from "./analysis/analyse.js";
export { reviewGames, type ReviewOptions } from "./library/review.js";
export type {
  Mistake,
  ReviewedGame,
  ReviewedMove,
  ReviewedPlayer,
  ReviewReport,
} from "./analysis/review/report.js";
export type { ReviewProgress } from "./analysis/review/review-games.js";
export type { MistakeMark } from "./analysis/review/marks.js";

export { InputError, RunError } from "./system/errors.js";
