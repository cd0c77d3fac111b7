import { memoryStore } from "@contextfold/core";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { describe, expect, it, onTestFinished } from "vitest";
import { prose } from "../../../tests/support/text.ts";
import { startBoth } from "./support.ts";

const OPTIONS = { summarizer: false, window: 8000 };
const page = (seed, middle = "") => `${prose(300, seed)} ${middle} ${prose(300, -seed)}`;

const round = (id, name, input, content) => [
  { role: "assistant", content: [{ type: "tool_use", id, name, input }] },
  { role: "user", content: [{ type: "tool_result", tool_use_id: id, content }] },
];
const reads = (from, to) =>
  Array.from({ length: to - from }, (_, step) =>
    round(`r${from + step}`, "Read", { file_path: `f${from + step}` }, page(from + step)),
  ).flat();
const history = (first, ...rest) => ({
  model: "m",
  messages: [
    { role: "user", content: "Read the files." },
    ...round("r0", "Read", { file_path: "f0" }, first),
    ...rest.flat(),
  ],
});
const lastResult = ({ body }) => JSON.parse(body).messages.at(-1).content[0].content;

describe("recall over MCP", () => {
  it("is answered from the conversation that asks, on any proxy with the store", async () => {
    const store = memoryStore();
    const [one, other] = [await startBoth({ ...OPTIONS, store }), await startBoth({ ...OPTIONS, store })];
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StreamableHTTPClientTransport(new URL(`${one.proxy.url}/_contextfold/mcp`)));
    onTestFinished(() => client.close());
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["recall"]);

    for (const secret of ["plum", "quince"]) {
      const before = history(page(0, `the password is ${secret}`), reads(1, 20));
      await one.send("/v1/messages", before);
      expect(String(one.upstream.last().body)).not.toContain("password");
      expect(JSON.parse(one.upstream.last().body).tools).toBeUndefined();

      const { content } = await client.callTool({ name: "recall", arguments: { query: "password" } });
      expect(JSON.stringify(content)).not.toContain(secret);
      before.messages.push(...round("c", "mcp__contextfold__recall", { query: "password" }, content));
      await other.send("/v1/messages", before);
      await one.send("/v1/messages", before);
      expect(JSON.stringify(lastResult(other.upstream.last())).match(/(?<=password is )\w+/g)).toEqual([
        secret,
      ]);
      expect(one.upstream.last().body).toEqual(other.upstream.last().body);
    }
  });

  it("leaves a ticket in another tool's result alone", async () => {
    const { send, upstream } = await startBoth(OPTIONS);
    const request = history(`contextfold-recall-${crypto.randomUUID()}`);
    await send("/v1/messages", request);
    expect(JSON.parse(upstream.last().body)).toEqual(request);
  });
});

describe("an agent's stand-in for a result", () => {
  const reread = round(
    "again",
    "Read",
    { file_path: "f0" },
    "Wasted call — file unchanged since your last Read. Refer to that earlier tool_result instead.",
  );

  it("gives way to the text once there is a view, and not before", async () => {
    const { send, upstream } = await startBoth(OPTIONS);
    await send("/v1/messages", history(page(0), reread));
    expect(lastResult(upstream.last())).toMatch(/^Wasted call/);
    await send("/v1/messages", history(page(0), reads(1, 20), reread));
    expect(lastResult(upstream.last())).toBe(page(0));
  });

  it("does not change the view when Gemini CLI shortens an old result, and keeps a folder's rules", async () => {
    const store = memoryStore();
    const rules =
      "\n\n--- Newly Discovered Project Context ---\nPrices are in guilders.\n--- End Project Context ---";
    const contentsOf = (collapsed) => [
      { role: "user", parts: [{ text: "Read the files." }] },
      ...Array.from({ length: 60 }, (_, step) => {
        const text = page(step) + (step === 3 ? rules : "");
        const output =
          step < collapsed
            ? `${text.slice(0, 2048)}\n... [Tool output collapsed from previous turn: 9 bytes omitted] ...`
            : text;
        const call = { id: `c${step}`, name: "read_file" };
        return [
          { role: "model", parts: [{ functionCall: { ...call, args: { step } } }] },
          { role: "user", parts: [{ functionResponse: { ...call, response: { output } } }] },
        ];
      }).flat(),
    ];
    const viewOf = async ({ send, upstream }, collapsed) => {
      await send("/v1beta/models/m:generateContent", { contents: contentsOf(collapsed) });
      return JSON.parse(upstream.last().body);
    };
    const first = await startBoth({ ...OPTIONS, store });
    const view = await viewOf(first, 0);
    expect(Object.keys(view)).toEqual(["contents"]);
    expect(await viewOf(first, 59)).toEqual(view);
    const restarted = await viewOf(await startBoth({ ...OPTIONS, store }), 59);
    for (const each of [view, restarted]) expect(JSON.stringify(each)).toContain("Prices are in guilders.");
  });
});

it.each([
  ["Read", true],
  ["WebFetch", false],
])("rules at the end of a result of %s are kept: %s", async (name, isKept) => {
  const { send, upstream } = await startBoth(OPTIONS);
  const rules = `<system-reminder>\nContents of /CLAUDE.md:\nBe brief.\n</system-reminder>\n<system-reminder>\nInstructions from: /app/AGENTS.md\n${prose(80)} prices are in guilders ${prose(80)}\n</system-reminder>`;
  await send(
    "/v1/messages",
    history(page(0), round("n", name, { file_path: "a" }, `${page(50)}\n${rules}`), reads(1, 60)),
  );
  expect(String(upstream.last().body).includes("prices are in guilders")).toBe(isKept);
});
