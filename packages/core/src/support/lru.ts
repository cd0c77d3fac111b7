/** A map that forgets its least recently used values once their total size passes a bound. */
export class Lru<Value> {
  readonly #slots = new Map<string, { value: Value; bytes: number }>();
  readonly #maxBytes: number;
  #bytes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get(key: string): Value | undefined {
    const slot = this.#slots.get(key);
    if (!slot) return undefined;
    this.#slots.delete(key);
    this.#slots.set(key, slot);
    return slot.value;
  }

  /** `valueBytes` defaults to the size of a small record. */
  set(key: string, value: Value, valueBytes = 128): void {
    this.delete(key);
    const bytes = valueBytes + 2 * key.length + SLOT_BYTES;
    if (bytes > this.#maxBytes) return;
    this.#slots.set(key, { value, bytes });
    this.#bytes += bytes;
    if (this.#bytes <= this.#maxBytes) return;
    for (const oldest of this.#slots.keys()) {
      this.delete(oldest);
      if (this.#bytes <= this.#maxBytes) return;
    }
  }

  delete(key: string): void {
    this.#bytes -= this.#slots.get(key)?.bytes ?? 0;
    this.#slots.delete(key);
  }
}

const SLOT_BYTES = 96;

export const MEBIBYTE: number = 1024 * 1024;
