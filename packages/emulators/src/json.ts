import { Refusal } from "./server/refusal.ts";

export type Json = Record<string, unknown>;

export function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const asObject = (value: unknown): Json => (isObject(value) ? value : {});
export const asString = (value: unknown): string => (typeof value === "string" ? value : "");
export const asNumber = (value: unknown): number | undefined =>
  typeof value === "number" ? value : undefined;
export const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** An optional list of objects in a request. Anything else is refused by its path. */
export function objects(value: unknown, path: string): Json[] {
  if (value == null) return [];
  if (Array.isArray(value) && value.every(isObject)) return value;
  throw new Refusal("invalid-request", `${path}: Input should be a valid list of objects`, { param: path });
}

export function requiredString(value: unknown, path: string): string {
  if (typeof value === "string" && value) return value;
  throw new Refusal("invalid-request", `${path}: Field required`, { param: path });
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** JSON text that does not depend on the order of keys. */
export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isObject(value)) return JSON.stringify(value) ?? "null";
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  return `{${keys.sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}
