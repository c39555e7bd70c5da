// Running this release in a temporary folder, and keeping what it writes there.

import { strict as assert } from "node:assert";
import { execFileSync, spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { openSqlite } from "../../src/store/sqlite.js";
import { packageFile, packageVersion } from "../../src/system/package.js";

const MAIN = packageFile("dist/cli/main.js");
export const TARGET = packageFile(`test/data/formats/${packageVersion()}`);
export const DATABASE = "results/damarena.sqlite";

export const folder = mkdtempSync(join(tmpdir(), "damarena-formats-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
export const env: NodeJS.ProcessEnv = { ...process.env, DAMARENA_CACHE: join(folder, "cache") };

export function damarena(command: string): string {
  const options = { cwd: folder, env, encoding: "utf8", stdio: "pipe" } as const;
  return execFileSync(process.execPath, [MAIN, ...command.split(" ")], options);
}

export function start(command: string): ChildProcessWithoutNullStreams {
  return spawn(process.execPath, [MAIN, ...command.split(" ")], { cwd: folder, env });
}

export function write(file: string, content: string | Uint8Array): void {
  mkdirSync(dirname(resolve(folder, file)), { recursive: true });
  writeFileSync(resolve(folder, file), content);
}

export function keep(name: string): void {
  cpSync(join(folder, name), join(TARGET, name), { recursive: true });
}

export function keepPacked(name: string, as = name): void {
  const bytes = readFileSync(join(folder, name));
  for (const path of [folder, resolve(packageFile(""))])
    assert(!bytes.includes(path), `${name} holds the path ${path}`);
  write(join(TARGET, `${as}.gz`), gzipSync(bytes, { level: 9 }));
}

export function query<Row>(sql: string, ...values: unknown[]): Row[] {
  const db = openSqlite(join(folder, DATABASE), { readonly: true });
  const rows = db.prepare<unknown[], Row>(sql).all(...values);
  db.close();
  return rows;
}

export function gamesOf(name: string): unknown[] {
  return query(
    `SELECT moves, result FROM games JOIN runs ON runs.id = run
     WHERE name = ? AND standing = 'counted' ORDER BY pairing, number`,
    name,
  );
}

/** Interrupts a command once the run of this name has so many games. */
export async function interrupt(
  child: ChildProcessWithoutNullStreams,
  run: string,
  games = 4,
): Promise<void> {
  const ended = once(child, "exit");
  while (child.exitCode === null && gamesOf(run).length < games) await sleep(5);
  child.kill("SIGINT");
  await ended;
  assert.deepEqual(query("SELECT status FROM runs WHERE name = ?", run), [
    { status: "interrupted" },
  ]);
}

/** Runs keep full paths, which mean nothing on another machine, so those are made relative. */
export function keepDatabase(name: string): void {
  const db = openSqlite(join(folder, DATABASE));
  for (const place of ["runs.settings", "seats.definition", "jobs.spec", "job_steps.result"]) {
    const [table, column] = place.split(".");
    const update = `UPDATE ${table} SET ${column} = replace(replace(${column}, ?, ''), ?, '.')`;
    db.prepare(update).run(`${folder}/`, folder);
  }
  db.close();
  damarena("db compact");
  keepPacked(DATABASE, name);
}
