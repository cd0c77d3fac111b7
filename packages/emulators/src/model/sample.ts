import { asArray, asNumber, asObject, asString, type Json } from "../json.ts";

/** Ends a schema that requires itself. */
const DEEPEST = 16;

const FORMATS = new Map([
  ["date", "2026-01-01"],
  ["date-time", "2026-01-01T00:00:00Z"],
  ["time", "00:00:00Z"],
  ["duration", "P1D"],
  ["email", "user@example.com"],
  ["hostname", "example.com"],
  ["uri", "https://example.com/"],
  ["ipv4", "192.0.2.1"],
  ["ipv6", "2001:db8::1"],
  ["uuid", "00000000-0000-4000-8000-000000000000"],
]);

/** A small value that a JSON Schema accepts, with `text` in its free strings. `pattern` is not followed. */
export function sampleOf(root: Json, text: string): unknown {
  function sample(given: unknown, depth: number): unknown {
    if (depth > DEEPEST) return null;
    const schema = resolve(asObject(given), root, depth);
    if ("const" in schema) return schema.const;
    if (Array.isArray(schema.enum)) return schema.enum[0];
    const options = asArray(schema.anyOf ?? schema.oneOf ?? schema.any_of).map(asObject);
    if (options.length) return sample(options.find(({ type }) => type === "null") ?? options[0], depth + 1);

    switch (asString([schema.type].flat()[0]).toLowerCase()) {
      case "string": {
        const fitted = text.slice(0, Number(schema.maxLength ?? text.length));
        return FORMATS.get(asString(schema.format)) ?? fitted.padEnd(Number(schema.minLength ?? 0), "x");
      }
      case "integer":
        return numberIn(schema, asNumber(schema.multipleOf) ?? 1);
      case "number":
        return numberIn(schema, asNumber(schema.multipleOf));
      case "boolean":
        return true;
      case "null":
        return null;
      case "array": {
        const fixed = asArray(schema.prefixItems ?? schema.items);
        const usual = depth < 3 && schema.maxItems !== 0 ? 1 : 0;
        const length = Math.max(fixed.length, Number(schema.minItems ?? usual));
        return Array.from({ length }, (_, index) => sample(fixed[index] ?? schema.items, depth + 1));
      }
      default: {
        const properties = asObject(schema.properties);
        const names = asArray(schema.required).map(String);
        return Object.fromEntries(names.map((name) => [name, sample(properties[name], depth + 1)]));
      }
    }
  }
  return sample(root, 0);
}

/** Folds `$ref` and `allOf` into the schema itself. */
function resolve({ $ref, allOf, ...own }: Json, root: Json, depth: number): Json {
  const parts = [...asArray(allOf)];
  if (typeof $ref === "string") {
    const steps = $ref.split("/").slice(1);
    parts.push(steps.reduce<unknown>((schema, step) => asObject(schema)[step], root));
  }
  if (depth > DEEPEST) return own;
  return parts.reduce<Json>((merged, next) => {
    const part = resolve(asObject(next), root, depth + 1);
    const properties = { ...asObject(part.properties), ...asObject(merged.properties) };
    const required = [...asArray(part.required), ...asArray(merged.required)];
    return Object.assign(part, merged, { properties, required });
  }, own);
}

/** The allowed number nearest to 1. Without a step, whole numbers come first and then finer ones. */
function numberIn(schema: Json, step: number | undefined): number {
  const bound = (name: string, otherwise: number): number => asNumber(schema[name]) ?? otherwise;
  const grid = step ?? 1;
  const lowest = Math.max(
    Math.ceil(bound("minimum", -Infinity) / grid),
    Math.floor(bound("exclusiveMinimum", -Infinity) / grid) + 1,
  );
  const highest = Math.min(
    Math.floor(bound("maximum", Infinity) / grid),
    Math.ceil(bound("exclusiveMaximum", Infinity) / grid) - 1,
  );
  if (lowest <= highest) return Math.min(Math.max(1, lowest), highest) * grid;
  return (
    (bound("minimum", bound("exclusiveMinimum", 0)) + bound("maximum", bound("exclusiveMaximum", 0))) / 2
  );
}
