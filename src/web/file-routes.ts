// Serves the page's files. A browser may keep them, but must ask whether they have changed before
// each use, so it never runs a stale file after an upgrade. A page that was opened before an
// upgrade names its edition, and is refused the files of another.

import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { Hono } from "hono";
import { accepts } from "hono/accepts";
import { etag } from "hono/etag";
import { HTTPException } from "hono/http-exception";
import { contentHash } from "../system/content-hash.js";
import { messageOf, RunError } from "../system/errors.js";
import { KERNEL_PATH, OTHER_EDITION } from "./engine-files.js";
import { ZLIB_TYPE, type PlayFile } from "./play-files.js";

interface Prepared {
  readonly hash: string;
  readonly plain: Uint8Array<ArrayBuffer>;
  readonly gzipped: Uint8Array<ArrayBuffer> | undefined;
}

async function prepare(file: PlayFile): Promise<Prepared> {
  const plain = new Uint8Array(await file.contents());
  const gzipped = file.type === ZLIB_TYPE ? undefined : await promisify(gzip)(plain);
  return { hash: contentHash(plain), plain, gzipped: gzipped && new Uint8Array(gzipped) };
}

/** Identifies the page's code, which also decides the format of every other file. */
export async function editionOf(files: readonly PlayFile[]): Promise<string> {
  const code = files.filter(({ path }) => path.endsWith(".js") || path === KERNEL_PATH);
  const contents = await Promise.all(code.map((file) => file.contents()));
  return contentHash(Buffer.concat(contents)).slice(0, 16);
}

export function fileRoutes(files: readonly PlayFile[], edition: string): Hono {
  const app = new Hono();
  for (const file of files) {
    let prepared: Promise<Prepared> | undefined;
    app.get(`/${file.path}`, etag(), async (context) => {
      if ((context.req.query("edition") ?? edition) !== edition)
        throw new HTTPException(OTHER_EDITION, { message: "this file belongs to another version" });
      prepared ??= prepare(file).catch((error: unknown) => {
        prepared = undefined;
        // The message may name a folder. The server shows a `RunError` only to its own user.
        throw new RunError(messageOf(error));
      });
      const { hash, plain, gzipped } = await prepared;
      const encoding = accepts(context, {
        header: "Accept-Encoding",
        supports: ["gzip"],
        default: "identity",
      });
      const compressed = encoding === "gzip" ? gzipped : undefined;
      return context.body(compressed ?? plain, 200, {
        "Content-Type": file.type,
        "Cache-Control": "no-cache",
        Vary: "Accept-Encoding",
        ETag: `W/"${hash}"`,
        ...(compressed && { "Content-Encoding": "gzip" }),
      });
    });
  }
  return app;
}
