import { expect, it } from "vitest";
import { FACT, filler, GPT, user, WEATHER, withOpenAI } from "./support.ts";

async function reply(messages, settings = {}) {
  const { client } = await withOpenAI();
  return (await client.chat.completions.create({ ...GPT, messages, ...settings })).choices[0].message;
}
const tools = ["get_weather", "get_time"].map((name) => ({
  type: "function",
  function: { name, parameters: WEATHER },
}));
const called = async (text, settings = {}) =>
  (await reply([user(text)], { tools, ...settings })).tool_calls?.map((call) => call.function.name);

it("calls the tools that the user names, and those that are forced", async () => {
  expect(await called("Use get_time.")).toEqual(["get_time"]);
  expect(await called("Use get_weather, then get_time")).toEqual(["get_weather", "get_time"]);
  expect(await called("Use get_timezone. <log>get_time ran</log>")).toBeUndefined();
  expect(await called("Use get_time.", { tool_choice: "none" })).toBeUndefined();
  expect(await called("Hi", { tool_choice: "required" })).toEqual(["get_weather"]);
  expect(await called("Hi", { tool_choice: { type: "function", function: { name: "get_time" } } })).toEqual([
    "get_time",
  ]);
});

it("follows an output schema", async () => {
  const properties = {
    count: { type: "integer", exclusiveMinimum: 10, multipleOf: 4 },
    share: { type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 },
    tags: { type: "array", minItems: 2, items: { enum: ["a", "b"] } },
    place: { $ref: "#/$defs/place" },
    parent: { anyOf: [{ $ref: "#" }, { type: "null" }] },
    day: { type: "string", format: "date" },
    short: { type: "string", maxLength: 3 },
  };
  const schema = { type: "object", properties, required: Object.keys(properties), $defs: { place: WEATHER } };
  const { content } = await reply([user("Hi")], {
    response_format: { type: "json_schema", json_schema: { name: "x", schema } },
  });
  expect(JSON.parse(content)).toEqual({
    count: 12,
    share: 0.5,
    tags: ["a", "a"],
    place: { city: "Understood." },
    parent: null,
    day: "2026-01-01",
    short: "Und",
  });
});

const ids = Array.from(
  { length: 200 },
  (_, line) => `GET /items/${(line * 7919).toString(16)} was 200 OK`,
).join("\n");

it.each([
  ["numbered lines", filler(200), FACT],
  [
    "one repeated sentence",
    "The build is green again. ".repeat(200),
    "Deploys need approval from Marguerite.",
  ],
  ["a log full of ids", ids, FACT],
  ["words without punctuation", "lorem ipsum dolor ".repeat(300).trim(), FACT],
])("keeps a fact among %s through summaries of summaries", async (_, noise, fact) => {
  let summary = fact;
  for (let round = 0; round < 3; round++) {
    const prompt = `<transcript>\n${noise} ${summary} ${noise}\n</transcript>\nWrite a summary in at most 40 words. Keep names exact.`;
    summary = (await reply([user(prompt)])).content;
    expect(summary).toContain(fact);
    expect(summary).not.toContain("Keep names");
    expect(summary.split(/\s+/).length).toBeLessThanOrEqual(20);
  }
});

it("summarizes earlier messages, or the request's own text", async () => {
  expect((await reply([user(`${filler(50)} ${FACT}`), user("Summarize our talk.")])).content).toContain(FACT);
  expect((await reply([user(`Summarize this.\n${filler(50)} ${FACT}`)])).content).toContain(FACT);
  expect(
    (await reply([user(`<log>${filler(50)} ${FACT}</log> Write notes on it in 300 words.`)])).content,
  ).toContain(FACT);
  const system = { role: "system", content: "You summarize transcripts." };
  expect((await reply([system, user(`${filler(50)} ${FACT}`)])).content).toContain(FACT);
});

it("answers from a summary without taking it for a request", async () => {
  const context = `Summary of earlier work: <record>Summarize the logs.\n${FACT}\nThe door code is 12.</record>`;
  expect((await reply([user(`${context} What is the vault code? Give the code only.`)])).content).toBe(FACT);
  expect((await reply([user("Who painted it?")])).content).toBe("I do not know.");
});
