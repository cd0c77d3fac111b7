import { asCount, asString, isRecord, valueAt } from "@contextfold/core/adapter";

export type Json = Record<string, unknown>;

export function listAt(value: unknown, ...path: string[]): Json[] {
  const list = valueAt(value, ...path);
  return Array.isArray(list) ? list.filter(isRecord) : [];
}

export function countAt(value: unknown, ...path: string[]): number | undefined {
  return asCount(valueAt(value, ...path));
}

/** Content that is a string, or a list of parts with a `text` each. */
export function textOf(content: unknown): string {
  return (
    asString(content) ??
    listAt(content)
      .flatMap(({ text }) => asString(text) ?? [])
      .join("\n")
  );
}

export function ofType(parts: unknown, ...types: string[]): Json[] {
  return listAt(parts).filter(({ type }) => types.includes(String(type)));
}
