import type { CompactionEvent } from "@contextfold/core";
import { printable } from "./escape.ts";
import { counted, grouped } from "./text.ts";

/** A line for the log, if the event deserves one. It holds no text of the conversation. */
export function describeEvent(event: CompactionEvent): string | undefined {
  if (event.type === "warning") return printable(`warning (${event.code}): ${event.message}`);
  const compaction = event.type === "end" && event.report.compacted && event.report.compaction;
  if (!compaction) return undefined;
  const { tokensBefore, tokensAfter, steps, summarizer } = compaction;
  const calls = summarizer.calls > 0 ? `, ${counted(summarizer.calls, "summary call")}` : "";
  return `compacted ${grouped(tokensBefore)} tokens to ${grouped(tokensAfter)} (${steps.join(", ")}${calls})`;
}

/** Adds up what a proxy did while an agent had the terminal. */
export class Totals {
  #requests = 0;
  #compactions = 0;
  #summaryCalls = 0;
  #historyTokens = 0;
  #sentTokens = 0;
  /** The latest of each code. */
  readonly #warnings = new Map<string, string | undefined>();

  readonly add = (event: CompactionEvent): void => {
    if (event.type === "warning") this.#warnings.set(event.code, describeEvent(event));
    if (event.type === "end") this.#compactions += Number(event.report.compacted);
    if (event.type === "background") this.#summaryCalls += event.calls;
    if (event.type !== "request") return;
    this.#requests++;
    this.#summaryCalls += event.summarizer.calls;
    this.#historyTokens += event.historyTokens;
    this.#sentTokens += event.tokens;
  };

  describe(program: string): string[] {
    if (this.#requests === 0 && this.#warnings.size === 0)
      return [
        `warning: no request came through the proxy. ${printable(program)} may have sent none, or may have a setting that names another server.`,
      ];
    const counts = [
      counted(this.#requests, "request"),
      counted(this.#compactions, "compaction"),
      counted(this.#summaryCalls, "summary call"),
    ];
    const sizes = `Sent about ${grouped(this.#sentTokens)} tokens in place of ${grouped(this.#historyTokens)}.`;
    const warnings = [...this.#warnings.values()].flatMap((line) => line ?? []);
    return [...warnings, `${counts.join(", ")}.${this.#sentTokens < this.#historyTokens ? ` ${sizes}` : ""}`];
  }
}
