import { expectItem, expectRecords, joinRuns } from "@contextfold/core/adapter";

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
    item.type === undefined && "content" in item ? stepsOfTurn(item) : [item],
  );
}

function stepsOfTurn(turn: Wire): Wire[] {
  const role = expectItem(turn, "a turn", "gemini-interactions").role || "user";
  if (role !== "user" && role !== "model") throw new Error("the role of a turn must be user or model");
  return inSteps(listOf(turn.content, "content"), role === "model" ? "model_output" : "user_input");
}

function inSteps(items: readonly Wire[], type: string): Wire[] {
  return joinRuns(items, isContent, (content) => [{ type, content }]);
}
