import { existsSync } from "node:fs";
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import type * as z from "zod";
import { read, wholeNumber } from "../input/values.js";
import { withStore, type Store } from "../store/store.js";
import { InputError, RunError } from "../system/errors.js";
import { PublicStore } from "./public/store.js";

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

/** The only path whose body may be large. Its route checks the token, and then applies a limit. */
export const UPLOAD_PATH = "/lab/uploads";

export function limitedBody(maxSize: number, message: string): MiddlewareHandler {
  const onError = (context: Context): never => {
    // The rest of the body is not read, so the connection cannot carry another request.
    context.header("Connection", "close");
    throw new HTTPException(413, { message });
  };
  return bodyLimit({ maxSize, onError });
}

export function orNotFound<T>(find: () => T): T {
  try {
    return find();
  } catch (error) {
    throw error instanceof InputError ? new HTTPException(404, { message: error.message }) : error;
  }
}

declare module "hono" {
  interface ContextVariableMap {
    /** True for a lab's members. Without a lab, true for a browser on the server's own machine. */
    trusted?: boolean;
  }
}

/** Whether the client is untrusted. Such a client sees only the fields that the allow-lists in `public/` name. */
export function isStranger(context: Context): boolean {
  return context.get("trusted") !== true;
}

/** Opens the database as the sender of this request may see it. */
export function withDatabase<T>(
  context: Context,
  file: string,
  use: (store: Store) => T | Promise<T>,
): Promise<T> {
  const stranger = isStranger(context);
  if (!existsSync(file))
    throw new HTTPException(404, {
      message: `there is no database${stranger ? "" : ` at ${file}`} yet; play a match first`,
    });
  if (!stranger) return withStore(file, "read", use);

  // An error about the request is safe to show. An error about the file contains its path, so it is hidden.
  let requestError: unknown;
  return withStore(file, "read", async (store) => {
    try {
      return await use(new PublicStore(store));
    } catch (error) {
      throw (requestError = error);
    }
  }).catch((error: unknown) => {
    throw error instanceof InputError && error !== requestError
      ? new RunError(error.message)
      : error;
  });
}

export const COUNT = wholeNumber(0, Number.MAX_SAFE_INTEGER);
