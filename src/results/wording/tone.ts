// Whether a message is good or bad news. A terminal shows the tone as a colour.

export type Tone = "plain" | "good" | "caution" | "bad";

export interface TonedText {
  readonly text: string;
  readonly tone: Tone;
}

/** The maximum number of remarks of each kind, so that a large tournament's report stays short. */
export const MAX_REMARKS = 10;

export function firstRemarks(tone: Tone, texts: readonly string[]): TonedText[] {
  return texts.slice(0, MAX_REMARKS).map((text) => ({ text, tone }));
}
