import { isStepCount, ToolLoopAgent, tool } from "ai";
import { expect, it } from "vitest";
import { z } from "zod";
import { prose, setUp } from "./support.ts";

const TASK = "Go through every page of the ledger, and report the missing crate.";
const THINKING = { anthropic: { thinking: { type: "adaptive" } } };

const itemsOf = ({ body }) => body.messages ?? body.input ?? body.contents;

it.each([
  ["anthropic", 300, "generate", THINKING],
  ["responses", 300, "stream", {}],
  ["anthropic", 40, "stream", THINKING],
  ["responses", 40, "generate", { openai: { reasoningEffort: "low" } }],
  ["responses", 40, "stream", { openai: { reasoningEffort: "low", store: false } }],
  ["chat", 40, "generate", {}],
  ["gemini", 40, "stream", {}],
  ["interactions", 40, "generate", {}],
])("keeps an agent on %s going for %i steps of %s, %j", async (api, length, method, providerOptions) => {
  let page = 0;
  const script = ({ tools }) => {
    if (tools.length === 0) return undefined;
    if (++page === length) return { text: "Crate 7 is missing." };
    return { text: `Now page ${page}.`, calls: [{ name: "read", input: { page } }] };
  };
  const window = 2500;
  const { model, emulator, compactions, refusals } = await setUp(api, { window }, { window, model: script });
  // How many compactions came before each step.
  const epochs = [];
  const agent = new ToolLoopAgent({
    model,
    instructions: "You audit ledgers.",
    maxOutputTokens: 300,
    providerOptions,
    stopWhen: isStepCount(length),
    onStepEnd: () => void epochs.push(compactions.length),
    tools: {
      read: tool({
        inputSchema: z.object({ page: z.number() }),
        execute: ({ page }) => ({ page, text: prose(40 + 30 * (page % 4), page) }),
      }),
    },
  });

  const result = await agent[method]({ prompt: TASK });
  expect(await result.text).toBe("Crate 7 is missing.");
  expect(refusals()).toEqual([]);
  expect(compactions.filter(({ strategy }) => strategy === "head-summarize").length).toBeGreaterThan(
    length / 50,
  );
  expect(compactions.length).toBeLessThan(length / 3);

  const turns = emulator.exchanges.filter(({ body }) => body.tools);
  expect(turns).toHaveLength(length);
  for (const [step, turn] of turns.entries()) {
    const view = JSON.stringify(itemsOf(turn));
    expect(view).toContain(TASK);
    if (step === 0 || epochs[step] !== epochs[step - 1]) continue;
    expect(view.startsWith(JSON.stringify(itemsOf(turns[step - 1])).slice(0, -1)), `step ${step}`).toBe(true);
  }
});
