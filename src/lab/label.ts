import { expected, text } from "../input/values.js";

const MAX_LENGTH = 100;

/** The name of a test, an engine or a token, which others will see in lists and logs. */
export const LABEL = text.refine(
  (value) => value.length <= MAX_LENGTH && !/\p{Cc}/u.test(value),
  expected(`one line of at most ${MAX_LENGTH} characters`),
);
