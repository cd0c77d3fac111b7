import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { missingServers } from "../../../scripts/local-servers/index.ts";
import { failuresIn, harness, skipsIn } from "./support.ts";

/** Starts a server for the tests of this file, and tests the whole suite on it through each API, with exactly these skips. */
export function suiteOn(start, skips) {
  const missing = missingServers();
  const server = {};
  beforeAll(async () => {
    if (!missing) Object.assign(server, await start({ window: 4096 }));
  }, 60_000);
  beforeEach(({ skip }) => skip(missing !== undefined, missing));
  afterAll(() => server.close?.());

  it.each(Object.keys(skips))("the suite passes through %s", async (api) => {
    const where = ["--base-url", server.origin, "--model", server.model];
    const { results } = await harness(["--json", ...where, "--target", api]);
    expect(failuresIn(results)).toEqual([]);
    expect(skipsIn(results)).toEqual(skips[api].toSorted());
  });
  return server;
}
