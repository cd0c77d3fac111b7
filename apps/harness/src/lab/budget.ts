/** Counts tokens, and refuses a request that could take the total past the cap. */
export class Budget {
  readonly cap: number;
  /** Reported usage, or the worst case for a request that reported none. */
  spent = 0;
  /** The smallest cap that would have allowed every request so far. */
  needed = 0;
  isExhausted = false;

  constructor(cap: number = Infinity) {
    this.cap = cap;
  }

  /** Books the worst case. Returns a function to call with the cost, once that is known. */
  reserve(worstCase: number): (cost: number) => void {
    this.isExhausted ||= this.spent + worstCase > this.cap;
    if (this.isExhausted) throw new Error(`The cap of ${this.cap} tokens allows no further request.`);
    this.spent += worstCase;
    this.needed = Math.max(this.needed, this.spent);
    return (cost) => {
      this.spent += cost - worstCase;
    };
  }
}
