import { asCount, parseStructure } from "../support/values.ts";

/** What one level of a wrapped error says. */
export interface Layer {
  /** Its messages and codes. */
  text: string;
  status: number | undefined;
  depth: number;
}

const MAX_DEPTH = 12;
const MAX_LAYERS = 64;
const MAX_TEXT = 4000;

const WORDS = [
  "message",
  "apiMessage",
  "msg",
  "code",
  "error_code",
  "errorCode",
  "type",
  "status",
  "reason",
  "name",
];
const STATUSES = ["status", "statusCode", "status_code", "http_code", "code"];
// Never the request that some errors carry: a conversation may well talk about context lengths.
const WRAPPERS = /^(?:cause|body|data|response|responseBody|details?|metadata|raw|\w*errors?)$/i;
/** Figures that some servers state only as fields. */
const FIGURES = ["n_ctx", "n_prompt_tokens"];

/** The layers of an error, innermost first: its causes, its body, and JSON that gateways quote within messages. */
export function unwrap(error: unknown): Layer[] {
  const layers: Layer[] = [];
  const seen = new Set<object>();

  const visit = (node: unknown, depth: number): void => {
    if (depth > MAX_DEPTH || seen.size + layers.length > MAX_LAYERS) return;
    if (typeof node === "string") {
      const quoted = quotedJson(node);
      visit(quoted?.value, depth + 1);
      layers.push({ text: (quoted?.around ?? node).slice(0, MAX_TEXT), status: undefined, depth });
    }
    if (typeof node !== "object" || node === null || seen.has(node)) return;
    seen.add(node);
    if (Array.isArray(node)) {
      for (const element of node.slice(0, 8)) visit(element, depth + 1);
      return;
    }

    const member = (name: string): unknown => Reflect.get(node, name);
    const words = WORDS.map(member).flatMap((word) => {
      if (typeof word !== "string") return [];
      const quoted = quotedJson(word);
      visit(quoted?.value, depth + 1);
      return (quoted?.around ?? word).slice(0, MAX_TEXT);
    });
    const figures = FIGURES.flatMap((name) => (asCount(member(name)) ? `${name}=${member(name)}` : []));
    const status = STATUSES.map((name) => Number(String(member(name)))).find(
      (code) => code >= 400 && code < 600,
    );
    layers.push({ text: [...words, ...figures].join("\n"), status, depth });
    for (const name of new Set(["cause", ...Object.keys(node)]))
      if (WRAPPERS.test(name)) visit(member(name), depth + 1);
  };

  try {
    visit(error, 0);
  } catch {
    // A getter on a foreign object threw. What was read so far still counts.
  }
  return layers.sort((one, other) => other.depth - one.depth);
}

function quotedJson(text: string): { value: object; around: string } | undefined {
  const start = text.indexOf("{");
  const end = text.lastIndexOf("}") + 1;
  const value = start >= 0 ? parseStructure(text.slice(start, end)) : undefined;
  const isError = value && Object.keys(value).some((name) => WORDS.includes(name) || WRAPPERS.test(name));
  return isError ? { value, around: text.slice(0, start) + text.slice(end) } : undefined;
}
