export type Json = Record<string, unknown>;

export function isJson(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function objectIn(value: unknown): Json {
  return isJson(value) ? value : {};
}

export function objectsIn(list: unknown): Json[] {
  return Array.isArray(list) ? list.filter(isJson) : [];
}

export function stringIn(value: unknown): string {
  return typeof value === "string" ? value : "";
}
