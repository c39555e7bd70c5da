import fc from "fast-check";

/** Any placing of pieces that a FEN allows, as a state of the reference rules. */
export function states(variant, { fewest = 2, most = 30, kings = 3 } = {}) {
  const piece = fc.record({
    square: fc.integer({ min: 1, max: 50 }),
    colour: fc.constantFrom("white", "black"),
    tenth: fc.integer({ min: 0, max: 9 }),
  });
  const placing = fc.uniqueArray(piece, {
    selector: ({ square }) => square,
    minLength: fewest,
    maxLength: most,
    size: "max",
  });
  return fc.noBias(fc.tuple(fc.constantFrom("white", "black"), placing)).map(([turn, placed]) => {
    const pieces = new Map();
    for (const { square, colour, tenth } of placed) {
      const king = tenth < kings || (colour === "white" ? square <= 5 : square >= 46);
      const full = [...pieces.values()].filter((other) => other.colour === colour).length === 20;
      if (!full && !(king && variant === "breakthrough")) pieces.set(square, { colour, king });
    }
    return { variant, turn, pieces };
  });
}

/** A repeatable stream of numbers from 0 up to 1. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}
