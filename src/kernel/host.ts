// Functions that the kernel imports from its "host", the TypeScript code that runs it.

/** Milliseconds on a monotonic clock. */
export declare function now(): f64;

/** Polled during a search, which cannot be interrupted in any other way. */
export declare function stopRequested(): bool;

/** Called after each completed depth, when the search's results can be read. */
export declare function depthCompleted(): void;

/** Reads one entry of the tablebase for a combination of pieces. See `endgame/tablebase.ts`. */
export declare function tableEntry(material: i32, index: i32): i32;
