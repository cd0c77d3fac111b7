import type { CompactionEvent } from "@contextfold/core";
import { type Emulator, type EmulatorOptions, startGemini, startOpenAI } from "@contextfold/emulators";
import { withCompaction as wrapGoogle } from "@contextfold/google";
import { withCompaction as wrapOpenAI } from "@contextfold/openai";
import { GoogleGenAI, type Interactions } from "@google/genai";
import OpenAI from "openai";
import { toResponseInputItems } from "openai/lib/responses/ResponseInputItems";

export interface ChainingApi {
  name: string;
  start(options: EmulatorOptions): Promise<Emulator>;
  /** Begins a conversation, and returns a function that takes one turn in it. */
  connect(
    url: string,
    options: { window: number; chain: boolean; onEvent(event: CompactionEvent): void },
    stream: boolean,
  ): (text: string) => Promise<void>;
}

const responses: ChainingApi = {
  name: "OpenAI Responses",
  start: startOpenAI,
  connect(baseURL, options, stream) {
    const plain = new OpenAI({ baseURL, apiKey: "emulated", maxRetries: 0 });
    // LangChain brings another zod, so pnpm gives this app a second copy of the same SDK, with types of its own.
    const client: OpenAI = wrapOpenAI(plain as never, options);
    const input: OpenAI.Responses.ResponseInput = [];
    const request = { model: "gpt-6-luna", reasoning: { effort: "low" as const }, input };
    return async (text) => {
      input.push({ role: "user", content: text });
      const { output } = await (stream
        ? client.responses.stream(request).finalResponse()
        : client.responses.create(request));
      input.push(...toResponseInputItems(output));
    };
  },
};

const interactions: ChainingApi = {
  name: "Gemini Interactions",
  start: startGemini,
  connect(baseUrl, options, stream) {
    const plain = new GoogleGenAI({ apiKey: "emulated", vertexai: false, httpOptions: { baseUrl } });
    const client = wrapGoogle(plain, options);
    const input: Interactions.Step[] = [];
    const request = { model: "gemini-4-argon", input };
    return async (text) => {
      input.push({ type: "user_input", content: [{ type: "text", text }] });
      const steps = stream
        ? await collectSteps(await client.interactions.create({ ...request, stream: true }))
        : (await client.interactions.create(request)).steps;
      input.push(...(steps ?? []));
    };
  },
};

export const CHAINING_APIS: readonly ChainingApi[] = [responses, interactions];

/** Puts a streamed reply of thoughts and text together, as a caller would. */
async function collectSteps(
  events: AsyncIterable<Interactions.InteractionSSEEvent>,
): Promise<Interactions.Step[]> {
  const steps: Interactions.Step[] = [];
  let text = "";
  for await (const event of events) {
    if (event.event_type === "step.start") {
      steps.push(event.step);
      text = "";
    }
    if (event.event_type !== "step.delta") continue;
    const { delta, index } = event;
    if (delta.type === "thought_signature") steps[index] = { type: "thought", signature: delta.signature };
    if (delta.type === "text") {
      text += delta.text;
      steps[index] = { type: "model_output", content: [{ type: "text", text }] };
    }
  }
  return steps;
}
