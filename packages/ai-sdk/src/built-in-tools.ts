import { asString, valueAt } from "@contextfold/core/adapter";
import type { PartOf, ToolOutput } from "./sdk-types.ts";

// OpenAI's built-in tools that the caller runs. Their inputs and outputs are only accepted in fixed shapes.

const NAMES = /^(?:shell|local_shell|apply_patch|computer)$/;
const SCREENSHOT = "computer_screenshot";
/** A computer call can only be answered with a screenshot, so a removed one becomes a single pixel. */
const BLANK =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAQAAAC1HAwCAAAAC0lEQVR42mNkYAAAAAYAAjCB0C8AAAAASUVORK5CYII=";

export function hasFixedInput({ toolName }: PartOf<"tool-call">): boolean {
  return NAMES.test(toolName);
}

/** If the output is a screenshot, returns it with its URL, which may be missing. */
export function screenshotIn(output: ToolOutput): { url: string | undefined } | undefined {
  const shot = valueAt(output, "value", "output");
  return valueAt(shot, "type") === SCREENSHOT ? { url: asString(valueAt(shot, "imageUrl")) } : undefined;
}

/** If the result's tool accepts only a fixed shape of output, wraps the text in that shape. */
export function fixedOutput(
  { toolName, output }: PartOf<"tool-result">,
  text: string,
): ToolOutput | undefined {
  if (output.type !== "json") return undefined;
  if (screenshotIn(output)) return { ...output, value: { output: { type: SCREENSHOT, imageUrl: BLANK } } };
  if (!NAMES.test(toolName)) return undefined;

  const before = valueAt(output.value, "output");
  const status = asString(valueAt(output.value, "status"));
  if (typeof before === "string") return { ...output, value: { ...(status && { status }), output: text } };
  const outcome = Array.isArray(before) ? before.at(-1)?.outcome : undefined;
  return outcome && { ...output, value: { output: [{ stdout: text, stderr: "", outcome }] } };
}
