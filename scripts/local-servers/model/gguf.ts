/** Writes GGUF version 3, the model file that llama.cpp and Ollama read. All numbers are little-endian. */

/** A metadata value: its type code and its encoding. */
export interface Value {
  type: number;
  bytes: Buffer;
}

export interface Tensor {
  name: string;
  /** The fastest-varying dimension comes first. */
  shape: number[];
  values: Float32Array;
}

const VERSION = 3;
const ALIGNMENT = 32;
const F32_TENSOR = 0;

function encode(size: number, write: (bytes: Buffer) => void): Buffer {
  const bytes = Buffer.alloc(size);
  write(bytes);
  return bytes;
}

const word = (n: number): Buffer => encode(4, (bytes) => bytes.writeUInt32LE(n));
const long = (n: number): Buffer => encode(8, (bytes) => bytes.writeBigUInt64LE(BigInt(n)));
const sized = (text: string): Buffer => Buffer.concat([long(Buffer.byteLength(text)), Buffer.from(text)]);
const padded = (bytes: Buffer): Buffer =>
  Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

export const u32 = (n: number): Value => ({ type: 4, bytes: word(n) });
export const i32 = (n: number): Value => ({ type: 5, bytes: word(n >>> 0) });
export const f32 = (n: number): Value => ({ type: 6, bytes: encode(4, (bytes) => bytes.writeFloatLE(n)) });
export const bool = (flag: boolean): Value => ({ type: 7, bytes: Buffer.of(Number(flag)) });
export const string = (text: string): Value => ({ type: 8, bytes: sized(text) });

export function array(elements: Value[]): Value {
  const [first] = elements;
  if (!first) throw new Error("A GGUF array takes its type from its first element, and this one is empty.");
  const parts = [word(first.type), long(elements.length), ...elements.map(({ bytes }) => bytes)];
  return { type: 9, bytes: Buffer.concat(parts) };
}

export function gguf(metadata: Record<string, Value>, tensors: Tensor[]): Buffer {
  const entries = Object.entries(metadata);
  const header = [Buffer.from("GGUF"), word(VERSION), long(tensors.length), long(entries.length)];
  for (const [key, { type, bytes }] of entries) header.push(sized(key), word(type), bytes);

  const data: Buffer[] = [];
  let offset = 0;
  for (const { name, shape, values } of tensors) {
    header.push(sized(name), word(shape.length), ...shape.map(long), word(F32_TENSOR), long(offset));
    const bytes = padded(Buffer.from(values.buffer, values.byteOffset, values.byteLength));
    data.push(bytes);
    offset += bytes.length;
  }
  return Buffer.concat([padded(Buffer.concat(header)), ...data]);
}
