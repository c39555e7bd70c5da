/** An error in the user's input. The message says where it is, what is wrong, and how to fix it. */
export class InputError extends Error {
  override readonly name = "InputError";
}

/** A failure at run time that is caused neither by the input nor by a bug, such as a full disk. */
export class RunError extends Error {
  override readonly name = "RunError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** Returns the operating system's description of a failed call, without Node's prefix and path. */
export function causeOf(error: unknown): string {
  const errno = error instanceof Error && "errno" in error ? Number(error.errno) : 0;
  const zlib = codeOf(error)?.startsWith("Z_") ?? false;
  // An import of a Node module would keep this file out of the browser.
  const { getSystemErrorMap } = process.getBuiltinModule("node:util");
  return (zlib ? undefined : getSystemErrorMap().get(errno)?.[1]) ?? messageOf(error);
}

const SHORTAGES: readonly (readonly [RegExp, string])[] = [
  [
    /\bE[MN]FILE\b/,
    "the limit on open files is reached; raise it with ulimit -n, or lower --concurrency",
  ],
  [
    /\bEAGAIN\b/,
    "the limit on processes is reached; raise it with ulimit -u, or lower --concurrency",
  ],
  [
    /WebAssembly\.\w+\(\).*allocate/i,
    "there is too little address space for WebAssembly, which reserves 10 GB for each engine; raise the limit with ulimit -v, or set NODE_OPTIONS=--disable-wasm-trap-handler and lower --concurrency if that is not enough",
  ],
  [/\bENOMEM\b/, "the machine is out of memory; lower --concurrency"],
];

/** If the error means that the machine ran out of a resource, returns a message with advice. */
export function shortageOf(error: unknown): string | undefined {
  return SHORTAGES.find(([sign]) => sign.test(`${codeOf(error)} ${messageOf(error)}`))?.[1];
}

/**
 * Runs `allocate`, and turns a resource shortage into an error with advice. This must happen in the
 * failing thread, because only the error's message is passed to other threads.
 */
export function namingShortage<T>(allocate: () => T): T {
  try {
    return allocate();
  } catch (error) {
    const shortage = shortageOf(error);
    throw shortage === undefined ? error : new RunError(shortage);
  }
}

/** Runs `read`, and prefixes the message of any `InputError` with `place`. */
export function at<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) throw new InputError(`${place}: ${error.message}`);
    throw error;
  }
}

/** Quotes, escapes and shortens user text, so that it fits in a one-line message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text);
}

/** The asynchronous version of `at`. */
export function atAsync<T>(place: string, read: () => Promise<T>): Promise<T> {
  return read().catch((error: unknown) =>
    at(place, () => {
      throw error;
    }),
  );
}
