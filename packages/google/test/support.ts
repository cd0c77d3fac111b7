import { startGemini } from "@contextfold/emulators";
import { GoogleGenAI } from "@google/genai";
import { onTestFinished } from "vitest";
import { withCompaction } from "../src/index.ts";

export const MODEL = "gemini-4-argon";
export const WINDOW = 8000;

export const prose = (seed, sentences) =>
  Array.from({ length: sentences }, (_, index) => `Crate ${seed}-${index} went to the north depot.`).join(
    " ",
  );

export const clientAt = (baseUrl, httpOptions = {}) =>
  new GoogleGenAI({ apiKey: "test-key", httpOptions: { baseUrl, ...httpOptions } });

/** A client whose requests are all answered by `respond`. */
export function fakeClient(respond) {
  const requests = [];
  const fetch = async (input, init) => {
    const request = new Request(input, init);
    const sent = { url: request.url, body: JSON.parse((await request.text()) || "null") };
    if (request.method === "GET") return Response.json({ error: { code: 404 } }, { status: 404 });
    requests.push(sent);
    return respond(sent, requests.length);
  };
  return { plain: clientAt("http://127.0.0.1", { fetch }), requests };
}

export const sse = (events) =>
  new Response(
    typeof events === "string"
      ? events
      : events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""),
    { headers: { "content-type": "text/event-stream" } },
  );

export async function start(options = {}) {
  const emulator = await startGemini({ window: WINDOW, ...options });
  onTestFinished(() => emulator.close());
  return emulator;
}

// Remembered, since tests sort all the exchanges again after every turn.
const verdicts = new WeakMap();

export function isSummary(exchange) {
  if (!verdicts.has(exchange))
    verdicts.set(exchange, JSON.stringify(exchange.body ?? "").includes("<summary-input>"));
  return verdicts.get(exchange);
}

export async function setUp(options = {}, emulatorOptions = {}) {
  const emulator = await start(emulatorOptions);
  const plain = clientAt(emulator.url);
  const events = [];
  const client = withCompaction(plain, { onEvent: (event) => events.push(event), ...options });
  const generated = () => emulator.exchanges.filter(({ endpoint }) => endpoint === "generate");
  return {
    emulator,
    plain,
    client,
    calls: () => generated().filter((exchange) => !isSummary(exchange)),
    summaries: () => generated().filter(isSummary),
    refusals: () => emulator.exchanges.flatMap(({ refusal }) => refusal?.kind ?? []),
    compactions: () => events.filter(({ type }) => type === "end"),
    warnings: () => events.flatMap(({ type, code }) => (type === "warning" ? code : [])),
  };
}

/** A signature of the emulator's, cut short. */
export async function damagedSignature({ models }) {
  const { candidates } = await models.generateContent({ model: MODEL, contents: "Hello." });
  return candidates[0].content.parts[0].thoughtSignature.slice(0, -4);
}

export const said = (text) => ({ type: "user_input", content: [{ type: "text", text }] });

/** The steps of a streamed interaction, put together as a caller would. */
export function stepsOf(events) {
  const steps = [];
  const json = [];
  for (const { event_type, index, step, delta } of events) {
    if (event_type === "step.start") steps[index] = step;
    if (delta?.type === "thought_signature") steps[index].signature = delta.signature;
    if (delta?.type === "arguments_delta") json[index] = (json[index] ?? "") + delta.arguments;
    if (delta?.type === "text")
      steps[index].content = [{ type: "text", text: (steps[index].content?.[0].text ?? "") + delta.text }];
    if (event_type === "step.stop" && json[index]) steps[index].arguments = JSON.parse(json[index]);
  }
  return steps;
}

const contents = {
  message: (role, text) => ({ role, parts: [{ text }] }),
  request: (items) => ({ model: MODEL, contents: items }),
  items: (body) => body.contents,
};
const contentParams = (items, { signal, ...httpOptions } = {}) => ({
  ...contents.request(items),
  config: { abortSignal: signal, httpOptions },
});
const steps = {
  message: (role, text) => ({ ...said(text), type: role === "user" ? "user_input" : "model_output" }),
  request: (input) => ({ model: MODEL, input }),
  items: (body) => body.input,
};
const stepOptions = ({ baseUrl, ...options } = {}) => ({ server_url: baseUrl, maxRetries: 0, ...options });

/** The four ways to ask. `ask` resolves to the text of the reply. */
export const WAYS = [
  {
    name: "generateContent",
    ...contents,
    ask: async (client, items, options) =>
      (await client.models.generateContent(contentParams(items, options))).text,
  },
  {
    name: "generateContentStream",
    ...contents,
    async ask(client, items, options) {
      const chunks = await Array.fromAsync(
        await client.models.generateContentStream(contentParams(items, options)),
      );
      return chunks.map(({ text }) => text ?? "").join("");
    },
  },
  {
    name: "interactions.create",
    ...steps,
    ask: async (client, items, options) =>
      (await client.interactions.create(steps.request(items), stepOptions(options))).output_text,
  },
  {
    name: "interactions.create, streamed",
    ...steps,
    async ask(client, items, options) {
      const stream = await client.interactions.create(
        { ...steps.request(items), stream: true },
        stepOptions(options),
      );
      return (await Array.fromAsync(stream)).map(({ delta }) => delta?.text ?? "").join("");
    },
  },
];

/** About 230 tokens a turn. */
export const talk = ({ message }, turns) => [
  ...Array.from({ length: turns }, (_, turn) => [
    message("user", prose(turn, 10)),
    message("model", prose(`r${turn}`, 8)),
  ]).flat(),
  message("user", "Go on."),
];
