import type { SummaryReply } from "../types/index.ts";
import { asCount, asString, isRecord } from "../util/values.ts";

/** Takes the pieces of a reply as they arrive. Content may be a string, a typed block or a list of those. */
export interface SummaryCollector {
  /** Adds to the text. Reasoning among the content only counts as progress, and anything else is ignored. */
  add(content: unknown): void;
  addReasoning(content: unknown): void;
  /** Gives the whole text, which replaces the pieces unless it is empty. */
  replace(content: unknown): void;
  /** Gives the reason for which the reply ended, in the words of any API. Without one it counts as cut off. */
  end(reason: unknown): void;
  count(inputTokens: unknown, outputTokens: unknown, cacheReadTokens?: unknown): void;
}

const COMPLETE =
  /^(?:stop(?:ped|_sequence|StringFound)?|eos(?:_token|Found)?|end(?:_turn)?|completed?|finish(?:ed)?|normal)$/i;
const REFUSED = /refus|filter|safety|recitation|blocklist|prohibited|spii|language|sensitive|guardrail/i;
const CUT_OFF = /length|max_|tool|function|error|abort|incomplete/i;

export class ReplyCollector implements SummaryCollector {
  /** Whether nothing of a reply has arrived. */
  isBlank = true;
  readonly #onText: (text: string) => void;
  readonly #reasoning = new StreamedText();
  #answer = new StreamedText();
  #stop: SummaryReply["stop"];
  #usage: SummaryReply["usage"];

  constructor(onText: (text: string) => void) {
    this.#onText = onText;
  }

  add(content: unknown): void {
    const { text, reasoning } = readContent(content);
    this.#report(this.#reasoning.add(reasoning));
    this.#report(this.#answer.add(text));
  }

  addReasoning(content: unknown): void {
    const { text, reasoning } = readContent(content);
    this.#report(this.#reasoning.add(reasoning + text));
  }

  replace(content: unknown): void {
    const { text } = readContent(content);
    if (!text) return;
    const unreported = text.slice(this.#answer.text.length);
    this.#answer = new StreamedText();
    this.#answer.add(text);
    this.#report(unreported);
  }

  end(reason: unknown): void {
    if (typeof reason !== "string" || !reason) return;
    this.isBlank = false;
    // Gateways add a last chunk that says "stop", whatever came before.
    if (REFUSED.test(reason)) this.#stop = "refusal";
    else if (COMPLETE.test(reason)) this.#stop ??= "complete";
    else if (CUT_OFF.test(reason) && this.#stop !== "refusal") this.#stop = "cut-off";
  }

  count(input: unknown, output: unknown, cached?: unknown): void {
    const inputTokens = asCount(input);
    const cacheReadTokens = asCount(cached);
    if (inputTokens)
      this.#usage = {
        inputTokens,
        outputTokens: asCount(output) ?? 0,
        ...(cacheReadTokens && { cacheReadTokens }),
      };
  }

  result(): SummaryReply {
    const { text } = this.#answer;
    // A server may send the whole text first, and then stream it too.
    const half = text.slice(0, text.length / 2);
    const isDoubled = half.length >= SHORTEST_RESENT && text === half + half;
    return { text: isDoubled ? half : text, stop: this.#stop ?? "cut-off", usage: this.#usage };
  }

  #report(text: string): void {
    if (!text) return;
    this.isBlank = false;
    this.#onText(text);
  }
}

/** Mistral, for one, streams lists of `thinking` and `text` blocks where OpenAI has a string. */
function readContent(content: unknown): { text: string; reasoning: string } {
  if (Array.isArray(content)) {
    const blocks = content.map(readContent);
    return {
      text: blocks.map(({ text }) => text).join(""),
      reasoning: blocks.map(({ reasoning }) => reasoning).join(""),
    };
  }
  if (!isRecord(content)) return { text: asString(content) ?? "", reasoning: "" };
  const type = asString(content.type) ?? "text";
  const inner = readContent(content.text ?? content.thinking ?? content.summary ?? content.value);
  if (content.thought === true || "thinking" in content || /think|thought|reason/.test(type))
    return { text: "", reasoning: inner.reasoning + inner.text };
  return /^(?:output_)?text(?:_delta)?$/.test(type) ? inner : { text: "", reasoning: "" };
}

/** A shorter text may come twice by chance. */
const SHORTEST_RESENT = 24;
const SHORTEST_PREFIX = 8;

/** Joins deltas. Some servers send all the text so far in every delta, and some do so now and then. */
class StreamedText {
  text = "";
  #last = "";
  #pieces = 0;
  /** Whether every piece has begun with the one before it. */
  #isCumulative = true;
  #wasResent = false;

  /** Returns what is new in the piece. */
  add(piece: string): string {
    if (!piece) return "";
    const last = this.#last;
    this.#isCumulative &&= piece.startsWith(last);
    const grows =
      this.#isCumulative && piece !== last && (last.length >= SHORTEST_PREFIX || this.#pieces > 1);
    const { length } = this.text;
    // The same piece over and over is a loop, which must stay visible.
    const isResent =
      length >= SHORTEST_RESENT &&
      piece.length >= length &&
      piece.startsWith(this.text) &&
      !(this.#wasResent && piece === last);

    this.text = grows || isResent ? piece : this.text + piece;
    this.#wasResent = isResent && piece === last;
    this.#last = piece;
    this.#pieces++;
    return piece.slice(grows ? last.length : isResent ? length : 0);
  }
}
