import { styleText } from "node:util";
import type { Io, Output } from "../io.ts";

export type Style = (format: "bold" | "dim" | "red" | "yellow" | "green" | "cyan", text: string) => string;

export function styleFor(stream: Output, env: Io["env"]): Style {
  const hasColour = stream.isTTY && !env.NO_COLOR && env.TERM !== "dumb";
  return (format, text) => (hasColour && text ? styleText(format, text, { validateStream: false }) : text);
}
