// Rewrites a kernel's WebAssembly to import a shared memory, which several threads can use. Kernels
// are not built that way, because V8 ignores shared memory when it schedules garbage collection. A
// tournament that starts many engines would then never free their hash tables.

import { namingShortage } from "../system/errors.js";
import { compileKernel } from "./kernel-file.js";

// From the WebAssembly binary format, and its threads proposal.
const HEADER_BYTES = 8;
const IMPORT_SECTION = 2;
const MEMORY_SECTION = 5;
const MEMORY_IMPORT = 2;
const SHARED_LIMITS = 3;
const MAX_PAGES = 65_536;

function makeLeb128(value: number): number[] {
  return value < 128 ? [value] : [128 | (value & 127), ...makeLeb128(value >>> 7)];
}

function parseLeb128(bytes: Uint8Array): { value: number; rest: Uint8Array } {
  const length = bytes.findIndex((byte) => byte < 128) + 1;
  const value = bytes.subarray(0, length).reduceRight((sum, byte) => sum * 128 + (byte & 127), 0);
  return { value, rest: bytes.subarray(length) };
}

function makeName(name: string): number[] {
  return [name.length, ...new TextEncoder().encode(name)];
}

function* sectionsOf(code: Uint8Array): Generator<{ id: number; body: Uint8Array }> {
  for (let left = code.subarray(HEADER_BYTES); left[0] !== undefined;) {
    const { value: size, rest } = parseLeb128(left.subarray(1));
    yield { id: left[0], body: rest.subarray(0, size) };
    left = rest.subarray(size);
  }
}

function withMemoryImport(imports: Uint8Array, pages: number): Uint8Array {
  const { value: count, rest } = parseLeb128(imports);
  const type = [MEMORY_IMPORT, SHARED_LIMITS, ...makeLeb128(pages), ...makeLeb128(MAX_PAGES)];
  return Uint8Array.of(
    ...makeLeb128(count + 1),
    ...rest,
    ...makeName("host"),
    ...makeName("memory"),
    ...type,
  );
}

function joined(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  for (const part of parts) {
    whole.set(part, end);
    end += part.length;
  }
  return whole;
}

export interface SharedKernel {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
}

export function withSharedMemory(code: Uint8Array): SharedKernel {
  const sections = [...sectionsOf(code)];
  const memories = sections.find(({ id }) => id === MEMORY_SECTION);
  if (memories === undefined) throw new Error("the kernel defines no memory");
  // The section starts with two bytes, the number of memories and a flag. The minimum size is next.
  const pages = parseLeb128(memories.body.subarray(2)).value;
  const rewritten = sections
    .filter((section) => section !== memories)
    .flatMap(({ id, body }) => {
      const changed = id === IMPORT_SECTION ? withMemoryImport(body, pages) : body;
      return [Uint8Array.of(id, ...makeLeb128(changed.length)), changed];
    });
  return {
    module: compileKernel(joined([code.subarray(0, HEADER_BYTES), ...rewritten])),
    memory: namingShortage(
      () => new WebAssembly.Memory({ initial: pages, maximum: MAX_PAGES, shared: true }),
    ),
  };
}

const standIns = new WeakMap<WebAssembly.Memory, ArrayBuffer>();

/**
 * Makes V8 collect an unused shared memory soon. V8 ignores the size of shared memory, so this
 * attaches an ordinary buffer of equal size. The buffer is never written, so it uses no RAM.
 */
export function countAsGarbage(memory: WebAssembly.Memory): void {
  standIns.set(memory, new ArrayBuffer(memory.buffer.byteLength));
}
