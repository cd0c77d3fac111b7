import { defineConfig } from "vitest/config";

const named = (name: string) => [`{packages,apps}/*/test/**/${name}`, `tests/**/${name}`];
const NOT_OURS = "**/node_modules/**";

// These need programs that only `npm run test:clients` installs.
const CLIENTS = "tests/clients/*.test.ts";

const SLOW = named("*.slow.test.ts");

// These run in both suites: with their first seeds in the quick one, and with all of them in the slow one.
const SEEDED = named("*.property.test.ts");

// Quick files share a worker, because loading the SDKs and a tokenizer for each is slow. These fake the clock or a
// module, so each gets its own. In a shared worker they would meet the timers and imports of other files.
const ISOLATED = [
  "packages/openai/test/chain.test.ts",
  "packages/openai/test/client.test.ts",
  "tests/kernel/background/background.test.ts",
  "tests/kernel/checkpoint/leases.test.ts",
  "tests/kernel/measure/lessons.test.ts",
  "tests/kernel/measure/observe.test.ts",
  "tests/kernel/simulation.property.test.ts",
  "tests/kernel/summarize/summaries.test.ts",
];

export default defineConfig({
  ssr: { resolve: { conditions: ["@contextfold/source"] } },
  test: {
    // The default leaves one core idle, which is half of a small CI machine.
    maxWorkers: "100%",
    // The longest quick test takes a few seconds. The rest is room for a busy machine.
    testTimeout: 30_000,
    hookTimeout: 30_000,
    projects: [
      {
        extends: true,
        test: {
          name: "quick",
          include: named("*.test.ts"),
          exclude: [NOT_OURS, CLIENTS, ...SLOW, ...ISOLATED],
          isolate: false,
          setupFiles: ["tests/support/shared-worker.ts"],
        },
      },
      { extends: true, test: { name: "quick-isolated", include: ISOLATED } },
      { extends: true, test: { name: "clients", include: [CLIENTS], testTimeout: 420_000 } },
      {
        extends: true,
        test: {
          name: "slow",
          include: [...SLOW, ...SEEDED],
          provide: { allSeeds: true },
          testTimeout: 240_000,
          hookTimeout: 240_000,
        },
      },
    ],
  },
});
