// Parsing changes numbers such as `1.0` and 9007199254740993. What we keep of a request must reach the model as it was.

export interface Parsed {
  value: unknown;
  /** Writes a value that was made from parsed ones, with each number as the text had it. */
  stringify(changed: unknown): string;
}

/** The language's types do not have these yet. */
interface SourceAccess {
  parse(
    text: string,
    reviver: (this: object, name: string, value: unknown, context: { source?: string }) => unknown,
  ): unknown;
  rawJSON(text: string): unknown;
}

/** Outside of strings, a number comes after an unescaped quote and some punctuation. A false match only costs time. */
const INEXACT = /"[\s\]}]{0,64}[:,][\s[\]{},\d.:-]{0,4096}?(?:\d{16}|\.\d*0\b|\.0{6}|\d[eE]|-0\b)/;

const byHolder = new WeakMap<object, Map<string, string>>();

export function parseJson(text: string): Parsed {
  const { parse, rawJSON } = JSON as unknown as SourceAccess;
  // This serves for objects that have been copied since. It holds the source only where all agree on it.
  const byMember = new Map<string, string | undefined>();
  function note(this: object, name: string, member: unknown, { source }: { source?: string }): unknown {
    if (typeof member !== "number" || source === undefined) return member;
    const key = `${name} ${member}`;
    byMember.set(key, !byMember.has(key) || byMember.get(key) === source ? source : undefined);
    if (source !== String(member)) byHolder.set(this, (byHolder.get(this) ?? new Map()).set(key, source));
    return member;
  }
  function exact(this: object, name: string, member: unknown): unknown {
    if (typeof member !== "number") return member;
    const key = `${name} ${member}`;
    const source = byHolder.get(this)?.get(key) ?? byMember.get(key);
    return source === undefined ? member : rawJSON(source);
  }
  const value = INEXACT.test(text) ? parse(text, note) : JSON.parse(text);
  return { value, stringify: (changed) => JSON.stringify(changed, exact) };
}
