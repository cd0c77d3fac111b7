// Version 1 of the stored format, which the README states. Later releases must go on reading it.
import { hash } from "node:crypto";
import type { Checkpoint } from "@contextfold/core";

/** The braces make the version a hash tag, so that a cluster can look at many keys in one script. */
export function nameOf(prefix: string, kind: "checkpoint" | "summary" | "lease", key: string): string {
  return `${prefix}{v1}:${kind}:${key}`;
}

/** SHA-1 is the one hash that a script can check, and it only has to expose damage. */
export function encodeCheckpoint(checkpoint: Checkpoint): string {
  const body = `${checkpoint.revision} ${JSON.stringify(checkpoint)}`;
  return `${hash("sha1", checkpoint.key + body)} ${body}`;
}

/** As JSON, since UTF-8 cannot hold a lone surrogate. */
export function encodeSummary(summary: string): string {
  return JSON.stringify(summary);
}

export function decodeSummary(value: unknown): string | undefined {
  const summary = parse(value);
  return typeof summary === "string" ? summary : undefined;
}

/** Takes the JSON that a script has checked and cut out. What it says is for core to judge. */
export function decodeCheckpoint(json: unknown): Checkpoint | undefined {
  return (parse(json) ?? undefined) as Checkpoint | undefined;
}

function parse(json: unknown): unknown {
  try {
    return JSON.parse(String(json));
  } catch {
    return undefined;
  }
}
