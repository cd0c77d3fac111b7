import { memoryStore } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import {
  call,
  longChat,
  recorder,
  render,
  requestOf,
  setUp,
  TASK,
  textOf,
  toolLoop,
  toolSteps,
} from "../../support/conversation.ts";
import { count } from "../../support/count.ts";
import { contents, DIALECTS, messages, responses } from "../../support/dialects/index.ts";
import { json, standIn } from "../../support/server.ts";
import { hasStaleSignature, signatureAfter } from "../../support/signatures.ts";
import { image, prose } from "../../support/text.ts";

const refusal = (message, status = 400) => json({ error: { message } }, status);

describe.each(DIALECTS)("send, through the $name SDK", (dialect) => {
  it("recovers from an overflow with one retry of at most half the size, and learns from it", async () => {
    const { compactor, ofType } = setUp(dialect, { window: 100_000, summarizer: recorder().summarizer });
    const server = standIn(dialect, { window: 8000 });
    await compactor.send(longChat(dialect, 26), server.transmit);
    expect(ofType("start")).toMatchObject([{ trigger: "overflow" }]);
    expect(count(server.accepted[0])).toBeLessThan(count(server.refused[0]) / 2);
    for (let turns = 27; turns < 80; turns++) await compactor.send(longChat(dialect, turns), server.transmit);
    // The lesson is tested after 4 smaller requests, and again after 32 more.
    expect([server.refused.length, server.accepted.length, server.invalid]).toEqual([3, 54, []]);
  });

  it("recovers with no window known, keeping only the current turn", async () => {
    const server = standIn(dialect, { window: 8000 });
    await setUp(dialect, { window: undefined }).compactor.send(longChat(dialect, 40), server.transmit);
    expect(dialect.userTexts(dialect.items(server.accepted[0])).slice(1)).toEqual([TASK]);
  });

  it("lets a second refusal reach the caller as the SDK's own error", async () => {
    const server = standIn(dialect, { window: 8000, intercept: () => refusal("prompt is too long") });
    const error = await setUp(dialect)
      .compactor.send(longChat(dialect, 15), server.transmit)
      .catch((thrown) => thrown);
    expect([error.status, server.refused.length]).toEqual([400, 2]);
  });

  it("does not retry when automatic compaction is off", async () => {
    const server = standIn(dialect, { window: 8000 });
    await expect(
      setUp(dialect, { threshold: false }).compactor.send(longChat(dialect, 40), server.transmit),
    ).rejects.toMatchObject({ status: 400 });
    expect(server.refused).toHaveLength(1);
  });

  it("does not retry when the real window is smaller than the request", async () => {
    const server = standIn(dialect, { window: 2000 });
    const pending = setUp(dialect).compactor.send(
      requestOf(dialect, [{ user: prose(4000) }], { maxOutput: 100 }),
      server.transmit,
    );
    // Only a stated limit can rule a request out.
    const expected = dialect === responses ? { status: 400 } : { code: "cannot-fit", cause: { status: 400 } };
    await expect(pending).rejects.toMatchObject(expected);
    expect(server.refused).toHaveLength(1);
  });

  it.each([
    [413, "Request too large on tokens per minute (TPM): Limit 6000, Requested 9000"],
    [400, "max_tokens: 250000 > 128000, which is the maximum allowed number of output tokens"],
    [402, "This request needs more credits, or fewer tokens"],
    [500, "Internal error: too many tokens in flight"],
  ])("passes a %i about tokens through untouched", async (status, message) => {
    const { compactor, events } = setUp(dialect);
    const server = standIn(dialect, { window: 8000, intercept: () => refusal(message, status) });
    await expect(compactor.send(longChat(dialect, 15), server.transmit)).rejects.toMatchObject({ status });
    expect([server.refused.length, events.map(({ type }) => type)]).toEqual([1, ["request"]]);
  });

  it.each([
    [
      "a gateway wraps in a 503",
      refusal(
        `Upstream: ${JSON.stringify({ error: { message: "Input is too long for this model." } })}`,
        503,
      ),
      [],
    ],
    [
      "only the caller's pattern knows",
      refusal("E_CAPACITY", 401),
      [{ kind: "overflow", pattern: /E_CAPACITY/g }],
    ],
  ])("recognises an overflow that %s", async (_how, response, errorPatterns) => {
    const server = standIn(dialect, {
      window: 8000,
      intercept: (body) => (count(body) > 4000 ? response : undefined),
    });
    await setUp(dialect, { errorPatterns }).compactor.send(longChat(dialect, 15), server.transmit);
    expect([server.refused.length, server.accepted.length]).toEqual([1, 1]);
  });

  it("lowers an allowance as large as the window, and leaves the history alone", async () => {
    const intercept = (body) => {
      const [input, output] = [count(body), dialect.maxOutput(body)];
      return input + output > 8000
        ? refusal(`input length and \`max_tokens\` exceed context limit: ${input} + ${output} > 8000`)
        : undefined;
    };
    const server = standIn(dialect, { window: 8000, intercept });
    const { compactor, ofType } = setUp(dialect);
    for (const turns of [5, 6]) await compactor.send(longChat(dialect, turns, 8000), server.transmit);
    expect([server.refused.length, ofType("start"), ofType("warning")[0].code]).toEqual([
      1,
      [],
      "output-lowered",
    ]);
    expect(dialect.maxOutput(server.accepted[0])).toBeGreaterThan(5500);
  });

  it.each([4400, 7000])(
    "lowers an allowance beyond the window for a prompt of %i that cannot shrink",
    async (tokens) => {
      const { request, report } = await setUp(dialect).compactor.prepare(
        requestOf(dialect, [{ user: prose(tokens) }], { maxOutput: 128_000 }),
      );
      expect(report.warnings).toMatchObject([{ code: "output-lowered" }]);
      expect(count(request) + dialect.maxOutput(request)).toSatisfy((total) => total > 7000 && total <= 8000);
    },
  );

  it("answers a request too large in bytes by dropping its oldest media, not its text", async () => {
    const steps = Array.from({ length: 12 }, (_, n) => ({
      calls: [{ ...call(n, 100), image: image(100_000, n) }],
    }));
    const intercept = (body) =>
      JSON.stringify(body).length > 1_000_000 ? refusal("Request exceeds the maximum size", 413) : undefined;
    const server = standIn(dialect, { window: 200_000, intercept });
    await setUp(dialect, { window: 200_000 }).compactor.send(
      requestOf(dialect, [{ user: TASK }, ...steps], { maxOutput: 100 }),
      server.transmit,
    );
    const sent = textOf(server.accepted[0]);
    expect([sent.includes(image(100_000, 0)), sent.includes(image(100_000, 11))]).toEqual([false, true]);
    for (const { calls } of steps) expect(sent).toContain(calls[0].result);
  });

  it("anchors on reported usage, cached tokens included, and learns the density", async () => {
    const { compactor } = setUp(dialect, { window: 100_000 });
    const real = (request) => 2000 + Math.round(1.5 * count(request));
    for (const steps of [3, 6, 9]) {
      const prepared = await compactor.prepare(toolLoop(dialect, steps));
      compactor.observe(prepared, { reply: dialect.reply(real(prepared.request)) });
    }
    const { request, report } = await compactor.prepare(toolLoop(dialect, 30));
    expect(report.tokens / real(request)).toBeCloseTo(1, 1);
  });
});

