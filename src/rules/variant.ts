/** The kernel knows a variant's rules by their place in this list, so new ones go at the end. */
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

/** Frysk! is Frisian from five men each, so that any engine or stored kernel that has Frisian can play it. */
export function rulesOf(variant: Variant): Variant {
  return variant === "frysk" ? "frisian" : variant;
}

export function numberOfRules(variant: Variant): number {
  return VARIANTS.indexOf(rulesOf(variant));
}
