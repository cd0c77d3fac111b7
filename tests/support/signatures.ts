import { hash } from "node:crypto";
import { blocks } from "./dialects/anthropic.ts";

const sign = (previous: string, message) => hash("sha1", previous + JSON.stringify(message));

/** A signature that covers every earlier message, as on the models that bind reasoning to its prefix. */
export function signatureAfter(items): string {
  return items.reduce(sign, "");
}

export function hasStaleSignature(items): boolean {
  let prefix = "";
  return items.some((message) => {
    const isStale = blocks(message).some?.(
      (block) => block.type === "thinking" && block.signature !== prefix,
    );
    prefix = sign(prefix, message);
    return isStale;
  });
}
