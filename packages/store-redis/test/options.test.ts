import { inspect } from "node:util";
import { createClient } from "redis";
import { describe, expect, it } from "vitest";
import { redisStore } from "../src/index.ts";

describe("options", () => {
  // Never connected.
  const client = createClient({ url: "redis://127.0.0.1:0" });
  const url = "redis://user:hunter2@127.0.0.1:0";

  it.each([
    [undefined, /"client" must be/],
    [url, /"client" must be/],
    [{ client: url }, /"client" must be/],
    [{ client: Promise.resolve(client) }, /await createClient/],
    [{ client, url }, /"url" does not exist/],
    [{ client, prefix: 5 }, /"prefix" is 5/],
    [{ client, ttlMs: 0 }, /"ttlMs" is 0.*false/],
    [{ client, timeoutMs: 2 ** 31 }, /"timeoutMs" is 2147483648/],
    [{ client, whenDown: "ignore" }, /"throw", "memory"/],
  ])("names what is wrong, and shows no password (%#)", (options, message) => {
    const safe = expect.toSatisfy(
      (error) => error.code === "invalid-option" && !inspect(error).includes("hunter2"),
    );
    expect(() => redisStore(options)).toThrow(message);
    expect(() => redisStore(options)).toThrow(safe);
  });
});
