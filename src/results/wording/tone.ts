// Whether a message is good or bad news. A terminal shows the tone as a colour.

export type Tone = "plain" | "good" | "caution" | "bad";

export interface TonedText {
  readonly text: string;
  readonly tone: Tone;
}
