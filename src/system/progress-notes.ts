// Slow work that any command may need, such as a build or a fetch, says here what it is doing. The
// command line prints the notes, and the library stays silent.

let listener: ((note: string) => void) | undefined;

export function printProgressNotesWith(print: (note: string) => void): void {
  listener = print;
}

export function noteProgress(note: string): void {
  listener?.(note);
}

/** Notes `describe(seconds)` at every interval for as long as `work` takes. */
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
