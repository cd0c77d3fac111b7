import type { Counter } from "@contextfold/core";
import type { Part } from "@contextfold/core/adapter";
import type { Connection } from "../connection.ts";
import { countTokens } from "../counter.ts";
import { format, type InteractionsRequest } from "./format.ts";

/** This API cannot count tokens. The steps' text goes to `countTokens`, and the rest is estimated. */
export function counter(connection: Connection): Counter<InteractionsRequest> {
  return {
    async countRequest(request, signal) {
      const { model, preamble, items, tariff } = format.read(request);
      if (!model) throw new Error("Only a model's tokens can be counted.");
      const described = items.flatMap((step) => format.describe(step, tariff).parts);
      const parts = described.flatMap(textsOf).flatMap((text) => (text ? [{ text }] : []));
      const contents = [{ role: "user", parts: parts.length > 0 ? parts : [{ text: " " }] }];
      const counted = await countTokens(connection, { model, preamble, contents }, signal);
      return described.flatMap(pricedIn).reduce((total, { tokens }) => total + tokens, counted);
    },
  };
}

function textsOf(part: Part): (string | undefined)[] {
  if (part.type === "call") return [part.name, part.input];
  if (part.type === "result") return [part.name, part.text];
  return part.type === "text" ? [part.text] : [];
}

function pricedIn(part: Part): readonly { tokens: number }[] {
  if (part.type === "result") return part.media ?? [];
  return "tokens" in part ? [part] : [];
}
