/** The kernel identifies a variant by its index in this list, so new variants must go at the end. */
export const VARIANTS = [
  "international",
  "king-priority",
  "killer",
  "breakthrough",
  "losing",
  "frisian",
  "frysk",
] as const;

export type Variant = (typeof VARIANTS)[number];

/** Frysk! uses the Frisian rules with five men each, so any engine or stored kernel with Frisian can play it. */
export function rulesOf(variant: Variant): Variant {
  return variant === "frysk" ? "frisian" : variant;
}

export function numberOfRules(variant: Variant): number {
  return VARIANTS.indexOf(rulesOf(variant));
}
