const MAX_WRITES = 10_000;

/** Writes that Redis has missed. Each looks its value up when it runs, so the backlog holds no text. */
export class Backlog {
  readonly #writes = new Map<string, () => Promise<void>>();
  #isSending = false;

  add(name: string, write: () => Promise<void>): void {
    this.#writes.set(name, write);
    const [oldest = ""] = this.#writes.keys();
    if (this.#writes.size > MAX_WRITES) this.#writes.delete(oldest);
  }

  /** One at a time, so that requests go ahead meanwhile. It stops at a failure, and never rejects. */
  async send(): Promise<void> {
    if (this.#isSending) return;
    this.#isSending = true;
    for (const [name, write] of this.#writes) {
      this.#writes.delete(name);
      try {
        await write();
      } catch {
        // At the back, so that one value which Redis will never take does not hold up the rest.
        this.add(name, write);
        break;
      }
    }
    this.#isSending = false;
  }
}
