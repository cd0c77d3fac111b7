/** The containers, keys and leaves of a value, in the order of a walk. */
export type Snapshot = readonly unknown[];

export const MAX_DEPTH = 1000;
const END = Symbol("end");

export function takeSnapshot(...values: unknown[]): Snapshot {
  const snapshot: unknown[] = [];
  for (const value of values) record(value, snapshot, 1);
  // A copy has no spare capacity.
  return snapshot.slice();
}

function record(node: unknown, snapshot: unknown[], depth: number): void {
  snapshot.push(node);
  if (!isContainer(node)) return;
  if (depth > MAX_DEPTH) throw new Error(`it is circular or nested more than ${MAX_DEPTH} levels deep`);
  if (Array.isArray(node)) {
    for (const element of node) record(element, snapshot, depth + 1);
  } else {
    for (const key in node) {
      snapshot.push(key);
      record(node[key], snapshot, depth + 1);
    }
  }
  snapshot.push(END);
}

/** Costs the number of leaves, not their length: an unchanged string compares by pointer. */
export function isUnchanged(value: unknown, snapshot: Snapshot): boolean {
  return match(value, snapshot, 0) === snapshot.length;
}

/** The same for the values from `start` up to, but not including, `end`. */
export function areUnchanged(
  values: readonly unknown[],
  start: number,
  end: number,
  snapshot: Snapshot,
): boolean {
  let position = 0;
  for (let index = start; index < end && position >= 0; index++)
    position = match(values[index], snapshot, position);
  return position === snapshot.length;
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
