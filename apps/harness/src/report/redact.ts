/** Keys as the providers issue them, also half masked or cut short, as their errors quote them. */
const KEY_SHAPES = /\b(?:sk-[\w*.-]{4,}|AIza[\w*.-]{4,})/g;
/** A shorter one is a placeholder, and may well be an ordinary word. */
const SHORTEST_KEY = 8;

/** A copy of a JSON value without the keys, the start of one, or anything that looks like a key. */
export function redact<Value>(keys: Iterable<string>, value: Value): Value {
  const real = [...keys].filter(({ length }) => length >= SHORTEST_KEY);
  return JSON.parse(JSON.stringify(value), (_name, member: unknown) =>
    typeof member === "string" ? real.reduce(hide, member).replace(KEY_SHAPES, "[key]") : member,
  );
}

function hide(text: string, key: string): string {
  const [first = "", ...rest] = text.split(key.slice(0, SHORTEST_KEY));
  return [first, ...rest.map((after) => after.slice(sharedLength(after, key.slice(SHORTEST_KEY))))].join(
    "[key]",
  );
}

function sharedLength(one: string, other: string): number {
  let length = 0;
  while (length < other.length && one[length] === other[length]) length++;
  return length;
}
