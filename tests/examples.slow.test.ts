import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { startOpenAI } from "@contextfold/emulators";
import { expect, it } from "vitest";

const FOLDER = join(import.meta.dirname, "../examples");

// With nothing of this environment, so that no key can reach an example.
const run = (file, args = [], env = {}) =>
  promisify(execFile)(process.execPath, ["--conditions=@contextfold/source", join(FOLDER, file), ...args], {
    env,
  });

it.each(readdirSync(FOLDER).filter((name) => name.endsWith(".ts")))(
  "%s compacts, and recalls what was removed",
  async (file) => {
    const { stdout, stderr } = await run(file);
    expect(stderr).toBe("");
    expect(stdout).toMatch(
      /^(?:Compacted from \d+ to \d+ tokens .*\n){2,}A crate of saffron arrived damaged/,
    );
  },
);

it("takes the SDK's own address and key with --live", async () => {
  await using emulator = await startOpenAI({ model: ({ model }) => ({ text: `Hello from ${model}.` }) });
  const env = { OPENAI_BASE_URL: emulator.url, OPENAI_API_KEY: "example" };
  expect((await run("openai.ts", ["--live", "--model", "mine"], env)).stdout).toBe("Hello from mine.\n");
});
