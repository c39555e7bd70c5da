// The weights, book and tables that a worker holds. The page downloads them, and keeps them for the next
// worker, so that ending a worker never wastes a download.

const files = new Map<string, Uint8Array>();

/** Ends a job that lacks a file. The page then sends the job again, with that file. */
export class MissingFile extends Error {
  constructor(readonly path: string) {
    super(`${path} is not loaded`);
  }
}

export async function addFile(path: string, compressed: Uint8Array<ArrayBuffer>): Promise<void> {
  const stream = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const contents = await new Response(stream).arrayBuffer().catch(() => {
    throw new Error(`the file ${path} is damaged`);
  });
  files.set(path, new Uint8Array(contents));
}

export function hasFile(path: string): boolean {
  return files.has(path);
}

/** Returns a file's contents. `length` is the length that the kernel expects, if it reads the file. */
export function contentsOf(path: string, length?: number): Uint8Array {
  const contents = files.get(path);
  if (contents === undefined) throw new MissingFile(path);
  if (length !== undefined && contents.length !== length)
    throw new Error(`the file ${path} belongs to another version; reload the page`);
  return contents;
}
