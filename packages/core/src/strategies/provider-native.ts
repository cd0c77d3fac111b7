import type { BuiltInStrategy } from "../contracts/strategy.ts";

export const providerNative: BuiltInStrategy = {
  name: "provider-native",
  async compact({ compactNatively }) {
    const native = await compactNatively?.();
    return native && { native };
  },
};
