import { asString } from "@contextfold/core/adapter";

/** The documented stand-in for a signature that the model cannot verify. */
export const UNSIGNED = "skip_thought_signature_validator";

const CHARACTERS_PER_TOKEN = 5;

/** Estimates the hidden reasoning that signatures restore to the context. */
export function signatureTokens(signatures: readonly unknown[]): number {
  const length = signatures.reduce(
    (total: number, signature) => total + (asString(signature)?.length ?? 0),
    0,
  );
  return Math.floor(length / CHARACTERS_PER_TOKEN);
}
