// NumPy's file format, version 1.0: a header that describes the array, and then its bytes.

import { closeSync, openSync, writeFileSync, writeSync } from "node:fs";
import { InputError } from "../../system/errors.js";
import { isStream, publish, type Output } from "../../system/output-file.js";
import { RECORD_FIELDS, type Batches } from "./records.js";

/**
 * The header has the same size for any number of records, so that a program can skip it without
 * reading it.
 */
const HEADER_BYTES = 256;
const MAGIC = "\x93NUMPY\x01\x00";
const LENGTH_BYTES = 2;

function headerFor(records: number): Buffer {
  const fields = RECORD_FIELDS.map(([name, type]) => `('${name}', '${type}')`).join(", ");
  const text = `{'descr': [${fields}], 'fortran_order': False, 'shape': (${records},), }`;
  const length = HEADER_BYTES - MAGIC.length - LENGTH_BYTES;
  const header = Buffer.from(`${MAGIC}\0\0${text.padEnd(length - 1)}\n`, "latin1");
  header.writeUInt16LE(length, MAGIC.length);
  return header;
}

export async function writeNpy(output: Output, batches: Batches): Promise<void> {
  const { file } = output;
  if (isStream(file) || /\.gz$/i.test(file)) {
    throw new InputError(
      `${file}: npy is mapped into memory, so it needs a plain file; only text and csv can be piped or gzipped`,
    );
  }
  await publish(output, async (draft) => {
    const descriptor = openSync(draft, "w");
    try {
      // Write the real header last, so that NumPy rejects the file if the export is killed.
      writeFileSync(descriptor, new Uint8Array(HEADER_BYTES));
      let records = 0;
      for await (const batch of batches) {
        writeFileSync(descriptor, batch.bytes);
        records += batch.length;
      }
      writeSync(descriptor, headerFor(records), 0, HEADER_BYTES, 0);
    } finally {
      closeSync(descriptor);
    }
  });
}
