// Builds the explanation of one pairing from its games.

import { endedInForfeit } from "../../game/ending.js";
import { phaseOf, type Phase } from "../../game/phase.js";
import { makeFen } from "../../notation/fen.js";
import { splitMoves } from "../../notation/move-text.js";
import { pointsOfWhite } from "../../notation/pdn-tags.js";
import { byColour, opposite, type Colour } from "../../rules/colour.js";
import type { GamePlay } from "../../store/games.js";
import { MAN } from "../score-scale.js";
import type {
  EngineExplanation,
  Explanation,
  GameMoment,
  PairingExplanation,
  Stage,
  TurningPoint,
  UnconvertedWin,
} from "./explanation.js";
import type { Evidence } from "./findings.js";
import type { GameTrace } from "./game-trace.js";
import type { ManScores } from "./man-scores.js";
import { MoveFigures } from "./move-figures.js";
import { OpeningTree, sharedLine, type Branch } from "./opening-tree.js";
import {
  fellBehind,
  gamesWhere,
  lossesOf,
  netOf,
  otherSide,
  PairCounts,
  scoreIn,
  type AlikePairs,
  type GameFacts,
  type Side,
} from "./pair-facts.js";
import type { StudiedPairing } from "./pairings.js";
import { Savings } from "./savings.js";
import { setbacksIn } from "./setbacks.js";
import { addSums } from "./sums.js";
import { heldWin, peakOf, shortOfTime, turnOf, type Turn } from "./turning-point.js";

/** A position that the report may list. Its FEN is computed only if it is really listed. */
interface Candidate<Listed extends GameMoment> {
  readonly rank: number;
  readonly game: GamePlay;
  readonly ply: number;
  readonly details: Omit<Listed, keyof GameMoment>;
}

/** Keeps the candidates with the highest rank. If ranks are equal, the earliest candidates stay. */
class Highest<Listed extends GameMoment> {
  private items: Candidate<Listed>[] = [];
  private threshold = -Infinity;

  constructor(private readonly most: number) {}

  offer(item: Candidate<Listed>): void {
    if (item.rank <= this.threshold || this.items.push(item) < 2 * this.most) return;
    this.items = this.sorted();
    this.threshold = this.items.at(-1)?.rank ?? Infinity;
  }

  sorted(): Candidate<Listed>[] {
    return this.items.toSorted((a, b) => b.rank - a.rank).slice(0, this.most);
  }

  listed(trace: GameTrace): (GameMoment & Candidate<Listed>["details"])[] {
    return this.sorted().map(({ game, ply, details }) => {
      trace.readMoves(game);
      const [fen, move = ""] = [makeFen(trace.position(ply)), splitMoves(game.moves)[ply]];
      return { number: game.number, ply: ply + 1, fen, move, variant: game.variant, ...details };
    });
  }
}

/** The totals collected from a pairing's games, as plain data that can be sent between threads. */
export interface StudySums {
  readonly pairs: readonly AlikePairs[];
  readonly lines: readonly Branch[];
  readonly turns: readonly Candidate<TurningPoint>[];
  readonly misses: readonly Candidate<UnconvertedWin>[];
  /** Nested counters, to be added up field by field. */
  readonly totals: object;
}

const NO_SETBACKS = { opening: 0, middlegame: 0, ending: 0 };

export class PairingStudy {
  private readonly counts = new PairCounts();
  private readonly openings = new OpeningTree();
  private readonly figures = new MoveFigures();
  private readonly warnings = { first: { plies: 0, games: 0 }, second: { plies: 0, games: 0 } };
  private readonly savings: Savings;
  private readonly turns: Highest<TurningPoint>;
  private readonly misses: Highest<UnconvertedWin>;
  private readonly totals: object;
  /** The latest game, while it waits for the second game of its pair. */
  private single: { readonly game: GamePlay; readonly facts: GameFacts } | undefined;

