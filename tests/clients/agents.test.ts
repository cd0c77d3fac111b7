import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runIsolated } from "../../scripts/local-servers/isolated.ts";

const SESSION = join(import.meta.dirname, "session.ts");

// Gemini CLI starts to rewrite old results at 256 KiB of history. With the larger files, it does so for half of the run.
describe.each([
  ["pi", 32_000, 900],
  ["codex", 32_000, 900],
  ["claude", 32_000, 900],
  ["gemini", 32_000, 900],
  ["gemini", 64_000, 1500],
  ["opencode", 32_000, 900],
  ["claude", 200_000, 1500, "--working-set", "30k"],
])("%s", (agent, window, fileTokens, ...flags) => {
  it(`finishes 60 steps and a resumed turn, at a window of ${[window, ...flags].join(" ")}`, async () => {
    const seen = await runIsolated(SESSION, agent, String(window), String(fileTokens), ...flags);
    console.info(
      `${agent} at ${window}: ${(100 * seen.cached).toFixed(1)}% cached, ${seen.breaks.length} new views`,
    );

    for (const run of seen.runs) {
      expect(run).toMatchObject({
        code: 0,
        stdout: expect.stringContaining("All of the notes have been read."),
      });
      expect(run.stderr).toMatch(/contextfold: \d+ requests/);
      expect(run.stderr).not.toContain("contextfold: warning");
    }
    expect(seen).toMatchObject({
      steps: 70,
      refusals: [],
      lostTask: [],
      lostRules: [],
      lostNestedRules: [],
      breaksInARow: [],
      wereGone: [true, true],
      recalled: expect.stringContaining("the password is quince"),
      reread: true,
      keptSettings: true,
    });
    expect(seen.cached).toBeGreaterThanOrEqual(0.9);
    if (agent !== "opencode") expect(seen.replayed).toBe(seen.requests);
    if (flags.length > 0) expect(seen.warmCached).toBeGreaterThanOrEqual(0.9);
  });
});
