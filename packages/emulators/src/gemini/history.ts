import { asObject, asString, type Json } from "../json.ts";
import type { Call } from "../server/contract.ts";
import { Refusal } from "../server/refusal.ts";
import { type Content, thoughtSeal, versionOf } from "./parts.ts";

const broken = (message: string): Refusal => new Refusal("invalid-history", message);

const partsWith = (field: string, content: Content | undefined): Json[] =>
  content?.parts.filter((part) => part[field]) ?? [];

export function checkHistory({ model, options }: Call, contents: Content[]): void {
  if (!contents.length)
    throw new Refusal("invalid-request", "* GenerateContentRequest.contents: contents is not specified");
  const empty = contents.findIndex(({ parts }) => !parts.length);
  if (empty >= 0)
    throw broken(`* GenerateContentRequest.contents[${empty}].parts: contents.parts must not be empty.`);
  for (const { thoughtSignature } of contents.flatMap(({ parts }) => parts)) {
    if (thoughtSeal.open(asString(thoughtSignature)) === "corrupt")
      throw broken("Corrupted thought signature.");
  }
  const turns = mergeModelTurns(contents);
  checkOrder(turns);
  // A model that signs nothing cannot ask for its signatures back.
  if (versionOf(model) >= 3 && options.reasoning !== false) checkSigned(turns);
  if (versionOf(model) >= 3.6 && turns.at(-1)?.role === "model") {
    throw broken(
      "Requests ending with a model turn are not supported unless the last part is a function response.",
    );
  }
}

/** A streamed reply is often replayed as one content for each chunk. */
function mergeModelTurns(contents: Content[]): Content[] {
  const turns: Content[] = [];
  for (const { role, parts } of contents) {
    const last = turns.at(-1);
    if (role === "model" && last?.role === role) last.parts.push(...parts);
    else turns.push({ role, parts: [...parts] });
  }
  return turns;
}

function checkOrder(turns: Content[]): void {
  if (partsWith("functionCall", turns[0]).length) {
    throw broken(
      "Please ensure that function call turn comes immediately after a user turn or after a function response turn.",
    );
  }
  for (let index = 0; index <= turns.length; index++) {
    const calls = partsWith("functionCall", turns[index - 1]).length;
    const responses = partsWith("functionResponse", turns[index]).length;
    if (responses && !calls) {
      throw broken("Please ensure that function response turn comes immediately after a function call turn.");
    }
    if (responses !== calls) {
      throw broken(
        "Please ensure that the number of function response parts is equal to the number of function call parts of the function call turn.",
      );
    }
  }
}

/** Since the user last spoke, the first call of each step must carry its signature. */
function checkSigned(turns: Content[]): void {
  const start = turns.findLastIndex(
    (turn) => turn.role === "user" && !partsWith("functionResponse", turn).length,
  );
  for (let index = start + 1; index < turns.length; index++) {
    const [first] = partsWith("functionCall", turns[index]);
    if (!first || first.thoughtSignature) continue;
    throw broken(
      `Function call is missing a thought_signature in functionCall parts. This is required for tools to work correctly, and missing thought_signature may lead to degraded model performance. Additional data, function call \`default_api:${asObject(first.functionCall).name}\` , position ${index + 1}.`,
    );
  }
}
