import { asNumber, type Json, objects } from "../../json.ts";
import { nativeSummary } from "../../model/generate.ts";
import type { Entry } from "../../prompt/prompt.ts";
import { countTokens } from "../../prompt/tokens.ts";
import type { Call } from "../../server/contract.ts";
import { Refusal } from "../../server/refusal.ts";
import { newId } from "../../server/state.ts";
import { compactionSeal } from "./items.ts";

const MIN_THRESHOLD = 1000;

/** The size at which a request compacts by itself. */
export function thresholdOf({ body, window }: Call): number {
  const setting = objects(body.context_management, "context_management").find(
    ({ type }) => type === "compaction",
  );
  if (!setting) return Number.POSITIVE_INFINITY;
  const threshold = asNumber(setting.compact_threshold);
  if (threshold === undefined) return window * 0.9;
  if (threshold >= MIN_THRESHOLD) return threshold;
  const param = "context_management[0].compact_threshold";
  throw new Refusal(
    "invalid-request",
    `Invalid '${param}': integer below minimum value. Expected a value >= ${MIN_THRESHOLD}, but got ${threshold} instead.`,
    { param, code: "integer_below_min_value" },
  );
}

/** One compaction item, or none if the compaction fails. */
export function compact(call: Call, entries: Entry[]): Json[] {
  if (call.suffers("empty-compaction")) return [];
  const summary = nativeSummary(entries);
  const standalone = call.exchange.endpoint === "compact";
  const encrypted = compactionSeal.close({ tokens: countTokens(summary), summary, standalone });
  return [{ id: newId("cmp_"), type: "compaction", encrypted_content: encrypted }];
}
