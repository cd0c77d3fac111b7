import { join } from "node:path";
import { expect, it } from "vitest";
import { runIsolated } from "../../scripts/local-servers/isolated.ts";

const PYTHON = join(import.meta.dirname, "../../.tools/python-clients/bin/python");

it.each(["anthropic", "chat", "responses"])(
  "python finishes a long streamed tool loop on %s",
  async (api) => {
    const seen = await runIsolated(join(import.meta.dirname, "python/session.ts"), PYTHON, api);
    expect(seen).toEqual({
      stdout: "Done.\n",
      stderr: expect.stringMatching(/^contextfold: 61 requests, [1-9]\d* compactions/),
      hasTask: Array(61).fill(true),
      refusals: [],
    });
  },
);
