// The access tokens of a lab. Only their hashes are stored, so a database copy gives no access.

import { randomBytes } from "node:crypto";
import { unknownName } from "../../input/suggestions.js";
import { contentHash } from "../../system/content-hash.js";
import { InputError, quoted } from "../../system/errors.js";
import type { Store } from "../store.js";

/** The owner of a token. */
export interface Member {
  readonly id: number;
  readonly name: string;
}

export interface TokenSummary {
  readonly name: string;
  readonly created: string;
  readonly revoked: string | null;
}

export const SIGN_IN_SECONDS = 30 * 24 * 3600;

function randomSecret(): string {
  return `dama_${randomBytes(32).toString("base64url")}`;
}

export function allTokens(store: Store): TokenSummary[] {
  return store.sql<TokenSummary>("SELECT name, created, revoked FROM tokens ORDER BY id").all();
}

function namesInUse(store: Store): string[] {
  return allTokens(store).flatMap(({ name, revoked }) => (revoked === null ? name : []));
}

export function issueToken(store: Store, name: string): string {
  const token = randomSecret();
  store.write(() => {
    if (namesInUse(store).includes(name))
      throw new InputError(`${quoted(name)} has a token; revoke it first, or choose another name`);
    store
      .sql("INSERT INTO tokens (name, hash, created) VALUES (?, ?, ?)")
      .run(name, contentHash(token), new Date().toISOString());
  });
  return token;
}

export function revokeToken(store: Store, name: string): void {
  const { changes } = store
    .sql("UPDATE tokens SET revoked = ? WHERE name = ? AND revoked IS NULL")
    .run(new Date().toISOString(), name);
  if (changes === 0) throw new InputError(unknownName("token", name, namesInUse(store)));
}

export function memberWithToken(store: Store, token: string): Member | undefined {
  return store
    .sql<Member>("SELECT id, name FROM tokens WHERE hash = ? AND revoked IS NULL")
    .get(contentHash(token));
}

/** Returns a secret for a browser cookie. It is valid until it expires or the token is revoked. */
export function signIn(store: Store, { id }: Member): string {
  const cookie = randomSecret();
  const expires = new Date(Date.now() + 1000 * SIGN_IN_SECONDS).toISOString();
  store.sql("DELETE FROM sign_ins WHERE expires < ?").run(new Date().toISOString());
  store.sql("INSERT INTO sign_ins VALUES (?, ?, ?)").run(contentHash(cookie), id, expires);
  return cookie;
}

export function signOut(store: Store, cookie: string): void {
  store.sql("DELETE FROM sign_ins WHERE hash = ?").run(contentHash(cookie));
}

export function memberWithCookie(store: Store, cookie: string): Member | undefined {
  return store
    .sql<Member>(
      `SELECT id, name FROM sign_ins JOIN tokens ON id = token
       WHERE sign_ins.hash = ? AND expires > ? AND revoked IS NULL`,
    )
    .get(contentHash(cookie), new Date().toISOString());
}
