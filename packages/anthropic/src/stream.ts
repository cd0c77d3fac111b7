import { isRecord, type StreamReader, valueAt } from "@contextfold/core/adapter";

export const stream: StreamReader = {
  isOpening: (event) => valueAt(event, "type") === "message_start",

  collect(reply, event) {
    const type = valueAt(event, "type");
    if (type === "message_start") return { usage: counts(valueAt(event, "message", "usage")) };
    if (type !== "message_delta") return reply;
    // The last counts are the true ones: some servers open with an estimate.
    const usage = { ...counts(valueAt(reply, "usage")), ...counts(valueAt(event, "usage")) };
    return { usage, stop_reason: valueAt(event, "delta", "stop_reason") };
  },
};

function counts(usage: unknown): object {
  return Object.fromEntries(
    Object.entries(isRecord(usage) ? usage : {}).filter(([, count]) => count !== null),
  );
}
