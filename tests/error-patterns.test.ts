import { readFileSync } from "node:fs";
import type { ErrorClass } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import { classifyError as aiSdk } from "../packages/ai-sdk/src/errors.ts";
import { classifyError as anthropic } from "../packages/anthropic/src/errors.ts";
import { classifyError as google } from "../packages/google/src/errors.ts";
import { classifyError as lmstudio } from "../packages/lmstudio/src/errors.ts";
import { classifyError as openai } from "../packages/openai/src/errors.ts";

const ADAPTERS = { "ai-sdk": aiSdk, anthropic, google, lmstudio, openai };

const refused = (what: ErrorClass["refused"]): ErrorClass => ({ kind: "invalid-history", refused: what });

/** Messages and codes from the providers' SDKs and from public reports, with their ids replaced. */
// biome-ignore format: a table reads best with one row on each line
const REAL_MESSAGES: [adapters: (keyof typeof ADAPTERS)[], message: string, expected: ErrorClass][] = [
  // Anthropic
  [["anthropic", "ai-sdk"], "model_context_window_exceeded", { kind: "overflow" }],
  [["anthropic", "ai-sdk"], "messages.1.content.0: Invalid `signature` in `thinking` block", refused("reasoning")],
  [["anthropic", "ai-sdk"], "compaction_signature_invalid", refused("native")],
  [["anthropic"], "messages.67.content.0.compaction.content: content can't be empty", refused("native")],
  [["anthropic"], "messages: text content blocks must be non-empty", { kind: "invalid-history" }],
  [["anthropic"], "thread_not_found", { kind: "chain-lost" }],
  // DeepSeek
  [["openai", "ai-sdk"], "deepseek-reasoner does not support successive user or assistant messages (messages[1] and messages[2] in your input).", refused("repeated-role")],
  // Gemini
  [["google", "ai-sdk"], "Function call is missing a thought_signature in functionCall parts.", refused("reasoning")],
  [["google"], "Requests ending with a model turn are not supported.", { kind: "invalid-history" }],
  // LM Studio
  [["lmstudio"], "contextLengthReached", { kind: "overflow" }],
  [["lmstudio"], "Trying to keep the first 111490 tokens when context the overflows. However, the model is loaded with context length of only 32768 tokens, which is not enough.", { kind: "overflow", limit: 32_768, actual: 111_490 }],
  // OpenAI
  [["openai", "ai-sdk"], "The encrypted content for item cmp_1 could not be verified. Reason: Encrypted content could not be decrypted or parsed.", refused("native")],
  [["openai", "ai-sdk"], "Item 'fc_1' of type 'function_call' was provided without its required 'reasoning' item: 'rs_1'.", refused("reasoning")],
  [["ai-sdk"], "Item with id 'rs_1' not found. Items are not persisted when `store` is set to false.", refused("reasoning")],
];

/** A regular expression that stands alone on its line, or after the name that it is given. */
const LITERAL = /^(?:\s*|const \w+ = |.*pattern: )\/(?![/*])(.+)\/[gi]*[,; }]*$/;

/** The patterns in a source file, each with the comment above it and the message that the comment quotes. */
function patternsIn(file: string): { pattern: RegExp; comment: string; quote: string | undefined }[] {
  const lines = readFileSync(new URL(`../packages/${file}`, import.meta.url), "utf8").split("\n");
  return lines.flatMap((line, index) => {
    const source = LITERAL.exec(line)?.[1];
    if (!source) return [];
    // The formatter moves a long pattern to the line below its name.
    const comment = lines[index - (/[=:]$/.test(lines[index - 1]) ? 2 : 1)];
    return { pattern: new RegExp(source, "i"), comment, quote: /^\s*\/\/ .+?: "(.+)"$/.exec(comment)?.[1] };
  });
}

describe.each(Object.entries(ADAPTERS))("%s", (name, classifyError) => {
  const rows = REAL_MESSAGES.filter(([adapters]) => adapters.some((adapter) => adapter === name));

  it.each(rows.map(([, message, expected]) => [message, expected] as const))(
    "reads %j",
    (message, expected) => {
      expect(classifyError(new Error(message))).toEqual(expected);
    },
  );

  it("is tested with every message that is quoted beside a pattern", () => {
    const untested = patternsIn(`${name}/src/errors.ts`).filter(
      ({ quote }) => quote && !rows.some(([, message]) => message.includes(quote)),
    );
    expect(untested).toEqual([]);
  });
});

it("reads a made-up message about a lost Gemini interaction, since no real one is known", () => {
  const message = "The previous interaction is past its retention period.";
  expect(google(new Error(message))).toEqual({ kind: "chain-lost" });
});

it.each(["core/src/classify/patterns.ts", ...Object.keys(ADAPTERS).map((name) => `${name}/src/errors.ts`)])(
  "every pattern in %s matches the message quoted above it",
  (file) => {
    const patterns = patternsIn(file);
    const unmatched = patterns.filter(({ pattern, comment, quote }) =>
      quote ? !pattern.test(quote) : !comment.includes("No real message is known"),
    );
    expect(patterns).not.toEqual([]);
    expect(unmatched).toEqual([]);
  },
);
