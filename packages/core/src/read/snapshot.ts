/** The containers, keys and leaves of a value, in the order of a walk. */
export type Snapshot = readonly unknown[];

export const MAX_DEPTH = 1000;
const END = Symbol("end");

export function takeSnapshot(value: unknown): Snapshot {
  const snapshot: unknown[] = [];
  const record = (node: unknown, depth: number): void => {
    snapshot.push(node);
    if (!isContainer(node)) return;
    if (depth > MAX_DEPTH) throw new Error(`it is circular or nested more than ${MAX_DEPTH} levels deep`);
    if (Array.isArray(node)) {
      for (const element of node) record(element, depth + 1);
    } else {
      for (const key in node) {
        snapshot.push(key);
        record(node[key], depth + 1);
      }
    }
    snapshot.push(END);
  };
  record(value, 1);
  return snapshot;
}

/** Costs the number of leaves, not their length: an unchanged string compares by pointer. */
export function isUnchanged(value: unknown, snapshot: Snapshot): boolean {
  return match(value, snapshot, 0) === snapshot.length;
}

/** The position after `node` in the snapshot, or -1 at the first difference. */
function match(node: unknown, snapshot: Snapshot, start: number): number {
  if (snapshot[start] !== node) return -1;
  let position = start + 1;
  if (!isContainer(node)) return position;
  if (Array.isArray(node)) {
    for (const element of node) {
      position = match(element, snapshot, position);
      if (position < 0) return -1;
    }
  } else {
    for (const key in node) {
      if (snapshot[position] !== key) return -1;
      position = match(node[key], snapshot, position + 1);
      if (position < 0) return -1;
    }
  }
  return snapshot[position] === END ? position + 1 : -1;
}

function isContainer(node: unknown): node is Record<string, unknown> | unknown[] {
  return typeof node === "object" && node !== null && !ArrayBuffer.isView(node);
}
