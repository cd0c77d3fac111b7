/// <reference lib="es2026.json" />

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The objects in a list. Anything else has none. */
export function recordsIn(list: unknown): Record<string, unknown>[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}

/** The value at a path of property names, or `undefined` where the path ends early. */
export function valueAt(value: unknown, ...path: string[]): unknown {
  return path.reduce((parent, name) => (isRecord(parent) ? parent[name] : undefined), value);
}

/** Those of the named members that are set. */
export function pick<Value extends object, Name extends string>(
  value: Value,
  names: readonly Name[],
): Pick<Value, Name & keyof Value> {
  const members = Object.entries(value).filter(
    ([name, member]) => member !== undefined && names.includes(name as Name),
  );
  return Object.fromEntries(members) as Pick<Value, Name & keyof Value>;
}

export function asString(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function asCount(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) && value >= 0 ? value : undefined;
}

/** Parses a JSON object or array, or returns `undefined`. Integers too large for a double keep their digits. */
export function parseStructure(text: string): object | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text, /[:,[]\s*-?\d{16}/.test(text) ? keepDigits : undefined);
  } catch {
    return undefined;
  }
}

function keepDigits(_key: string, value: unknown, { source = "" }: { source?: string } = {}): unknown {
  const wasRounded = typeof value === "number" && /^-?\d{16,}$/.test(source) && String(value) !== source;
  return wasRounded ? JSON.rawJSON(source) : value;
}

/** Whether this is an array or an object literal, as opposed to an instance of a class. */
export function isPlain(value: unknown): value is object {
  if (!isRecord(value)) return Array.isArray(value);
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The size of a value as JSON, with binary data in base64. A request may hold objects that cannot be stringified. */
export function jsonBytes(value: unknown, seen: Set<object> = new Set()): number {
  if (typeof value === "string") return Buffer.byteLength(JSON.stringify(value));
  if (ArrayBuffer.isView(value)) return Math.ceil((4 / 3) * value.byteLength);
  if (!isPlain(value) || seen.has(value)) return 4;
  seen.add(value);
  const keyBytes = (key: string): number => (Array.isArray(value) ? 1 : key.length + 4);
  const bytes = 2 + sum(Object.entries(value), ([key, member]) => keyBytes(key) + jsonBytes(member, seen));
  seen.delete(value);
  return bytes;
}

export function sum<Element>(elements: Iterable<Element>, amount: (element: Element) => number): number {
  let total = 0;
  for (const element of elements) total += amount(element);
  return total;
}

/** As `sum`, but stops once the total is above `enough`. */
export function sumUpTo<Element>(
  enough: number,
  elements: Iterable<Element>,
  amount: (element: Element) => number,
): number {
  let total = 0;
  for (const element of elements) {
    total += amount(element);
    if (total > enough) break;
  }
  return total;
}

/** The whole numbers from `start` up to, but not including, `end`. */
export function range(start: number, end: number): number[] {
  const numbers: number[] = [];
  for (let number = start; number < end; number++) numbers.push(number);
  return numbers;
}

/** The element at an index that is known to be valid. */
export function at<Element>(list: readonly Element[], index: number): Element {
  const element = list[index];
  if (element === undefined) throw new RangeError(`No element at index ${index}`);
  return element;
}
