import type { ErrorClass, ErrorPattern, Provider } from "../types/index.ts";
import { asCount, parseStructure } from "../util/values.ts";
import { classifyMessage, parseTokenCounts } from "./patterns.ts";

/** Classifies an error by its innermost cause. A provider's own `patterns` are tried before the generic ones. */
export function classifyError(error: unknown, patterns: readonly ErrorPattern[] = []): ErrorClass {
  const layers = unwrap(error);
  const status = layers.find((layer) => layer.status !== undefined)?.status;
  const known = matchPatterns(layers, patterns);
  if (known) return known;
  for (const { text } of layers) {
    const kind = classifyMessage(text, status);
    if (kind) return withTokenCounts({ kind }, layers);
  }
  return { kind: status === 429 ? "rate-limit" : status === 413 ? "too-large" : "other" };
}

export type Classify = (error: unknown) => ErrorClass;

/** Tries the caller's patterns first, so that they override any provider's classification. */
export function classifyWith(
  provider: Pick<Provider<never, never>, "classifyError">,
  patterns: readonly ErrorPattern[] | undefined,
  error: unknown,
): ErrorClass {
  return (patterns && matchPatterns(unwrap(error), patterns)) ?? provider.classifyError(error);
}

function matchPatterns(layers: readonly Layer[], patterns: readonly ErrorPattern[]): ErrorClass | undefined {
  // `search` ignores the position that a global pattern keeps between calls.
  const match = patterns.find(({ pattern }) => layers.some(({ text }) => text.search(pattern) >= 0));
  return (
    match && withTokenCounts({ kind: match.kind, ...(match.refused && { refused: match.refused }) }, layers)
  );
}

function withTokenCounts(known: ErrorClass, layers: readonly Layer[]): ErrorClass {
  if (known.kind !== "overflow") return known;
  return Object.assign({ ...known }, ...layers.toReversed().map(({ text }) => parseTokenCounts(text)));
}

/** One level of a wrapped error. */
interface Layer {
  /** Its messages and codes. */
  text: string;
  status: number | undefined;
  depth: number;
}

const MAX_DEPTH = 12;
const MAX_LAYERS = 64;
const MAX_TEXT = 4000;

const TEXT_FIELDS = "message apiMessage msg code error_code errorCode type status reason name".split(" ");
const STATUS_FIELDS = ["status", "statusCode", "status_code", "http_code", "code"];
// The request that some errors carry is left out, because a conversation may itself mention context lengths.
const NESTED_FIELDS = /^(?:cause|body|data|response|responseBody|details?|metadata|raw|\w*errors?)$/i;
/** llama.cpp states these token counts only as fields. */
const COUNT_FIELDS = ["n_ctx", "n_prompt_tokens"];

/** Lists an error's layers, innermost first: its causes, its body, and JSON that gateways quote in messages. */
export function unwrap(error: unknown): Layer[] {
  const layers: Layer[] = [];
  const seen = new Set<object>();

  const visit = (node: unknown, depth: number): void => {
    if (depth > MAX_DEPTH || seen.size + layers.length > MAX_LAYERS) return;
    if (typeof node === "string") {
      const quoted = extractJson(node);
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
    const words = TEXT_FIELDS.map(member).flatMap((word) => {
      if (typeof word !== "string") return [];
      const quoted = extractJson(word);
      visit(quoted?.value, depth + 1);
      return (quoted?.around ?? word).slice(0, MAX_TEXT);
    });
    const counts = COUNT_FIELDS.flatMap((name) => (asCount(member(name)) ? `${name}=${member(name)}` : []));
    const status = STATUS_FIELDS.map((name) => Number(String(member(name)))).find(
      (code) => code >= 400 && code < 600,
    );
    layers.push({ text: [...words, ...counts].join("\n"), status, depth });
    for (const name of new Set(["cause", ...Object.keys(node)]))
      if (NESTED_FIELDS.test(name)) visit(member(name), depth + 1);
  };

  try {
    visit(error, 0);
  } catch {
    // A getter on a foreign object threw. What was read so far still counts.
  }
  return layers.sort((one, other) => other.depth - one.depth);
}

function extractJson(text: string): { value: object; around: string } | undefined {
  const start = text.indexOf("{");
  const end = text.lastIndexOf("}") + 1;
  const value = start >= 0 ? parseStructure(text.slice(start, end)) : undefined;
  const isError =
    value && Object.keys(value).some((name) => TEXT_FIELDS.includes(name) || NESTED_FIELDS.test(name));
  return isError ? { value, around: text.slice(0, start) + text.slice(end) } : undefined;
}
