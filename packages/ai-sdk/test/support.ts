import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { startAnthropic, startGemini, startOpenAI } from "@contextfold/emulators";
import { generateText, streamText, wrapLanguageModel } from "ai";
import { onTestFinished } from "vitest";
import { compactionMiddleware } from "../src/index.ts";

export const WINDOW = 4000;

const google = ({ baseURL, ...rest }) => createGoogleGenerativeAI({ ...rest, baseURL: `${baseURL}/v1beta` });
const APIS = {
  anthropic: [
    startAnthropic,
    ({ baseURL, ...rest }, id = "claude-opus-5-5") =>
      createAnthropic({ ...rest, baseURL: `${baseURL}/v1` })(id),
  ],
  responses: [startOpenAI, (settings, id = "gpt-6-luna") => createOpenAI(settings)(id)],
  chat: [startOpenAI, (settings, id = "gpt-6-luna") => createOpenAI(settings).chat(id)],
  gemini: [startGemini, (settings, id = "gemini-3.8-flash") => google(settings)(id)],
  interactions: [startGemini, (settings, id = "gemini-3.8-flash") => google(settings).interactions(id)],
};

export async function setUp(api, options = {}, emulatorOptions = {}) {
  const [start, create] = APIS[api];
  const emulator = await start({ window: WINDOW, ...emulatorOptions });
  onTestFinished(() => emulator.close());
  const compactions = [];
  const warnings = [];
  const onEvent = (event) => {
    if (event.type === "end" && event.report.compacted) compactions.push(event.report.compaction);
    if (event.type === "warning") warnings.push(event.code);
  };
  const middleware = compactionMiddleware({ window: WINDOW, onEvent, ...options });
  const plain = (id?, settings?) => create({ baseURL: emulator.url, apiKey: "key", ...settings }, id);
  const wrap = (model) => wrapLanguageModel({ model, middleware });
  return {
    emulator,
    compactions,
    warnings,
    middleware,
    plain,
    wrap,
    model: wrap(plain()),
    last: () => emulator.exchanges.at(-1),
    sent: () => JSON.stringify(emulator.exchanges.at(-1).body),
    refusals: () => emulator.exchanges.flatMap(({ refusal }) => refusal?.message ?? []),
  };
}

/** Both ways to call a model, with the same outcome: the steps, or the error. */
export const CALLS = {
  generateText: async (settings) => (await generateText({ maxOutputTokens: 400, ...settings })).steps,
  async streamText(settings) {
    const result = streamText({ maxOutputTokens: 400, onError() {}, ...settings });
    for await (const part of result.stream) if (part.type === "error") throw part.error;
    return result.steps;
  },
};
export const ask = CALLS.generateText;

export { history, prose } from "../../../tests/support/wrapped-client.ts";

/** A call and its result. Text stands for a text output. */
export function exchange(toolCallId, output, { toolName = "read", input = {} } = {}) {
  const call = { toolCallId, toolName };
  const value = typeof output === "string" ? { type: "text", value: output } : output;
  return [
    { role: "assistant", content: [{ type: "tool-call", ...call, input }] },
    { role: "tool", content: [{ type: "tool-result", ...call, output: value }] },
  ];
}
