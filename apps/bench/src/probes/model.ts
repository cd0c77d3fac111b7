import OpenAI from "openai";
import { Agent, fetch } from "undici";
import { viewTokens } from "../judge/tokens.ts";
import type { Json } from "../support/json.ts";
import { chatFormat } from "../transcripts/formats/openai-chat.ts";
import { type Message, say } from "../transcripts/message.ts";
import { writeItems } from "../transcripts/transcript.ts";

export interface Endpoint {
  url: string;
  model: string;
  /** Added to each request. `null` removes a parameter. */
  params: Json;
}

const ANSWER_TOKENS = 48;
const SUMMARY_TOKENS = 500;
const TIMEOUT_MS = 3_600_000;
/** A server that reports less than this share of a prompt has cut it silently. */
const LEAST_READ = 0.7;

/** The model under test. */
export class Model {
  readonly client: OpenAI;
  readonly name: string;
  readonly params: Json;

  constructor({ url, model, params }: Endpoint) {
    // The SDK would otherwise send the user's OpenAI account to whichever server is named.
    const account = { apiKey: process.env.PROBES_API_KEY ?? "none", organization: null, project: null };
    // Node's own `fetch` gives up after five minutes without a byte.
    const dispatcher = new Agent({ headersTimeout: TIMEOUT_MS, bodyTimeout: TIMEOUT_MS });
    const patient = ((input: string, init: object) =>
      fetch(input, { ...init, dispatcher })) as unknown as typeof globalThis.fetch;
    this.client = new OpenAI({ baseURL: url, timeout: TIMEOUT_MS, fetch: patient, ...account });
    this.name = model;
    this.params = params;
  }

  /** Returns `undefined` if the messages do not fit the server's window. */
  async answer(messages: readonly Message[], maxTokens = ANSWER_TOKENS): Promise<string | undefined> {
    const params = Object.entries({ temperature: 0, max_tokens: maxTokens, ...this.params });
    try {
      const { choices, usage } = await this.client.chat.completions.create({
        ...Object.fromEntries(params.filter(([, value]) => value !== null)),
        model: this.name,
        messages: toChat(messages),
      });
      const wasCut = usage && usage.prompt_tokens < LEAST_READ * viewTokens("", messages);
      return wasCut ? undefined : (choices[0]?.message.content ?? "");
    } catch (error) {
      if (chatFormat.provider().classifyError(error).kind === "overflow") return undefined;
      throw error;
    }
  }

  async summarize(prompt: string): Promise<string> {
    return (await this.answer([say("user", prompt)], SUMMARY_TOKENS)) ?? "";
  }
}

export function toChat(messages: readonly Message[]): OpenAI.ChatCompletionMessageParam[] {
  return writeItems(chatFormat, messages) as unknown as OpenAI.ChatCompletionMessageParam[];
}
