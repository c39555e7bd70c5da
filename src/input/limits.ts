const MB = 1024 * 1024;

/** Input beyond any of these limits is rejected quickly, with a message that names the limit. */
export const LIMITS = {
  pdnGameBytes: 8 * MB,
  ownBookBytes: 64 * MB,
  /** A book with so many positions is within `ownBookBytes`, both as built and as stored. */
  ownBookPositions: 100_000,
  variationNesting: 200,
  settingsFileBytes: MB,
  lineBytes: MB,
  bodyBytes: MB,
  buildSeconds: 30 * 60,
  buildLogBytes: 16 * MB,
  depth: 100,
  analysisLines: 64,
  concurrency: 1024,
  searchThreads: 256,
  engines: 1000,
  clockPeriods: 10,
  stages: 20,
  waitingTests: 1000,
  requestsPerSecond: 10,
} as const;

export function megabytes(bytes: number): string {
  return `${bytes / MB} MB`;
}
