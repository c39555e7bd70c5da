// Whether something that is said is good news or bad. A terminal shows that in colour.

export type Tone = "plain" | "good" | "caution" | "bad";

export interface TonedText {
  readonly text: string;
  readonly tone: Tone;
}
