export const MEBIBYTE: number = 1024 * 1024;

const SLOT_BYTES = 96;

/** A map that evicts its least recently used values once their total size passes a bound. */
export class Lru<Value> {
  readonly #slots = new Map<string, { value: Value; bytes: number; expiresAt: number }>();
  readonly #maxBytes: number;
  readonly #onEvict: ((key: string, value: Value) => void) | undefined;
  #bytes = 0;

  constructor(maxBytes: number, onEvict?: (key: string, value: Value) => void) {
    this.#maxBytes = maxBytes;
    this.#onEvict = onEvict;
  }

  get isEmpty(): boolean {
    return this.#slots.size === 0;
  }

  get(key: string): Value | undefined {
    const slot = this.#slots.get(key);
    if (!slot || Date.now() >= slot.expiresAt) return undefined;
    this.#slots.delete(key);
    this.#slots.set(key, slot);
    return slot.value;
  }

  /** The value under the last of `keys` that has one. For a history's keys, that is the longest known prefix. */
  findLast(keys: readonly string[]): Value | undefined {
    for (let index = keys.length - 1; index >= 0; index--) {
      const value = this.get(keys[index] ?? "");
      if (value !== undefined) return value;
    }
    return undefined;
  }

  /** `valueBytes` defaults to the size of a small record. */
  set(key: string, value: Value, valueBytes = 128, ttlMs: number = Infinity): void {
    this.delete(key);
    const bytes = valueBytes + 2 * key.length + SLOT_BYTES;
    if (bytes > this.#maxBytes) {
      this.#onEvict?.(key, value);
      return;
    }
    this.#slots.set(key, { value, bytes, expiresAt: Date.now() + ttlMs });
    this.#bytes += bytes;
    if (this.#bytes <= this.#maxBytes) return;
    for (const [oldest, slot] of this.#slots) {
      this.delete(oldest);
      this.#onEvict?.(oldest, slot.value);
      if (this.#bytes <= this.#maxBytes) return;
    }
  }

  delete(key: string): void {
    this.#bytes -= this.#slots.get(key)?.bytes ?? 0;
    this.#slots.delete(key);
  }
}
