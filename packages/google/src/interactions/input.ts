import { expectRecords, joinRuns } from "@contextfold/core/adapter";

export type Wire = Record<string, unknown>;

const CONTENT_TYPES: readonly unknown[] = ["text", "image", "audio", "video", "document"];

export function isContent({ type }: Wire): boolean {
  return CONTENT_TYPES.includes(type);
}

/** Text, or one object, stands for a list of one. */
export function listOf(value: unknown, name: string): Wire[] {
  if (typeof value === "string") return [{ type: "text", text: value }];
  return expectRecords([value ?? []].flat(), name);
}

/** Reads any spelling of `input` as steps: text, contents, steps, or the turns that came before steps. */
export function toSteps(input: unknown): Wire[] {
  if (input !== undefined && typeof input !== "string" && typeof input !== "object")
    throw new Error("input must be text, a content, or a list of contents or steps");
  return inSteps(listOf(input, "input"), "user_input").flatMap((item) =>
    item.type === undefined && "content" in item
      ? inSteps(listOf(item.content, "content"), item.role === "model" ? "model_output" : "user_input")
      : [item],
  );
}

function inSteps(items: readonly Wire[], type: string): Wire[] {
  return joinRuns(items, isContent, (content) => [{ type, content }]);
}
