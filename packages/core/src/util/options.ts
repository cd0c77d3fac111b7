import { CompactionError } from "../types/errors.ts";
import { excerpt } from "./text.ts";
import { isRecord } from "./values.ts";

/** What an option may be. `members` lists the only properties that it may have when it is an object. */
export interface Rule {
  allowed: string;
  accepts(value: unknown): boolean;
  members?: Readonly<Record<string, Rule>> | undefined;
}

export const rules = {
  text: {
    allowed: "a non-empty string",
    accepts: (value) => typeof value === "string" && /\S/.test(value),
  } as Rule,
  anyText: { allowed: "a string", accepts: (value) => typeof value === "string" } as Rule,
  callback: { allowed: "a function", accepts: (value) => typeof value === "function" } as Rule,
  object: { allowed: "an object", accepts: isRecord } as Rule,
  integer: (min: number, max?: number): Rule => ({
    allowed: max === undefined ? `a whole number of at least ${min}` : `a whole number from ${min} to ${max}`,
    accepts: (value) =>
      Number.isSafeInteger(value) && Number(value) >= min && Number(value) <= (max ?? Infinity),
  }),
  share: (max: number): Rule => ({
    allowed: `a number above 0 and at most ${max}`,
    accepts: (value) => typeof value === "number" && value > 0 && value <= max,
  }),
  oneOf: (...values: readonly unknown[]): Rule => ({
    allowed: values.map((value) => JSON.stringify(value)).join(", "),
    accepts: (value) => values.includes(value),
  }),
  listOf: (allowed: string, accepts: Rule["accepts"]): Rule => ({
    allowed: `a list of ${allowed}`,
    accepts: (value) => Array.isArray(value) && value.every(accepts),
  }),
  withMethods: (allowed: string, ...names: readonly string[]): Rule => ({
    allowed,
    accepts: (value) => isRecord(value) && names.every((name) => typeof value[name] === "function"),
  }),
  group: (members: Readonly<Record<string, Rule>>): Rule => ({
    allowed: `{ ${Object.keys(members).join(", ")} }`,
    accepts: isRecord,
    members,
  }),
  either: (...choices: readonly Rule[]): Rule => ({
    allowed: choices.map((choice) => choice.allowed).join(", or "),
    accepts: (value) => choices.some((choice) => choice.accepts(value)),
    members: choices.find((choice) => choice.members)?.members,
  }),
};

export function checkOptions(options: object, members: Readonly<Record<string, Rule>>, prefix = ""): void {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    const rule = Object.hasOwn(members, name) ? members[name] : undefined;
    if (!rule) {
      const known = Object.keys(members).join(", ");
      throw new CompactionError(
        "invalid-option",
        `Option "${prefix}${name}" does not exist. Choose from ${known}.`,
      );
    }
    if (!rule.accepts(value)) throw invalidOption(prefix + name, value, rule.allowed);
    if (rule.members && isRecord(value)) checkOptions(value, rule.members, `${prefix}${name}.`);
  }
}

export function invalidOption(name: string, value: unknown, allowed: string): CompactionError {
  return new CompactionError("invalid-option", `Option "${name}" is ${show(value)}, but must be ${allowed}.`);
}

// An object shows only its keys, and a URL its scheme: either may hold a secret.
function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(excerpt(value, 60).replace(/:\/\/.*/, "://…"));
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "a list";
  return isRecord(value) ? `{ ${Object.keys(value).slice(0, 6).join(", ")} }` : String(value);
}
