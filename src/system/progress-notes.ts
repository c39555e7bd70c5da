// Progress messages from slow work, such as a build or a fetch. The command line prints them, and
// the library does not.

const INTERVAL_MS = 10_000;

let listener: ((note: string) => void) | undefined;

export function printProgressNotesWith(print: (note: string) => void): void {
  listener = print;
}

export function noteProgress(note: string): void {
  listener?.(note);
}

/** Runs `work`, and reports `describe(seconds)` every ten seconds until `work` is done. */
export async function withProgressNotes<T>(
  describe: (seconds: number) => string,
  work: () => Promise<T>,
): Promise<T> {
  const startMs = performance.now();
  const note = (): void => noteProgress(describe(Math.round((performance.now() - startMs) / 1000)));
  const timer = setInterval(note, INTERVAL_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}