  /** `listed` is the maximum number of turning points, and of unconverted wins, to keep. */
  constructor(
    private readonly pairing: StudiedPairing,
    private readonly trace: GameTrace,
    private readonly manScores: ManScores,
    rules: Explanation["rules"],
    listed: number,
  ) {
    this.savings = new Savings(rules);
    this.turns = new Highest(listed);
    this.misses = new Highest(listed);
    this.totals = [this.figures.sums, this.warnings, this.savings.sums];
  }

  /** Games must be added in order, and each must have a result. */
  add(game: GamePlay): void {
    const facts = this.study(game);
    const { single } = this;
    if (single !== undefined && this.pairing.arePair(single.game, game)) {
      this.addSample(single.game, game, [single.facts, facts]);
    } else {
      this.addSingle();
      this.single = { game, facts };
    }
  }

  sums(): StudySums {
    this.addSingle();
    const { counts, openings, totals } = this;
    const [turns, misses] = [this.turns.sorted(), this.misses.sorted()];
    return { pairs: counts.pairs, lines: openings.lines, turns, misses, totals };
  }

  /** Adds the totals that another thread has collected from later games. */
  absorb({ pairs, lines, turns, misses, totals }: StudySums): void {
    for (const { games, examples, samples } of pairs) this.counts.add(games, examples, samples);
    this.openings.absorb(lines);
    for (const turn of turns) this.turns.offer(turn);
    for (const miss of misses) this.misses.offer(miss);
    addSums(this.totals, totals);
  }

  finish(): { explanation: PairingExplanation; evidence: Evidence } {
    this.addSingle();
    const { number, first, second } = this.pairing;
    const { pairs } = this.counts;
    const { listed, branches, all } = this.openings.summary();
    const turnedIn = (stage: Stage): { wins: number; losses: number } => {
      const { wins, losses } = scoreIn(pairs, (game) => game.stage === stage);
      return { wins, losses };
    };
    const explanation: PairingExplanation = {
      number,
      first,
      second,
      ...scoreIn(pairs),
      byColour: byColour((colour) =>
        scoreIn(pairs, (game) => game.firstIsWhite === (colour === "white")),
      ),
      byPhase: {
        book: turnedIn("book"),
        opening: turnedIn("opening"),
        middlegame: turnedIn("middlegame"),
        ending: turnedIn("ending"),
        forfeit: turnedIn("forfeit"),
        unknown: turnedIn("unknown"),
      },
      openings: listed,
      turningPoints: this.turns.listed(this.trace),
      unconverted: this.misses.listed(this.trace),
      engines: { first: this.engine("first", pairs), second: this.engine("second", pairs) },
      adjudication: this.savings.sums,
    };
    const scalesKnown = this.manScores.first !== null && this.manScores.second !== null;
    return { explanation, evidence: { number, first, second, pairs, branches, all, scalesKnown } };
  }

  private addSample(one: GamePlay, partner: GamePlay, games: readonly GameFacts[]): void {
    const numbers = one === partner ? [one.number] : [one.number, partner.number];
    this.counts.add(games, [numbers]);
    const isMirrored = games.length === 2 && one.moves === partner.moves;
    this.openings.add(
      sharedLine(one, partner, this.pairing.wholeOpenings),
      games,
      isMirrored,
      numbers,
    );
    this.single = undefined;
  }

  private addSingle(): void {
    const { single } = this;
    if (single !== undefined) this.addSample(single.game, single.game, [single.facts]);
  }

