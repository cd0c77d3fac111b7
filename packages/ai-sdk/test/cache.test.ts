import { describe, expect, it } from "vitest";
import { CALLS, prose, setUp } from "./support.ts";

const WINDOW = 12_000;
const NOTES = "Goal: find out what each crew did.";
const isWarm = (value) => JSON.stringify(value).includes("This message is from the application");
const model = ({ messages }) =>
  /summary-input|from the application/.test(messages.at(-1).text) ? { text: NOTES } : undefined;
const EMULATOR = { window: WINDOW, minCacheTokens: 100, reasoning: false, model };

/** Resolves to the last step before which something was compacted. */
async function talk(call, { model, compactions }) {
  const messages = [{ role: "user", content: "What did the crews do?" }];
  let steps = [];
  for (let turn = 0; compactions.length === 0; turn++) {
    messages.push({ role: "assistant", content: prose(700, turn) }, { role: "user", content: "Go on." });
    steps = await CALLS[call]({ model, instructions: "Help.", messages });
  }
  return steps[0];
}

describe.each(["anthropic", "responses", "chat", "gemini"])("with `cache` on %s", (api) => {
  it.each(Object.keys(CALLS))(
    "%s summarizes on the cached view, and has the request in its metadata",
    async (call) => {
      const lab = await setUp(api, { window: WINDOW, cache: true }, EMULATOR);
      const { providerMetadata } = await talk(call, lab);
      const [before, summary, last] = lab.emulator.exchanges.slice(-3);
      expect([before, summary, last].map(({ body }) => isWarm(body))).toEqual([false, true, false]);
      expect(summary.cachedTokens).toBeGreaterThan(0.95 * before.inputTokens);
      expect(lab.sent()).toContain(NOTES);
      expect(providerMetadata.contextfold).toMatchObject({
        window: WINDOW,
        compacted: true,
        usage: { inputTokens: last.inputTokens },
        summarizer: { calls: 1, cacheReadTokens: summary.cachedTokens },
      });
      expect([lab.warnings, lab.refusals()]).toEqual([[], []]);
    },
  );
});

it("leaves the summary to another model object, even one of the same name", async () => {
  const other = await setUp("chat", {}, EMULATOR);
  const lab = await setUp("chat", { window: WINDOW, cache: true, summarizer: other.plain() }, EMULATOR);
  await talk("generateText", lab);
  expect(lab.emulator.exchanges.filter(({ body }) => isWarm(body))).toEqual([]);
  expect(other.sent()).toContain("<summary-input>");
});

it("puts no marker of five minutes before the caller's marker of an hour", async () => {
  const lab = await setUp("anthropic", { window: WINDOW, cache: true }, EMULATOR);
  const marked = (content, ttl) => ({
    role: "user",
    content,
    providerOptions: { anthropic: { cacheControl: { type: "ephemeral", ttl } } },
  });
  const messages = [marked("What did the crews do?", "1h")];
  for (let turn = 0; lab.compactions.length === 0; turn++) {
    messages.push({ role: "assistant", content: prose(700, turn) });
    await CALLS.generateText({
      model: lab.model,
      instructions: "Help.",
      messages: [...messages, marked("Go on.", "5m")],
    });
    messages.push({ role: "user", content: "Go on." });
  }
  expect(isWarm(lab.emulator.exchanges.at(-2).body)).toBe(true);
  expect([lab.warnings, lab.refusals()]).toEqual([[], []]);
});
