import type { BuiltInStrategy, Strategy } from "../contracts/strategy.ts";
import type { StrategyName } from "../options.ts";
import { headSummarize } from "./head-summarize.ts";
import { keepWindow } from "./keep-window.ts";
import { providerNative } from "./provider-native.ts";

export const BUILT_IN: Readonly<Record<StrategyName, BuiltInStrategy>> = {
  "head-summarize": headSummarize,
  "keep-window": keepWindow,
  "provider-native": providerNative,
};

/** The strategies to try before `keep-window`, which cannot fail and is always the last resort. */
export function strategiesToTry<Item>(chosen: Strategy<Item>): Strategy<Item>[] {
  if (chosen === keepWindow) return [];
  return chosen === headSummarize ? [chosen] : [chosen, headSummarize];
}
