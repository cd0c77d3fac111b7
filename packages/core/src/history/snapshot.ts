/** The containers, keys and leaves of a value, in depth-first order. It reveals changes to an item. */
export type Snapshot = readonly unknown[];

const MAX_DEPTH = 1000;
const OPEN = Symbol("open");
const END = Symbol("end");

type Container = Record<string, unknown> | unknown[];

export function takeSnapshot(value: unknown): Snapshot {
  const snapshot: unknown[] = [];
  record(value, snapshot, 1);
  // The copy drops the spare capacity of the array, which saves memory.
  return snapshot.slice();
}

function record(node: unknown, snapshot: unknown[], depth: number): void {
  snapshot.push(node);
  if (!isContainer(node)) return;
  if (depth > MAX_DEPTH) throw new Error(`it is circular or nested more than ${MAX_DEPTH} levels deep`);
  snapshot.push(OPEN);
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

/** The cost does not depend on the length of strings, because an unchanged string compares by pointer. */
export function isUnchanged(value: unknown, snapshot: Snapshot): boolean {
  return match(value, snapshot, 0) === snapshot.length;
}

/**
 * The position after `node` in the snapshot, or -1 at the first difference. `===` and `typeof` would load each leaf
 * from memory, which takes most of the time, so this uses only `Object.is`.
 */
function match(node: unknown, snapshot: Snapshot, start: number): number {
  if (!Object.is(snapshot[start], node)) return -1;
  return Object.is(snapshot[start + 1], OPEN)
    ? matchMembers(node as Container, snapshot, start + 2)
    : start + 1;
}

function matchMembers(node: Container, snapshot: Snapshot, start: number): number {
  let position = start;
  if (Array.isArray(node)) {
    for (let index = 0; index < node.length; index++) {
      position = match(node[index], snapshot, position);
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

function isContainer(node: unknown): node is Container {
  return typeof node === "object" && node !== null && !ArrayBuffer.isView(node);
}
