/** A user's text on one line, without control characters or escape sequences. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}
