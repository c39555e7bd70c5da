// The moves of International draughts. The draw rules are left to the referee.

/**
 * @typedef {object} Position
 * @property {number[]} board By square, from 1 to 50: 0, `MAN` or `KING`, negative for Black.
 * @property {number} turn `WHITE` or `BLACK`.
 *
 * @typedef {{ from: number, to: number, captures: number[] }} Move
 */

export const [WHITE, BLACK] = [1, -1];
export const [MAN, KING] = [1, 2];

/**
 * The squares on a diagonal from `square`, nearest first.
 * @type {(square: number, down: number, right: number) => number[]}
 */
function ray(square, down, right) {
  const row = Math.floor((square - 1) / 5);
  const column = 2 * ((square - 1) % 5) + 1 - (row % 2);
  const squares = [];
  for (let r = row + down, c = column + right; r >= 0 && r < 10 && c >= 0 && c < 10;) {
    squares.push(5 * r + Math.floor(c / 2) + 1);
    [r, c] = [r + down, c + right];
  }
  return squares;
}

/** Each square's four rays. White's men move along the first two, and Black's along the others. */
const RAYS = Array.from({ length: 51 }, (_, square) => [
  ray(square, -1, -1),
  ray(square, -1, 1),
  ray(square, 1, -1),
  ray(square, 1, 1),
]);

/**
 * Adds to `found` every way to continue `move`, of which only the longest are kept. Captured
 * pieces stay on the board until the move is over, and none is jumped twice.
 * @type {(board: number[], piece: number, move: Move, found: Move[]) => void}
 */
function addCaptures(board, piece, move, found) {
  const flies = Math.abs(piece) === KING;
  /** @type {(square: number) => boolean} */
  const isEmpty = (square) => board[square] === 0 || square === move.from;
  for (const squares of RAYS[move.to]) {
    let step = 0;
    if (flies) while (step < squares.length && isEmpty(squares[step])) step++;
    if (step + 1 >= squares.length) continue;
    const victim = squares[step];
    if (board[victim] * piece >= 0 || move.captures.includes(victim)) continue;
    while (++step < squares.length && isEmpty(squares[step])) {
      const captures = [...move.captures, victim];
      addCaptures(board, piece, { from: move.from, to: squares[step], captures }, found);
      if (!flies) break;
    }
  }
  const longest = found.length > 0 ? found[0].captures.length : 1;
  if (move.captures.length > longest) found.length = 0;
  if (move.captures.length >= longest) found.push(move);
}

/**
 * A capture that has several routes is listed once for each.
 * @type {(position: Position) => Move[]}
 */
export function captureMoves({ board, turn }) {
  /** @type {Move[]} */
  const found = [];
  for (let from = 1; from <= 50; from++) {
    if (board[from] * turn > 0)
      addCaptures(board, board[from], { from, to: from, captures: [] }, found);
  }
  return found;
}

/**
 * These are legal only if there is nothing to capture.
 * @type {(position: Position) => Move[]}
 */
export function quietMoves({ board, turn }) {
  const found = [];
  for (let from = 1; from <= 50; from++) {
    const piece = board[from] * turn;
    if (piece <= 0) continue;
    for (let way = 0; way < 4; way++) {
      if (piece === MAN && turn !== (way < 2 ? WHITE : BLACK)) continue;
      for (const to of RAYS[from][way]) {
        if (board[to] !== 0) break;
        found.push({ from, to, captures: [] });
        if (piece === MAN) break;
      }
    }
  }
  return found;
}

/** @type {(position: Position) => Move[]} */
export function legalMoves(position) {
  const captures = captureMoves(position);
  return captures.length > 0 ? captures : quietMoves(position);
}

/** @type {(position: Position, move: Move) => Position} */
export function play({ board, turn }, { from, to, captures }) {
  const next = board.slice();
  next[from] = 0;
  for (const square of captures) next[square] = 0;
  const crowned = turn === WHITE ? to <= 5 : to >= 46;
  next[to] = crowned ? KING * turn : board[from];
  return { board: next, turn: -turn };
}
