/** The kernel identifies a variant by its index in this list, so add new variants at the end. */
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

/** Frysk! is Frisian with five men each, so any engine that plays Frisian can play it. */
export function rulesOf(variant: Variant): Variant {
  return variant === "frysk" ? "frisian" : variant;
}

export function numberOfRules(variant: Variant): number {
  return VARIANTS.indexOf(rulesOf(variant));
}
