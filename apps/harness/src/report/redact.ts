/** Keys as the providers issue them, also half masked or cut short, as their errors quote them. */
const KEY_SHAPES = /\b(?:sk-[\w*.-]{4,}|AIza[\w*.-]{4,})/g;
/** A shorter one is a placeholder, and may well be an ordinary word. */
const SHORTEST_KEY = 8;

/** A copy of a JSON value without the key, the start of it, or anything that looks like a key. */
export function redact<Value>(key: string | undefined, value: Value): Value {
  const hide = (text: string): string => {
    if (!key || key.length < SHORTEST_KEY) return text;
    const [first = "", ...rest] = text.split(key.slice(0, SHORTEST_KEY));
    return [first, ...rest.map((after) => after.slice(sharedLength(after, key.slice(SHORTEST_KEY))))].join(
      "[key]",
    );
  };
  return JSON.parse(JSON.stringify(value), (_name, member: unknown) =>
    typeof member === "string" ? hide(member).replace(KEY_SHAPES, "[key]") : member,
  );
}

function sharedLength(one: string, other: string): number {
  let length = 0;
  while (length < other.length && one[length] === other[length]) length++;
  return length;
}
