export const COLOURS = ["white", "black"] as const;

export type Colour = (typeof COLOURS)[number];

export type ByColour<T> = Record<Colour, T>;

export const COLOUR_NAMES: ByColour<string> = { white: "White", black: "Black" };

export function opposite(colour: Colour): Colour {
  return colour === "white" ? "black" : "white";
}

export function byColour<T>(make: (colour: Colour) => T): ByColour<T> {
  return { white: make("white"), black: make("black") };
}