  private study(game: GamePlay): GameFacts {
    const { trace, pairing } = this;
    trace.read(game);
    const firstIsWhite = pairing.firstIsWhite(game);
    const [first, second] = [this.manScores.first ?? MAN, this.manScores.second ?? MAN];
    trace.manScores = firstIsWhite ? [first, second] : [second, first];
    const firstColour: Colour = firstIsWhite ? "white" : "black";
    const points = pointsOfWhite(game.result);
    const net = firstIsWhite ? points - 1 : 1 - points;
    const winner = net === 0 ? null : net > 0 ? firstColour : opposite(firstColour);
    const forfeited = winner !== null && endedInForfeit(game);
    this.savings.add(trace, winner, forfeited);

    this.figures.add(trace, firstIsWhite, net + 1);
    const held = {
      first: !forfeited && this.noteWin(game, "first", firstColour, net),
      second: !forfeited && this.noteWin(game, "second", opposite(firstColour), -net),
    };

    let stage: Stage | undefined = forfeited ? "forfeit" : undefined;
    let hurried: Side | undefined;
    if (winner !== null && !forfeited) {
      const turn = turnOf(trace, winner, game.variant);
      stage =
        turn === undefined ? "unknown" : this.noteTurn(game, turn, net > 0 ? "first" : "second");
      const short = pairing.isTimed(game)
        ? shortOfTime(trace, turn?.ply ?? trace.plies)
        : undefined;
      if (short !== undefined) hurried = short === firstColour ? "first" : "second";
    }
    const onTime = forfeited && game.termination === "time forfeit";
    const setbacks = forfeited
      ? NO_SETBACKS
      : setbacksIn(trace, game.variant, points - 1, firstIsWhite ? 1 : -1);
    return { net, firstIsWhite, stage, setbacks, onTime, hurried, heldWin: held };
  }

  /** Returns whether this engine had a winning score. `net` is the result from its point of view. */
  private noteWin(game: GamePlay, side: Side, colour: Colour, net: number): boolean {
    const { trace } = this;
    if (!heldWin(trace, colour)) return false;
    if (net > 0) return true;
    const peak = peakOf(trace, colour);
    const outcome = net < 0 ? "lost" : "drawn";
    const details = { engine: this.pairing[side], score: trace.score(peak), outcome } as const;
    this.misses.offer({ rank: trace.advantage(peak), game, ply: trace.plyOf(peak), details });
    return true;
  }

  private noteTurn(game: GamePlay, turn: Turn, side: Side): Stage {
    if (turn.fromTheStart) return "book";
    const { trace } = this;
    const { fall, winnersPly: ply, warningPlies } = turn;
    const phase = phaseOf(trace.pieces(turn.ply));
    if (warningPlies !== null) {
      const warning = this.warnings[otherSide(side)];
      warning.plies += warningPlies;
      warning.games++;
    }
    if (ply >= trace.plies || Number.isNaN(fall.steepness)) return phase;
    const details = {
      winner: this.pairing[side],
      loser: this.pairing[otherSide(side)],
      phase,
      judgedBy: turn.judgedBy,
      // `0 - x` is used because `-x` gives -0 when x is 0.
      before: 0 - fall.before,
      after: 0 - fall.after,
      fellAtPly: fall.ply + 1,
      warningPlies,
      forced: trace.isForced(ply),
    };
    this.turns.offer({ rank: fall.steepness, game, ply, details });
    return phase;
  }

  private engine(side: Side, pairs: readonly AlikePairs[]): EngineExplanation {
    const { plies, games } = this.warnings[side];
    const behindIn = (phase: Phase): number =>
      gamesWhere(pairs, (game) => fellBehind(side, phase, game));
    return {
      manScore: this.manScores[side],
      fellBehind: {
        opening: behindIn("opening"),
        middlegame: behindIn("middlegame"),
        ending: behindIn("ending"),
      },
      winning: gamesWhere(pairs, (game) => game.heldWin[side]),
      unconverted: gamesWhere(pairs, (game) => game.heldWin[side] && netOf(side, game) < 1),
      lostOnTime: lossesOf(side, pairs, (game) => game.onTime),
      lostShortOfTime: lossesOf(side, pairs, (game) => game.hurried === side),
      meanWarningPlies: games === 0 ? null : plies / games,
      ...this.figures.of(side),
    };
  }
}
