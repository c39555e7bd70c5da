// Reads a submitted test from a request: as JSON, or as a form that also has a file of weights.

import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { LIMITS, megabytes } from "../../input/limits.js";
import { anyText, read, table } from "../../input/values.js";
import { PRIORITY } from "../../lab/actions.js";
import { submittedWith, type Receipt } from "../../store/lab/tests.js";
import type { Member } from "../../store/lab/tokens.js";
import type { Store } from "../../store/store.js";
import { contentHash } from "../../system/content-hash.js";
import { InputError } from "../../system/errors.js";
import { MAX_FILE_BYTES } from "../../system/file-limit.js";
import { bodyOf, limitedBody } from "../requests.js";

const FIELDS = table({ file: anyText, priority: PRIORITY.default(0) });
const TOO_LARGE = `a file of weights is limited to ${megabytes(MAX_FILE_BYTES)}`;

export interface Submission {
  readonly file: string;
  readonly priority: number;
  readonly weights?: Uint8Array;
}

/** Returns `undefined` if the request has no `Idempotency-Key` header. */
export function keyOf({ req }: Context): string | undefined {
  const key = req.header("idempotency-key");
  if (key === undefined || /^[\w-]{1,100}$/.test(key)) return key;
  throw new InputError("Idempotency-Key: expected at most 100 letters, digits, - and _");
}

export function receiptOf(key: string, { file, priority, weights }: Submission): Receipt {
  const content = JSON.stringify([file, priority, weights && contentHash(weights)]);
  return { key, hash: contentHash(Buffer.from(content)) };
}

/** Returns the number of the test that the same submission has already queued, if there is one. */
export function alreadyQueued(store: Store, member: Member, receipt?: Receipt): number | undefined {
  const earlier = receipt && submittedWith(store, member, receipt.key);
  if (earlier === undefined || earlier.hash === receipt?.hash) return earlier?.test;
  const message = `an earlier version of this submission is already queued as test ${earlier.test}`;
  throw new HTTPException(409, { message });
}

export function plainSubmission(context: Context): Promise<Submission> {
  return bodyOf(context, FIELDS);
}

/** Limits the body of an upload. It may read the body, so it must run after the token's check. */
export const uploadLimit = limitedBody(MAX_FILE_BYTES + LIMITS.bodyBytes, TOO_LARGE);

/** The name of the uploaded file is never read. */
export async function submissionWithWeights({ req }: Context): Promise<Submission> {
  if (!/^multipart\/form-data\b/.test(req.header("content-type") ?? ""))
    throw new HTTPException(415, { message: "the body must be multipart/form-data" });
  const form = await req.raw.formData().catch(() => {
    throw new InputError("the form is damaged or incomplete");
  });
  const { weights, ...fields } = Object.fromEntries(form);
  if (!(weights instanceof Blob)) throw new InputError("weights: expected a file");
  if (weights.size > MAX_FILE_BYTES) throw new HTTPException(413, { message: TOO_LARGE });
  if (weights.size === 0) throw new InputError("weights: the file is empty");
  const { file, priority } = read(FIELDS, fields);
  if (Buffer.byteLength(file) > LIMITS.settingsFileBytes) {
    const message = `a settings file is limited to ${megabytes(LIMITS.settingsFileBytes)}`;
    throw new HTTPException(413, { message });
  }
  // A form sends every line break as CRLF.
  const text = file.replaceAll("\r\n", "\n");
  return { file: text, priority, weights: new Uint8Array(await weights.arrayBuffer()) };
}
