import type { BuiltInStrategy, Trigger } from "../contracts/strategy.ts";

/** Needs no model: the digest alone stands in for the head. */
export const keepWindow: BuiltInStrategy = {
  name: "keep-window",
  compact: () => ({}),
};

/** The current turn and two before it, or the current turn alone when the provider has just refused. */
export function turnsInWindow(trigger: Trigger): number {
  return trigger === "overflow" ? 1 : 3;
}
