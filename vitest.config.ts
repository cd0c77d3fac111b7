import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["@contextfold/source"] } },
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "tests/**/*.test.ts"],
    // The default leaves one core idle, which is half of a small CI machine.
    maxWorkers: "100%",
    // Loading the SDKs and a tokenizer anew for each file took a fifth of the run.
    isolate: false,
    testTimeout: 240_000,
  },
});
