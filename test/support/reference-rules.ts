// The rules again, slowly and plainly, on a grid of rows and columns. It shares no code with the
// kernel, which the property tests hold against it.
//
// A state is { variant, turn, pieces }, where pieces maps a square's number to { colour, king }.

const DIAGONALS = [
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];
const STRAIGHT = [
  [-2, 0],
  [2, 0],
  [0, -2],
  [0, 2],
];

function step(square, [down, right]) {
  const row = Math.floor((square - 1) / 5);
  const column = 2 * ((square - 1) % 5) + (row % 2 === 0 ? 1 : 0);
  const [r, c] = [row + down, column + right];
  return r < 0 || r > 9 || c < 0 || c > 9 ? null : r * 5 + Math.floor(c / 2) + 1;
}

/** Every complete sequence of jumps for the piece that began on `from` and now stands on `at`. */
function sequences(state, from, at, taken) {
  const mover = state.pieces.get(from);
  const isEmpty = (square) => square !== null && (square === from || !state.pieces.has(square));
  const found = [];
  for (const direction of ["frisian", "frysk"].includes(state.variant)
    ? [...DIAGONALS, ...STRAIGHT]
    : DIAGONALS) {
    let victim = step(at, direction);
    if (mover.king) while (isEmpty(victim)) victim = step(victim, direction);
    if (victim === null || isEmpty(victim) || taken.includes(victim)) continue;
    if (state.pieces.get(victim).colour === mover.colour) continue;

    const behind = step(victim, direction);
    for (let landing = behind; isEmpty(landing); landing = step(landing, direction)) {
      const further = sequences(state, from, landing, [...taken, victim]);
      const tooFar =
        state.variant === "killer" && state.pieces.get(victim).king && landing !== behind;
      found.push(...further);
      if (further.length === 0 && !tooFar)
        found.push({ from, to: landing, captures: [...taken, victim] });
      if (!mover.king) break;
    }
  }
  return found;
}

function keepBest(moves, measure) {
  const best = moves.reduce((most, move) => Math.max(most, measure(move)), -1);
  return moves.filter((move) => measure(move) === best);
}

function compulsory(state, captures) {
  const kings = (move) => move.captures.filter((square) => state.pieces.get(square).king).length;
  if (["frisian", "frysk"].includes(state.variant)) {
    const richest = keepBest(captures, (move) => 100 * move.captures.length + 99 * kings(move));
    return keepBest(richest, (move) => (state.pieces.get(move.from).king ? 1 : 0));
  }
  const longest = keepBest(captures, (move) => move.captures.length);
  return state.variant === "king-priority" ? keepBest(longest, kings) : longest;
}

function quietMoves(state, from) {
  const { colour, king } = state.pieces.get(from);
  const moves = [];
  for (const direction of DIAGONALS) {
    if (!king && direction[0] !== (colour === "white" ? -1 : 1)) continue;
    for (
      let to = step(from, direction);
      to !== null && !state.pieces.has(to);
      to = step(to, direction)
    ) {
      moves.push({ from, to, captures: [] });
      if (!king) break;
    }
  }
  return moves;
}

export function nameOf({ from, to, captures }) {
  return `${from}>${to}:${captures.toSorted((a, b) => a - b).join(",")}`;
}

export function legalMoves(state) {
  if (state.variant === "breakthrough" && [...state.pieces.values()].some(({ king }) => king))
    return [];
  const own = [...state.pieces.keys()].filter(
    (square) => state.pieces.get(square).colour === state.turn,
  );
  const captures = compulsory(
    state,
    own.flatMap((from) => sequences(state, from, from, [])),
  );
  const moves = captures.length > 0 ? captures : own.flatMap((from) => quietMoves(state, from));
  return [...new Map(moves.map((move) => [nameOf(move), move])).values()];
}

export function play(state, { from, to, captures }) {
  const pieces = new Map(state.pieces);
  const { colour, king } = state.pieces.get(from);
  for (const square of [from, ...captures]) pieces.delete(square);
  pieces.set(to, { colour, king: king || (colour === "white" ? to <= 5 : to >= 46) });
  return { ...state, turn: colour === "white" ? "black" : "white", pieces };
}

export function fenOf({ turn, pieces }) {
  const list = (colour) =>
    [...pieces]
      .filter(([, piece]) => piece.colour === colour)
      .toSorted(([a], [b]) => a - b)
      .map(([square, { king }]) => `${king ? "K" : ""}${square}`)
      .join(",");
  return `${turn === "white" ? "W" : "B"}:W${list("white")}:B${list("black")}`;
}

/** The pieces that face a lone king, if they include a king. */
function againstLoneKing({ pieces }) {
  const sides = ["white", "black"].map((side) =>
    [...pieces.values()].filter(({ colour }) => colour === side),
  );
  const [few, many] = sides.toSorted((a, b) => a.length - b.length);
  return few.length === 1 && few[0].king && many.some(({ king }) => king) ? many.length : 0;
}

/** How an international game with these states, oldest first, stands. */
export function outcomeOf(history) {
  const now = history.at(-1);
  if (legalMoves(now).length === 0) {
    return { winner: now.turn === "white" ? "black" : "white", reasons: ["no-moves"] };
  }

  const ago = (plies) => history[history.length - 1 - plies];
  const men = ({ pieces }) =>
    [...pieces]
      .filter(([, { king }]) => !king)
      .map(([square]) => square)
      .join();
  const rules = {
    repetition: history.filter((state) => fenOf(state) === fenOf(now)).length >= 3,
    "25-move-rule": ago(50)?.pieces.size === now.pieces.size && men(ago(50)) === men(now),
    "16-move-rule": ago(32) && againstLoneKing(ago(32)) === 3,
    "5-move-rule": ago(10) && [1, 2].includes(againstLoneKing(ago(10))),
  };
  const reasons = Object.keys(rules).filter((rule) => rules[rule]);
  return reasons.length > 0 ? { winner: null, reasons } : null;
}
