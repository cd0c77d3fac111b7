import { type StreamReader, valueAt } from "@contextfold/core/adapter";

const OPENING: readonly unknown[] = ["response.created", "response.in_progress"];

export const stream: StreamReader = {
  isOpening: (event) => OPENING.includes(valueAt(event, "type")),

  // Each change of status carries the whole response.
  collect: (reply, event) =>
    valueAt(event, "type") === "error" ? { error: event } : (valueAt(event, "response") ?? reply),
};
