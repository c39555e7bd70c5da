// Temporary files for the steps of an export that must see all positions at once.

import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeSync } from "node:fs";
import { join } from "node:path";
import { causeOf, RunError } from "../../system/errors.js";
import { checkpoint } from "../../system/event-loop.js";
import { RECORD_BYTES, Records, type Batches } from "./records.js";

export interface Scratch {
  readonly folder: string;
  /** The approximate number of records that are held in memory at a time. */
  readonly inMemory: number;
  readonly signal?: AbortSignal;
}

type Transfer = (file: number, bytes: Uint8Array, from: number, size: number, at: number) => number;

/** A temporary file that is unlinked once it is open, so that a killed export leaves no file. */
export class ScratchFile {
  private readonly descriptor: number;

  constructor(private readonly folder: string) {
    const path = join(folder, `damarena-${randomUUID()}.tmp`);
    this.descriptor = this.explained(() => openSync(path, "wx+"));
    this.explained(() => unlinkSync(path));
  }

  write(bytes: Uint8Array, at: number): void {
    this.transfer(writeSync, bytes, at);
  }

  read(bytes: Uint8Array, at: number): void {
    this.transfer(readSync, bytes, at);
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private transfer(call: Transfer, bytes: Uint8Array, at: number): void {
    this.explained(() => {
      for (let done = 0; done < bytes.length;) {
        const count = call(this.descriptor, bytes, done, bytes.length - done, at + done);
        if (count === 0) throw new Error("it ends early");
        done += count;
      }
    });
  }

  private explained<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw new RunError(`${this.folder}: cannot use a temporary file there: ${causeOf(error)}`);
    }
  }
}

/** A list of records on the disk. */
export class Spool {
  length = 0;
  private readonly file: ScratchFile;

  constructor(readonly scratch: Scratch) {
    this.file = new ScratchFile(scratch.folder);
  }

  async fill(batches: Batches): Promise<void> {
    for await (const batch of batches) this.write(batch, this.length);
  }

  write(records: Records, first: number): void {
    this.file.write(records.bytes, first * RECORD_BYTES);
    this.length = Math.max(this.length, first + records.length);
  }

  read(records: Records, first: number): Records {
    this.file.read(records.bytes, first * RECORD_BYTES);
    return records;
  }

  /** Yields the records from `first` up to `end`. Each batch is read into `buffer`. */
  async *batches(buffer: Records, first = 0, end = this.length): Batches {
    for (let at = first; at < end; at += buffer.length) {
      await checkpoint(this.scratch.signal);
      yield this.read(buffer.part(0, Math.min(buffer.length, end - at)), at);
    }
  }

  close(): void {
    this.file.close();
  }
}
