import { withCompaction } from "@contextfold/openai";
import OpenAI from "openai";
import { expect, it, onTestFinished } from "vitest";
import { missingServers, startLlamaCpp } from "../scripts/local-servers/index.ts";
import { prose } from "./support/text.ts";

it.for([true, false])(
  "llama.cpp reuses the prefix for a summary only with `cache`: %s",
  async (cache, { skip }) => {
    const missing = missingServers();
    skip(missing !== undefined, missing);
    const server = await startLlamaCpp({ window: 8192 });
    onTestFinished(() => server.close());
    const requests = [];
    const onEvent = (event) => event.type === "request" && requests.push(event);
    const bare = new OpenAI({ baseURL: `${server.origin}/v1`, apiKey: "none" });
    const client = withCompaction(bare, { cache, threshold: 0.6, onEvent });

    const messages = [{ role: "user", content: "Count the lamps." }];
    for (let turn = 0; !requests.at(-1)?.compacted; turn++) {
      messages.push({ role: "assistant", content: prose(500, turn) }, { role: "user", content: "Go on." });
      await client.chat.completions.create({ model: server.model, messages, max_tokens: 50 });
    }
    const [{ usage }, { summarizer }] = requests.slice(-2);
    const { calls, inputTokens, cacheReadTokens = 0 } = summarizer;
    console.log(
      `cache: ${cache}. ${calls} call(s) read ${inputTokens} tokens, ${cacheReadTokens} of them cached.`,
    );
    expect(calls).toBeGreaterThan(0);
    expect(cacheReadTokens / usage.inputTokens).toBeCloseTo(Number(cache), 1);
  },
);
