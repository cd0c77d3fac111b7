import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["@contextfold/source"] } },
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "tests/**/*.test.ts"],
    testTimeout: 120_000,
  },
});
