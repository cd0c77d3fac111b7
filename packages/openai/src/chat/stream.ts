import { type StreamReader, valueAt } from "@contextfold/core/adapter";

export const stream: StreamReader = {
  isOpening: (chunk) => !valueAt(chunk, "usage") && choicesOf(chunk).every(onlyNamesRole),

  // Usage comes only if the caller asks for it, in a last chunk without choices.
  collect(reply, chunk) {
    const choices = choicesOf(chunk);
    return {
      usage: valueAt(chunk, "usage") ?? valueAt(reply, "usage"),
      choices: choices.length > 0 ? choices : choicesOf(reply),
    };
  },
};

function choicesOf(chunk: unknown): unknown[] {
  const choices = valueAt(chunk, "choices");
  return Array.isArray(choices) ? choices : [];
}

function onlyNamesRole(choice: unknown): boolean {
  const delta = Object.entries(valueAt(choice, "delta") ?? {});
  return !valueAt(choice, "finish_reason") && delta.every(([name, value]) => name === "role" || !value);
}
