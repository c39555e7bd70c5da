// Progress messages from slow work, such as a build or a fetch. The command line prints them, and
// the library does not.

let listener: ((note: string) => void) | undefined;

export function printProgressNotesWith(print: (note: string) => void): void {
  listener = print;
}

export function noteProgress(note: string): void {
  listener?.(note);
}

/** Runs `work`, and reports `describe(seconds)` every `intervalMs` until it is done. */
export async function withProgressNotes<T>(
  intervalMs: number,
  describe: (seconds: number) => string,
  work: () => Promise<T>,
): Promise<T> {
  const startMs = performance.now();
  const note = (): void => noteProgress(describe(Math.round((performance.now() - startMs) / 1000)));
  const timer = setInterval(note, intervalMs);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}
