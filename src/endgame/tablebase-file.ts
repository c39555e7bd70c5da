// The tablebase file for one combination of pieces. Its 16-byte header has the letters "DAMT" and
// three little-endian 32-bit numbers: the format version, the kernel's id for the combination, and
// the CRC-32 of the data. The data has one byte for each position of each table.

import { closeSync, openSync, readSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { cacheFolder } from "../system/cache.js";
import { causeOf, InputError } from "../system/errors.js";
import { hint } from "../system/hints.js";
import { publish } from "../system/output-file.js";
import { bytesOf, type Material } from "./material.js";

const MAGIC = "DAMT";
const FORMAT_VERSION = 1;
const HEADER_BYTES = 16;

export function tablebaseFolder(): string {
  return join(cacheFolder(), "tables");
}

export function tablebaseFile({ name }: Material): string {
  return join(tablebaseFolder(), `${name}.damt`);
}

function headerOf(material: Material, entries: Uint8Array): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, MAGIC);
  const numbers = [FORMAT_VERSION, material.slices[0]?.id ?? 0, crc32(entries)];
  for (const [index, value] of numbers.entries()) header.writeUInt32LE(value, 4 + 4 * index);
  return header;
}

export function writeTablebaseFile(material: Material, entries: Uint8Array): Promise<void> {
  return publish({ file: tablebaseFile(material), force: true }, (draft) =>
    writeFile(draft, [headerOf(material, entries), entries]),
  );
}

function readInto(file: string, parts: readonly Uint8Array[]): void {
  const handle = openSync(file, "r");
  try {
    for (const part of parts) {
      for (let length = 0, got = 1; length < part.length && got > 0; length += got) {
        got = readSync(handle, part, length, part.length - length, null);
      }
    }
  } finally {
    closeSync(handle);
  }
}

/** Thrown for a file with the wrong length or checksum. Rebuilding the file fixes it. */
export class DamagedTablebaseFile extends InputError {}

/** Reads the file into `entries`, and verifies its length and checksum. */
export function readTablebaseFile(material: Material, entries: Uint8Array): void {
  const file = tablebaseFile(material);
  const header = Buffer.alloc(HEADER_BYTES);
  try {
    readInto(file, [header, entries]);
  } catch (error) {
    throw new InputError(`${file}: cannot read it: ${causeOf(error)}`);
  }
  if (header.toString("latin1", 0, 4) === MAGIC && header.readUInt32LE(4) > FORMAT_VERSION) {
    throw new InputError(`${file}: a newer damarena built this table; upgrade, or delete it`);
  }
  const whole = statSync(file).size === HEADER_BYTES + bytesOf(material);
  if (whole && header.equals(headerOf(material, entries))) return;
  const command = hint(["tablebase", "build"], { pieces: material.pieces });
  throw new DamagedTablebaseFile(
    `${file}: the table is ${whole ? "damaged" : "not of the right length"}; ${command} replaces it`,
  );
}
