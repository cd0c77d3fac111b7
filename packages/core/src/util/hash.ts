let crypto: typeof import("node:crypto") | undefined;

export function sha256(data: string | Uint8Array): string {
  // Loaded on first use, because that takes as long as loading all of this package.
  crypto ??= process.getBuiltinModule("node:crypto");
  return crypto.hash("sha256", data, "hex");
}

type Ignores = (name: string, member: unknown) => boolean;

/** A hash of a JSON value that leaves out key order, undefined members and those that it `ignores`. */
export function fingerprint(value: unknown, ignores?: Ignores): string {
  return sha256(serialize(value, ignores));
}

// Stored keys depend on this form, so it must never change. A string is prefixed with its length, so it needs no
// escapes.
function serialize(value: unknown, ignores: Ignores | undefined): string {
  if (typeof value === "string") return `"${value.length}:${value}`;
  if (typeof value !== "object" || value === null) return `${value ?? null};`;
  if (value instanceof Uint8Array) return `b${sha256(value)}`;
  if ("toJSON" in value && typeof value.toJSON === "function") return serialize(value.toJSON(), ignores);

  let serialized = "";
  if (Array.isArray(value)) {
    for (const element of value) serialized += serialize(element, ignores);
    return `[${serialized}]`;
  }
  for (const key of sortedKeys(value)) {
    const member: unknown = Reflect.get(value, key);
    if (member !== undefined && !ignores?.(key, member))
      serialized += `${key.length}:${key}${serialize(member, ignores)}`;
  }
  return `{${serialized}}`;
}

/** Nearly all objects have a few keys. For those, an insertion sort is much faster than the built-in one. */
function sortedKeys(value: object): string[] {
  const keys = Object.keys(value);
  if (keys.length > 8) return keys.sort();
  for (let next = 1; next < keys.length; next++) {
    const key = keys[next] ?? "";
    let place = next;
    for (; place > 0 && (keys[place - 1] ?? "") > key; place--) keys[place] = keys[place - 1] ?? "";
    keys[place] = key;
  }
  return keys;
}
