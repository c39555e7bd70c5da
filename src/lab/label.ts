import { expected, text } from "../input/values.js";

const LONGEST = 100;

/** The name of a test, an engine or a token, which others will see in lists and logs. */
export const LABEL = text.refine(
  (value) => value.length <= LONGEST && !/\p{Cc}/u.test(value),
  expected(`one line of at most ${LONGEST} characters`),
);