describe("a stream that is a plain generator", () => {
  it("stops its retry when the reader returns", async () => {
    const started = Promise.withResolvers();
    const { compactor } = setUp(responses, {
      summarizer: ({ signal }) => new Promise(() => started.resolve(signal)),
    });
    async function* transmit() {
      yield { type: "response.created", response: {} };
      throw new Error("prompt is too long");
    }
    const stream = await compactor.send(longChat(responses, 15), transmit);
    const first = stream.next();
    const signal = await started.promise;
    await stream.return();
    expect([signal.aborted, (await first).done]).toEqual([true, true]);
  });
});

describe("refused reasoning", () => {
  it("is stripped once when a lost checkpoint has invalidated it, and later reasoning is kept", async () => {
    const intercept = ({ messages: items }) =>
      hasStaleSignature(items)
        ? refusal("messages.1.content.0: Invalid `signature` in `thinking` block.")
        : undefined;
    const server = standIn(messages, { window: 100_000, intercept });
    const history = render(messages, [{ user: TASK }, ...toolSteps(12)]);
    const { request } = await setUp(messages, { store: memoryStore() }).compactor.compact(
      messages.request(history),
    );
    history.push(...messages.render({ calls: [call("a")], signature: signatureAfter(request.messages) }));

    const { compactor } = setUp(messages);
    await compactor.send(messages.request(history, { maxOutput: 100 }), server.transmit);
    const fresh = signatureAfter(server.accepted[0].messages);
    history.push(...messages.render({ calls: [call("b")], signature: fresh }));
    await compactor.send(messages.request(history, { maxOutput: 100 }), server.transmit);
    expect(server.refused).toHaveLength(1);
    expect(textOf(server.accepted[1])).toContain(fresh);
  });

  it.each([
    { dialect: responses, message: "invalid_encrypted_content" },
    { dialect: contents, message: "Corrupted thought signature." },
  ])("is removed in the way that $dialect.name takes", async ({ dialect, message }) => {
    const server = standIn(dialect, {
      window: 8000,
      intercept: (body) => (textOf(body).includes("Zm9yZWlnbg") ? refusal(message) : undefined),
    });
    await setUp(dialect).compactor.send(
      requestOf(dialect, [{ user: TASK }, { calls: [call(1)], signature: "Zm9yZWlnbg" }]),
      server.transmit,
    );
    expect([server.refused.length, server.accepted.length, server.invalid]).toEqual([1, 1, []]);
  });
});
