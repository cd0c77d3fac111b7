import { startAnthropic, startGemini, startOpenAI } from "@contextfold/emulators";
import { drivers } from "@contextfold/harness";
import { describe, expect, it } from "vitest";

const STEPS = 500;
const WINDOW = 4000;
const TASK = "Check every page of the log, and list the parcels that are late.";
const TOOL = {
  name: "read_log",
  description: "Reads a page.",
  parameters: { type: "object", properties: { page: { type: "number" } }, required: ["page"] },
};

const APIS = [
  [drivers.anthropic, startAnthropic, "claude-opus-5-5"],
  [drivers.openaiChat, startOpenAI, "gpt-6-luna"],
  [drivers.openaiResponses, startOpenAI, "gpt-6-luna"],
  [drivers.gemini, startGemini, "gemini-3.8-flash"],
  [drivers.geminiInteractions, startGemini, "gemini-3.8-flash"],
];

/** Calls the tool for ever, now and then twice at once, and notes any turn that does not show it the task. */
function worker() {
  const state = { page: 0, turnsWithoutTask: 0 };
  const model = ({ tools, messages }) => {
    if (tools.length === 0) return undefined;
    if (!messages.some(({ text }) => text === TASK)) state.turnsWithoutTask++;
    const call = () => ({ name: TOOL.name, input: { page: ++state.page } });
    return {
      calls: state.page % 7 === 0 ? [call(), call()] : [call()],
      reasoning: "The next page may list more.",
    };
  };
  return { state, model };
}

/** Mostly short, and a few times larger than the window. */
function pageOf({ page }) {
  return `Page ${page}: parcel P-${(page * 7919) % 10_000} left the depot on time. `.repeat(
    page % 150 === 0 ? 400 : 1 + (page % 5),
  );
}

describe.each(APIS.map(([driver, ...rest]) => [driver.api, driver, ...rest]))(
  "a tool loop of 500 steps on %s",
  (api, driver, start, model) => {
    it.each(
      ["keep-window", "head-summarize", "provider-native"].flatMap((strategy) => [
        [strategy, "plain"],
        [strategy, "streamed"],
      ]),
    )("has no refused request with %s, %s", async (strategy, mode) => {
      const { state, model: script } = worker();
      await using emulator = await start({ window: WINDOW, model: script, log: 0 });
      const used = [];
      const warnings = [];
      const client = driver.wrapper.withCompaction(
        driver.client({ url: emulator.url, apiKey: "none", fetch }),
        {
          window: WINDOW,
          strategy,
          onEvent(event) {
            if (event.type === "end") used.push(event.report.compaction.strategy);
            if (event.type === "warning") warnings.push(event.code);
          },
        },
      );

      const items = driver.user(TASK);
      const stream = mode === "streamed";
      for (let step = 0; step < STEPS; step++) {
        const request = driver.request({
          model,
          items,
          system: "Be exact.",
          maxOutput: 400,
          tools: [TOOL],
          reasoning: true,
        });
        const reply = await driver.call(client, request, { stream });
        const turn = driver.itemsOf(stream ? await driver.assemble(await Array.fromAsync(reply)) : reply);
        items.push(
          ...turn,
          ...driver.results(driver.callsIn(turn).map((call) => ({ call, text: pageOf(call.input) }))),
        );
      }

      expect(emulator.exchanges.filter(({ status }) => status !== 200).map(({ refusal }) => refusal)).toEqual(
        [],
      );
      expect(state.page).toBeGreaterThan(STEPS);
      expect(state.turnsWithoutTask).toBe(0);
      expect(warnings).toEqual([]);
      const hasNative = api === "anthropic" || api === "openai-responses";
      const expected = strategy === "provider-native" && !hasNative ? "head-summarize" : strategy;
      expect(new Set(used.filter(Boolean))).toEqual(new Set([expected]));
    });
  },
);
