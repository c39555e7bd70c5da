// The network of layout 1, worked out slowly from its description and with no rounding.

const LANES = 32;
const HIDDEN = 16;
export const DENSE_FLOATS = LANES + LANES * HIDDEN + 2 * HIDDEN + 4;

const MATERIAL = 16 * 3 ** 8;
const KING_SQUARES = MATERIAL + 84 * 84;
const KING_MOVES = KING_SQUARES + 2 * 63;
export const INPUTS = KING_MOVES + 2 * 18 * 8;

const SQUARES = Array.from({ length: 50 }, (_, index) => index + 1);
const DIAGONALS = [-1, 1].flatMap((down) => [-1, 1].map((right) => [down, right]));

const rowOf = (square) => Math.floor((square - 1) / 5);
const columnOf = (square) => 2 * ((square - 1) % 5) + 1 - (rowOf(square) % 2);
const sum = (values) => values.reduce((total, value) => total + value, 0);

function step(square, [down, right]) {
  const [row, column] = [rowOf(square) + down, columnOf(square) + right];
  return Math.min(row, column) < 0 || Math.max(row, column) > 9
    ? undefined
    : 5 * row + Math.floor(column / 2) + 1;
}

/** The pieces as one side sees them: it is side 0, and plays upwards. */
function viewOf(pieces, viewer) {
  return new Map(
    [...pieces].map(([square, { colour, king }]) => [
      viewer === "white" ? square : 51 - square,
      { side: Number(colour !== viewer), king },
    ]),
  );
}

function countOf(view, side, king) {
  return [...view.values()].filter((piece) => piece.side === side && piece.king === king).length;
}

function windowInput(view, window) {
  const [top, left] = [2 * Math.floor(window / 4), 2 * (window % 4)];
  const inside = (place, first) => place >= first && place < first + 4;
  const digits = SQUARES.filter((at) => inside(rowOf(at), top) && inside(columnOf(at), left))
    .map((square) => view.get(square))
    .map((piece) => (piece?.king === false ? piece.side + 1 : 0));
  return window * 3 ** 8 + sum(digits.map((digit, place) => digit * 3 ** place));
}

function kingInputs(view, square, side) {
  const isEmpty = (at) => at !== undefined && !view.has(at);
  const targets = DIAGONALS.flatMap((way) => {
    const reached = [];
    for (let at = step(square, way); isEmpty(at); at = step(at, way)) reached.push(at);
    return reached;
  });
  const unsafe = targets.filter((at) =>
    DIAGONALS.some(([down, right]) => {
      const jumper = view.get(step(at, [down, right]));
      return jumper?.king === false && jumper.side !== side && isEmpty(step(at, [-down, -right]));
    }),
  ).length;
  const row = rowOf(square);
  const bit = 13 * Math.floor(row / 2) + 6 * (row % 2) + ((square - 1) % 5);
  return [
    KING_SQUARES + 63 * side + bit,
    KING_MOVES + 8 * (18 * side + targets.length - unsafe) + Math.min(unsafe, 7),
  ];
}

function inputsOf(view) {
  const army = (side) => 4 * countOf(view, side, false) + Math.min(countOf(view, side, true), 3);
  return [
    ...Array.from({ length: 16 }, (_, window) => windowInput(view, window)),
    MATERIAL + 84 * army(0) + army(1),
    ...[...view].flatMap(([square, { side, king }]) =>
      king ? kingInputs(view, square, side) : [],
    ),
  ];
}

/** The score for the side to move, with material at its usual worth. `network` is the stored bytes. */
export function referenceScore(network, { turn, pieces }) {
  const dense = new Float32Array(Uint8Array.from(network.subarray(0, 4 * DENSE_FLOATS)).buffer);
  const rows = new Int8Array(network.buffer, network.byteOffset + 4 * DENSE_FLOATS);
  const views = [turn, turn === "white" ? "black" : "white"].map((side) => viewOf(pieces, side));
  const products = views.flatMap((view) => {
    const inputs = inputsOf(view);
    const lanes = Array.from({ length: LANES }, (_, lane) => {
      const value = dense[lane] + sum(inputs.map((input) => rows[LANES * input + lane])) / 256;
      return Math.min(Math.max(value, 0), 255 / 256);
    });
    return lanes.slice(0, LANES / 2).map((value, lane) => value * lanes[lane + LANES / 2]);
  });
  const tail = dense.subarray(LANES + LANES * HIDDEN);
  const hidden = Array.from({ length: HIDDEN }, (_, unit) => {
    const weighted = products.map((value, index) => value * dense[LANES * (unit + 1) + index]);
    return Math.max(tail[unit] + sum(weighted), unit === 0 ? -Infinity : 0) * tail[HIDDEN + unit];
  });

  const [own, enemy] = [0, 1].map((side) => countOf(views[0], side, true));
  const firstKing = Math.min(own, 1) - Math.min(enemy, 1);
  const men = countOf(views[0], 0, false) - countOf(views[0], 1, false);
  const leads = [men, firstKing, own - enemy - firstKing, 1];
  const output = sum(hidden) + sum(leads.map((lead, index) => lead * tail[2 * HIDDEN + index]));
  return 70 * output + 100 * leads[0] + 300 * leads[1] + 180 * leads[2];
}

/** A network whose numbers repeat, so that it packs into little, but differ from row to row. */
export function sampleNetwork(shift = 0) {
  const dense = Float32Array.from({ length: DENSE_FLOATS }, (_, index) =>
    index < LANES ? 0.5 : (((7 * index + shift) % 23) - 11) / 16,
  );
  const rows = new Int8Array(LANES * INPUTS);
  for (let index = 0; index < rows.length; index++) rows[index] = ((13 * index + shift) % 101) - 50;
  return Buffer.concat([new Uint8Array(dense.buffer), new Uint8Array(rows.buffer)]);
}
