import { createCompactor } from "@contextfold/core";
import { expect, it, vi } from "vitest";
import { readLines, withData } from "../../../tests/support/data.ts";
import { gemini, withCompaction } from "../src/index.ts";
import { fakeClient, MODEL, sse } from "./support.ts";

const isStreamed = ({ path }) => path.includes(":streamGenerateContent");

const chunksOf = ({ response, sse: text }) =>
  text ? [...text.matchAll(/^data: (.+)$/gm)].map(([, json]) => JSON.parse(json)) : [response].flat();

function replay(recorded) {
  const { status, response } = recorded;
  const isEvents = isStreamed(recorded) && status === 200;
  return fakeClient(() => (isEvents ? sse(recorded.sse ?? response) : Response.json(response, { status })))
    .plain;
}

const request = { model: MODEL, contents: "Hello." };

function call({ models }, recorded, params = request) {
  return isStreamed(recorded) ? models.generateContentStream(params) : models.generateContent(params);
}

const read = async (reply) => (Symbol.asyncIterator in reply ? Array.fromAsync(reply) : reply);

withData(() => {
  const recordings = readLines("exchanges/gemini.jsonl").filter(({ path }) => /generateContent/i.test(path));

  it("hands on every recorded reply, stream and error as the plain client does", async () => {
    expect(recordings.length).toBeGreaterThan(200);
    for (const recorded of recordings) {
      // A recorded overflow of so short a request cannot be helped, and becomes the cause of our error.
      const outcome = (client) => call(client, recorded).then(read, (error) => error.cause ?? error);
      const plain = await outcome(replay(recorded));
      expect(plain instanceof Error, recorded.id).toBe(recorded.status !== 200);
      expect(await outcome(withCompaction(replay(recorded))), recorded.id).toStrictEqual(plain);
    }
  });

  it("reads the usage of every recorded reply and stream", async () => {
    const counted = recordings.flatMap((recorded) => {
      const counts = chunksOf(recorded).flatMap(({ usageMetadata }) => usageMetadata?.promptTokenCount ?? []);
      return counts.length > 0 ? [{ recorded, inputTokens: counts.at(-1) }] : [];
    });
    expect(counted.length).toBeGreaterThan(200);
    for (const { recorded, inputTokens } of counted) {
      const provider = gemini();
      const usage = vi.fn(provider.usage);
      const spy = { ...provider, usage };
      const client = replay(recorded);
      await read(
        await createCompactor({ provider: spy }).send(request, (view) => call(client, recorded, view)),
      );
      expect(usage, recorded.id).toHaveLastReturnedWith(expect.objectContaining({ inputTokens }));
    }
  });
});
