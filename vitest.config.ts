import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

const root = import.meta.dirname;
const files = globSync(["{packages,apps}/*/test/*.test.ts", "tests/*.test.ts"], { cwd: root });

// Files share their worker, since loading the SDKs and a tokenizer for each is slow. One that fakes the clock or a
// module gets its own, or it would meet the timers and imports that another file has left.
const { isolated = [], shared = [] } = Object.groupBy(files, (file) =>
  /vi\.(useFakeTimers|mock)\(/.test(readFileSync(join(root, file), "utf8")) ? "isolated" : "shared",
);

export default defineConfig({
  ssr: { resolve: { conditions: ["@contextfold/source"] } },
  test: {
    // The default leaves one core idle, which is half of a small CI machine.
    maxWorkers: "100%",
    testTimeout: 240_000,
    projects: [
      { extends: true, test: { name: "shared", include: shared, isolate: false } },
      { extends: true, test: { name: "isolated", include: isolated } },
    ],
  },
});
