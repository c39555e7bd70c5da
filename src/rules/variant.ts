/** The kernel knows a variant by its place in this list, so new ones go at the end. */
export const VARIANTS = [
  "international",
  "king-priority",
  "killer",
  "breakthrough",
  "losing",
  "frisian",
] as const;

export type Variant = (typeof VARIANTS)[number];
