import { existsSync } from "node:fs";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type * as z from "zod";
import { read, wholeNumber } from "../input/values.js";
import { withStore, type Store } from "../store/store.js";
import { InputError } from "../system/errors.js";

/**
 * A form on another site cannot send the JSON content type, so requiring it also guards against
 * CSRF.
 */
export async function bodyOf<T>({ req }: Context, schema: z.ZodType<T>): Promise<T> {
  if (!/^application\/json\b/.test(req.header("content-type") ?? "")) {
    throw new HTTPException(415, { message: "the body must be application/json" });
  }
  const body: unknown = await req.json().catch((error: unknown) => {
    throw error instanceof SyntaxError ? new InputError("the body is not JSON") : error;
  });
  return read(schema, body);
}

/** Runs `find`, and turns its `InputError` into a 404. */
export function orNotFound<T>(find: () => T): T {
  try {
    return find();
  } catch (error) {
    throw error instanceof InputError ? new HTTPException(404, { message: error.message }) : error;
  }
}

export function withDatabase<T>(file: string, use: (store: Store) => T | Promise<T>): Promise<T> {
  if (!existsSync(file))
    throw new HTTPException(404, {
      message: `there is no database at ${file} yet; play a match first`,
    });
  return withStore(file, "read", use);
}

export const COUNT = wholeNumber(0, Number.MAX_SAFE_INTEGER);
