import { memoryStore } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import { history, model, prose, setUp } from "./support.ts";

const native = { strategy: "provider-native" };
const request = () => ({
  model,
  instructions: "Be brief.",
  input: history(3500),
  prompt_cache_key: "k",
  temperature: 1,
});
const typesIn = ({ body }) => body.input.map(({ type }) => type);

describe("/responses/compact", () => {
  it("is given the head, and its output opens the view", async () => {
    const { client, emulator, reports } = await setUp(native);
    await client.responses.create(request());
    const [compaction, turn] = emulator.exchanges;
    expect(Object.keys(compaction.body).sort()).toEqual([
      "input",
      "instructions",
      "model",
      "prompt_cache_key",
    ]);
    expect(compaction.body.input).toEqual(request().input.slice(0, compaction.body.input.length));
    expect(typesIn(turn).filter((type) => type === "compaction")).toHaveLength(1);
    expect([turn.status, reports[0].strategy]).toEqual([200, "provider-native"]);
  });

  it("is never given an earlier record, which it would hand back as the user's words", async () => {
    const { client, emulator, reports } = await setUp(native, { model: () => ({ text: prose(500) }) });
    const input = [];
    for (let turn = 0; turn < 25; turn++) {
      input.push({ role: "user", content: `Tell of crew ${turn}.` });
      input.push(...(await client.responses.create({ model, input })).output);
    }
    expect(reports.filter(({ strategy }) => strategy === "provider-native").length).toBeGreaterThan(2);
    const heads = emulator.exchanges.filter(({ endpoint }) => endpoint === "compact");
    for (const { role, content } of heads.flatMap(({ body }) => body.input))
      if (role === "user") expect(content[0].text ?? content).toMatch(/^Tell of crew/);
  });

  it("is not asked when the user's own messages would fill the view", async () => {
    const { client, emulator, reports } = await setUp(native);
    const input = history(3500).map((message) => ({
      ...message,
      role: message.role === "user" ? "assistant" : "user",
    }));
    await client.responses.create({ model, input: input.slice(1, -1) });
    expect(reports[0]).toMatchObject({ strategy: "head-summarize", fallbacks: [{ outcome: "declined" }] });
    expect(emulator.exchanges.map(({ endpoint }) => endpoint)).not.toContain("compact");
  });

  it("is asked only once of a server that lacks it", async () => {
    const { client, emulator, reports } = await setUp(native);
    const body = { error: { message: "File Not Found", type: "not_found_error", code: 404 } };
    emulator.inject(
      { status: 404, body },
      { times: Infinity, when: ({ endpoint }) => endpoint === "compact" },
    );
    for (const tokens of [3500, 3700]) await client.responses.create({ model, input: history(tokens) });
    expect(reports.map(({ strategy }) => strategy)).toEqual(["head-summarize", "head-summarize"]);
    expect(emulator.exchanges.filter(({ endpoint }) => endpoint === "compact")).toHaveLength(1);
  });

  it("has its output rebuilt when it is refused, and never sent to another endpoint", async () => {
    const store = memoryStore();
    const [one, other] = [await setUp({ ...native, store }), await setUp({ store })];
    await one.client.responses.create(request());
    const message = "The encrypted content for item cmp_1 could not be verified.";
    await other.client.responses.create(request());
    expect(other.emulator.exchanges.flatMap(typesIn)).not.toContain("compaction");

    const again = { ...request(), input: history(3700) };
    await one.client.responses.create(again);
    one.emulator.inject({ status: 400, body: { error: { message, code: "invalid_encrypted_content" } } });
    await one.client.responses.create(again);
    expect(typesIn(one.last())).not.toContain("compaction");
  });
});

describe("a caller's own chain", () => {
  async function converse(client, turns) {
    let previous_response_id: string | undefined;
    for (let turn = 0; turn < turns; turn++)
      previous_response_id = (
        await client.responses.create({ model, input: `Tell of crew ${turn}.`, previous_response_id })
      ).id;
  }
  const talkative = { model: () => ({ text: prose(400) }) };

  it("is compacted by the provider under provider-native", async () => {
    const { client, last, refusals } = await setUp(native, talkative);
    await converse(client, 30);
    expect(last().body.context_management).toEqual([{ type: "compaction", compact_threshold: 3200 }]);
    expect(refusals()).toEqual([]);
  });

  it("is passed on unchanged under other strategies, or with a threshold of its own", async () => {
    const { client, last, warnings } = await setUp({ chain: true }, talkative);
    await converse(client, 2);
    expect([Object.keys(last().body), warnings]).toEqual([
      ["model", "input", "previous_response_id"],
      ["remote-history"],
    ]);

    const own = await setUp(native);
    const { id } = await own.client.responses.create({ model, input: "Hello." });
    const context_management = [{ type: "compaction", compact_threshold: 1234 }];
    await own.client.responses.create({
      model,
      input: "Again.",
      previous_response_id: id,
      context_management,
    });
    expect(own.last().body.context_management).toEqual(context_management);
  });
});
