import { asArray, asString } from "../json.ts";
import type { Turn } from "../types.ts";

/** Both APIs force a tool with the mode "any" and a list of allowed names. */
export function toolChoiceOf(mode: unknown, allowed: unknown): Turn["toolChoice"] {
  const [name] = asArray(allowed);
  switch (asString(mode).toLowerCase()) {
    case "none":
      return "none";
    case "any":
      return typeof name === "string" ? { name } : "required";
    default:
      return "auto";
  }
}
