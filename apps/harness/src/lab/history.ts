import type { Driver, ToolCall } from "../drivers/driver.ts";
import { type Material, TOOL } from "./material.ts";

/** A history that a scenario writes. Most turns are made up, so that no model has to play along. */
export class History {
  items: unknown[] = [];
  /** The newest text from the user. */
  request = "";
  /** The calls that have no result yet. */
  open: readonly ToolCall[] = [];
  readonly #driver: Driver;
  readonly #material: Material;
  #serial = 0;

  constructor(driver: Driver, material: Material) {
    this.#driver = driver;
    this.#material = material;
  }

  /** The user speaks. Calls that a model made unasked are answered first. */
  say(text: string, png?: string): this {
    if (this.open.length > 0) this.answer("Nothing new.").reply("There is nothing new.");
    this.request = text;
    this.items.push(...this.#driver.user(text, png));
    return this;
  }

  /** The user reports about this many tokens of dull news. */
  tell(tokens: number): this {
    return this.say(`Report ${++this.#serial}: ${this.#material.prose(tokens)}`);
  }

  reply(text: string): this {
    this.items.push(...this.#driver.assistant(text));
    return this;
  }

  /** Finished turns of about `tokens` in all. */
  pad(tokens: number, turns = 16): this {
    for (let turn = 0; turn < turns; turn++) this.tell(tokens / turns).reply("Noted.");
    return this;
  }

  /** The model calls the tool, several times at once if `count` says so. */
  call(count = 1): this {
    this.open = Array.from({ length: count }, () => {
      const page = String(++this.#serial);
      // Nine letters and digits suit every chat template.
      return { id: `call${page.padStart(5, "0")}`, name: TOOL.name, input: { page } };
    });
    this.items.push(...this.#driver.assistant(this.open));
    return this;
  }

  /** Answers each open call with a text, or with that many tokens of prose. */
  answer(result: string | number): this {
    const text = (): string => (typeof result === "string" ? result : this.#material.prose(result));
    this.items.push(...this.#driver.results(this.open.map((call) => ({ call, text: text() }))));
    this.open = [];
    return this;
  }

  /** Takes over what the model really said. */
  adopt(items: readonly unknown[]): this {
    if (items.length === 0) return this.reply("Noted.");
    this.items.push(...items);
    this.open = this.#driver.callsIn(items);
    return this;
  }
}
