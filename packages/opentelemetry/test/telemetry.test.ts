import { memoryStore } from "@contextfold/core";
import { startOpenAI } from "@contextfold/emulators";
import { withCompaction } from "@contextfold/openai";
import { SpanKind, SpanStatusCode } from "@opentelemetry/api";
import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import OpenAI from "openai";
import { expect, it } from "vitest";
import { prose } from "../../../tests/support/text.ts";
import { openTelemetry } from "../src/index.ts";

class Reader extends MetricReader {
  async onShutdown() {}
  async onForceFlush() {}
}

it("records requests, compactions, summary calls and store waits, and no text", async () => {
  await using emulator = await startOpenAI({ window: 6000 });
  const [exporter, reader] = [new InMemorySpanExporter(), new Reader()];
  const { onEvent, instrument } = openTelemetry({
    tracerProvider: new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] }),
    meterProvider: new MeterProvider({ readers: [reader] }),
  });
  const bare = new OpenAI({ baseURL: emulator.url, apiKey: "none", maxRetries: 0 });
  const client = withCompaction(bare, { window: 6000, onEvent, store: instrument(memoryStore()) });
  const messages = Array.from({ length: 41 }, (_, n) => ({
    role: n % 2 ? "assistant" : "user",
    content: `Zanzibar. ${prose(150, n)}`,
  }));
  const { usage } = await client.chat.completions.create({ model: "m", messages });
  const summaries = emulator.exchanges.slice(0, -1);
  emulator.inject({ status: 429, body: { error: { message: "Rate limit reached for Zanzibar." } } });
  await expect(client.chat.completions.create({ model: "m", messages })).rejects.toThrow();

  const spans = exporter.getFinishedSpans();
  const compaction = spans.find(({ name }) => name === "contextfold compact");
  expect(compaction.attributes).toMatchObject({ "contextfold.compaction.trigger": "pressure" });
  expect(
    spans.filter((span) => span.parentSpanContext?.spanId === compaction.spanContext().spanId),
  ).toHaveLength(summaries.length);
  expect(spans.filter(({ attributes }) => "contextfold.view.tokens" in attributes)).toMatchObject([
    {
      name: "chat m",
      kind: SpanKind.CLIENT,
      attributes: {
        "gen_ai.provider.name": "openai",
        "gen_ai.usage.input_tokens": usage.prompt_tokens,
        "gen_ai.conversation.compacted": true,
      },
    },
    { status: { code: SpanStatusCode.ERROR }, attributes: { "error.type": "rate-limit" } },
  ]);
  expect(spans.map(({ name }) => name)).toContain("contextfold store put");

  const { metrics } = (await reader.collect()).resourceMetrics.scopeMetrics[0];
  const inputOf = (name) =>
    metrics
      .find(({ descriptor }) => descriptor.name === name)
      .dataPoints.find(({ attributes }) => attributes["gen_ai.token.type"] === "input").value;
  expect(inputOf("gen_ai.client.token.usage").sum).toBe(usage.prompt_tokens);
  expect(inputOf("contextfold.summarizer.tokens")).toBeGreaterThan(3000);
  expect(
    JSON.stringify([
      metrics,
      spans.map(({ name, attributes, events, status }) => [name, attributes, events, status]),
    ]),
  ).not.toContain("Zanzibar");
});
