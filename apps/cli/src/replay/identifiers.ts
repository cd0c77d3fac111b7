import type { Inspection } from "@contextfold/core";

type Items = Inspection["items"];

const WORD = /[\w./-]{6,200}/g;
/** A path, a name with an underscore, or one in camel case. */
const IDENTIFIER = /\w[/_.]\w|[a-z][A-Z]/;

/** Counts the paths and names that the model's next calls take from earlier on, and how many of those the view holds. */
export class Identifiers {
  readonly #inHistory = new Set<string>();
  #inView = new Set<string>();
  #isCompacted = false;
  #needed = 0;
  #kept = 0;

  get keptShare(): number | undefined {
    return this.#needed > 0 ? this.#kept / this.#needed : undefined;
  }

  add(items: Items): void {
    for (const identifier of identifiersIn(items.flatMap(({ parts }) => parts))) {
      this.#inHistory.add(identifier);
      this.#inView.add(identifier);
    }
  }

  replaceView(items: Items): void {
    this.#inView = identifiersIn(items.flatMap(({ parts }) => parts));
    this.#isCompacted = true;
  }

  check(reply: Items): void {
    const calls = reply.flatMap(({ parts }) => parts.filter(({ type }) => type === "call"));
    for (const identifier of this.#isCompacted ? identifiersIn(calls) : []) {
      this.#needed += Number(this.#inHistory.has(identifier));
      this.#kept += Number(this.#inHistory.has(identifier) && this.#inView.has(identifier));
    }
  }
}

function identifiersIn(parts: Items[number]["parts"]): Set<string> {
  const words = parts.flatMap(({ text }) => text.replace(/\\[nt]/g, " ").match(WORD) ?? []);
  return new Set(words.map((word) => word.replace(/\.$/, "")).filter((word) => IDENTIFIER.test(word)));
}
