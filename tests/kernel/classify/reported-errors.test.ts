import { describe, expect, it } from "vitest";
import { readLines, withData } from "../../support/data.ts";
import { chat, contents, messages } from "../../support/dialects/index.ts";
import { json } from "../../support/server.ts";

describe("errors that users reported", () =>
  withData(() => {
    it.each(readLines("provider-errors.jsonl"))(
      "$id is read as $kind",
      async ({ provider, status, body, kind, limit, actual }) => {
        const isClaude = /anthropic|signature` in `thinking/.test(provider + JSON.stringify(body));
        const dialect = isClaude ? messages : ["gemini", "vertex"].includes(provider) ? contents : chat;
        const transmit = dialect.connect(async () =>
          json(typeof body === "string" ? { error: { message: body } } : body, status ?? 400),
        );
        const error = await transmit(
          dialect.request(dialect.render({ user: "Hello" }), { maxOutput: 10 }),
        ).catch((thrown) => thrown);
        const known = dialect.provider().classifyError(error);
        expect([known.kind, known.limit ?? null, known.actual ?? null]).toEqual([kind, limit, actual]);
      },
    );
  }));
