/// <reference lib="es2026.json" />

/** An item as JSON, with what it takes to get the very same item back, and so the same key. */
export interface StoredItem {
  item: unknown;
  /** The places in `item` that held bytes, and now hold base64. */
  bytes?: string[][] | undefined;
  /** Set if `item` has numbers whose spelling a double would lose. */
  exact?: true | undefined;
}

export function storeItem(original: unknown): StoredItem {
  const bytes: string[][] = [];
  const path: string[] = [];
  let exact: true | undefined;
  const copy = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (value instanceof Uint8Array) {
      bytes.push([...path]);
      return Buffer.from(value.buffer, value.byteOffset, value.length).toString("base64");
    }
    if (JSON.isRawJSON(value)) {
      exact = true;
      return value;
    }
    if ("toJSON" in value && typeof value.toJSON === "function") return copy(value.toJSON());
    if (Array.isArray(value)) return value.map((element, index) => copyAt(String(index), element));
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, copyAt(name, member)]));
  };
  const copyAt = (name: string, value: unknown): unknown => {
    path.push(name);
    const copied = copy(value);
    path.pop();
    return copied;
  };
  const item = copy(original);
  return { item, bytes: bytes.length > 0 ? bytes : undefined, exact };
}

/** Changes `item` in place. */
export function restoreItem({ item, bytes = [] }: StoredItem): unknown {
  const root = { item };
  for (const path of bytes) {
    const names = ["item", ...path];
    const last = names.pop() ?? "";
    const parent = names.reduce<unknown>(ownMember, root);
    const base64 = ownMember(parent, last);
    if (typeof base64 === "string")
      Reflect.set(Object(parent), last, new Uint8Array(Buffer.from(base64, "base64")));
  }
  return root.item;
}

function ownMember(parent: unknown, name: string): unknown {
  return Object.getOwnPropertyDescriptor(Object(parent), name)?.value;
}

export function parseExactly(line: string): { item: unknown } {
  return JSON.parse(line, (_, value, { source = "" }) =>
    typeof value === "number" && String(value) !== source ? JSON.rawJSON(source) : value,
  );
}
