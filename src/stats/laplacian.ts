// Solves the linear systems of the rating fit. Their matrix is the weighted Laplacian of the graph
// of who played whom. An archive has thousands of players, too many for a dense matrix, so this
// uses conjugate gradients with an approximate Cholesky preconditioner. The names come from the
// equivalent electrical network: ratings are potentials, points are currents, and the link between
// two players conducts better the more games they played.

import { fixedRandom } from "./fixed-random.js";

/** A connected graph of players, numbered from 0. At most one link joins any two players. */
export interface Network {
  readonly players: number;
  readonly first: Int32Array;
  readonly second: Int32Array;
}

/** Given each player's outgoing current, returns the potentials, with a mean of 0. */
export type Solver = (currents: Float64Array) => Float64Array;

/** The players in the order of their elimination, each with its neighbours at that time. */
interface Elimination {
  readonly order: Int32Array;
  readonly totals: Float64Array;
  /** Each player's start index in `neighbours` and `shares`, followed by the total length. */
  readonly starts: Int32Array;
  readonly neighbours: Int32Array;
  readonly shares: Float64Array;
}

export function add(values: Float64Array, index: number, amount: number): void {
  values[index] = (values[index] ?? 0) + amount;
}

export function gap({ first, second }: Network, values: Float64Array, link: number): number {
  return (values[first[link] ?? 0] ?? 0) - (values[second[link] ?? 0] ?? 0);
}

/**
 * For each player, sums the flows of its links. A flow is multiplied by `asSecond` if the player is
 * the link's second player.
 */
export function playerSums(network: Network, flows: Float64Array, asSecond: 1 | -1): Float64Array {
  const sums = new Float64Array(network.players);
  for (let link = 0; link < flows.length; link++) {
    add(sums, network.first[link] ?? 0, flows[link] ?? 0);
    add(sums, network.second[link] ?? 0, asSecond * (flows[link] ?? 0));
  }
  return sums;
}

export function dot(one: Float64Array, other: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < one.length; index++) sum += (one[index] ?? 0) * (other[index] ?? 0);
  return sum;
}

function addTimes(values: Float64Array, times: number, other: Float64Array): void {
  for (let index = 0; index < values.length; index++)
    add(values, index, times * (other[index] ?? 0));
}

function centre(values: Float64Array): Float64Array {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index] ?? 0;
  for (let index = 0; index < values.length; index++) add(values, index, -sum / values.length);
  return values;
}

/**
 * Approximate Gaussian elimination, starting with the player who has the fewest neighbours. Exact
 * elimination would link all of a player's neighbours to each other. Here each neighbour gets one
 * random link with the same expected weight, so the graph never grows. The result is exact for a
 * chain of versions or a gauntlet.
 */
function eliminate({ players, first, second }: Network, weights: Float64Array): Elimination {
  const links = new Map<number, Map<number, number>>();
  for (let player = 0; player < players; player++) links.set(player, new Map());
  const join = (one: number, other: number, weight: number): void => {
    const sum = (links.get(one)?.get(other) ?? 0) + weight;
    links.get(one)?.set(other, sum);
    links.get(other)?.set(one, sum);
  };
  weights.forEach((weight, link) => join(first[link] ?? 0, second[link] ?? 0, weight));

  // A bucket queue: a player is added again when its degree changes, and stale entries are skipped.
  const byDegree: number[][] = [];
  let degree = 0;
  const file = (player: number): void => {
    const size = links.get(player)?.size ?? 0;
    (byDegree[size] ??= []).push(player);
    degree = Math.min(degree, size);
  };
  for (const player of links.keys()) file(player);

  const random = fixedRandom();
  const order: number[] = [];
  const totals: number[] = [];
  const starts = [0];
  const neighbours: number[] = [];
  const shares: number[] = [];
  while (links.size > 1) {
    const player = byDegree[degree]?.pop();
    if (player === undefined) degree++;
    if (player === undefined || links.get(player)?.size !== degree) continue;
    const around = [...(links.get(player) ?? [])].toSorted((a, b) => a[1] - b[1]);
    links.delete(player);
    let total = 0;
    const upTo = around.map(([, weight]) => (total += weight));
    for (const [place, [neighbour, weight]] of around.entries()) {
      links.get(neighbour)?.delete(player);
      neighbours.push(neighbour);
      shares.push(weight / total);
      if (place === around.length - 1) break;
      const heavier = total - (upTo[place] ?? 0);
      const [partner = 0] =
        around[firstReaching(upTo, total - random() * heavier, place + 1)] ?? [];
      join(neighbour, partner, (weight * heavier) / total);
    }
    for (const [neighbour] of around) file(neighbour);
    order.push(player);
    totals.push(total);
    starts.push(neighbours.length);
  }
  return {
    order: Int32Array.from(order),
    totals: Float64Array.from(totals),
    starts: Int32Array.from(starts),
    neighbours: Int32Array.from(neighbours),
    shares: Float64Array.from(shares),
  };
}

function firstReaching(ascending: readonly number[], value: number, from: number): number {
  let [low, high] = [from, ascending.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ascending[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function roughPotentials(elimination: Elimination, currents: Float64Array): Float64Array {
  const { order, totals, starts, neighbours, shares } = elimination;
  const passed = currents.slice();
  for (let step = 0; step < order.length; step++) {
    const current = passed[order[step] ?? 0] ?? 0;
    for (let entry = starts[step] ?? 0, end = starts[step + 1] ?? 0; entry < end; entry++)
      add(passed, neighbours[entry] ?? 0, (shares[entry] ?? 0) * current);
  }
  const potentials = new Float64Array(currents.length);
  for (let step = order.length - 1; step >= 0; step--) {
    const player = order[step] ?? 0;
    let potential = (passed[player] ?? 0) / (totals[step] ?? 1);
    for (let entry = starts[step] ?? 0, end = starts[step + 1] ?? 0; entry < end; entry++)
      potential += (shares[entry] ?? 0) * (potentials[neighbours[entry] ?? 0] ?? 0);
    potentials[player] = potential;
  }
  return centre(potentials);
}

export function currentsAt(
  network: Network,
  weights: Float64Array,
  values: Float64Array,
): Float64Array {
  const currents = new Float64Array(network.players);
  for (let link = 0; link < weights.length; link++) {
    const flow = (weights[link] ?? 0) * gap(network, values, link);
    add(currents, network.first[link] ?? 0, flow);
    add(currents, network.second[link] ?? 0, -flow);
  }
  return currents;
}

/** Preconditioned conjugate gradients, until the relative error is about `tolerance`. */
export function solverFor(network: Network, weights: Float64Array, tolerance: number): Solver {
  const elimination = eliminate(network, weights);
  return (currents) => {
    const potentials = new Float64Array(network.players);
    const residual = centre(currents.slice());
    let direction = roughPotentials(elimination, residual);
    let size = dot(residual, direction);
    const enough = size * tolerance ** 2;
    for (let round = 0; size > enough && round < 10 * network.players; round++) {
      const effect = currentsAt(network, weights, direction);
      const step = size / dot(direction, effect);
      addTimes(potentials, step, direction);
      addTimes(residual, -step, effect);
      const rough = roughPotentials(elimination, centre(residual));
      const next = dot(residual, rough);
      addTimes(rough, next / size, direction);
      [direction, size] = [rough, next];
    }
    return potentials;
  };
}
