// For the adapters' tests: a wrapped client on an emulator, and conversations to send through it.
import { onTestFinished } from "vitest";

export const WINDOW = 4000;

/** A set-up for one test, which starts the emulator, connects the SDK to it, and collects what the wrapper reports. */
export function setUpFor(start, Client, withCompaction) {
  return async (options = {}, emulatorOptions = {}, clientOptions = {}) => {
    const emulator = await start({ window: WINDOW, ...emulatorOptions });
    onTestFinished(() => emulator.close());
    const plain = new Client({ baseURL: emulator.url, apiKey: "key", maxRetries: 0, ...clientOptions });
    const reports = [];
    const warnings = [];
    const onEvent = (event) => {
      if (event.type === "end") reports.push(event.report.compaction);
      if (event.type === "warning") warnings.push(event.code);
    };
    return {
      emulator,
      plain,
      reports,
      warnings,
      client: withCompaction(plain, { window: WINDOW, onEvent, ...options }),
      last: () => emulator.exchanges.at(-1),
      refusals: () => emulator.exchanges.flatMap(({ refusal }) => refusal ?? []),
    };
  };
}

export function prose(tokens, topic = 0) {
  return `Crew ${topic} moved some boxes near the door. `.repeat(tokens / 10);
}

/** Finished turns of about this many tokens, and then a question. */
export function history(tokens) {
  const turns = Array.from({ length: 20 }, (_, turn) => [
    { role: "user", content: `What did crew ${turn} do?` },
    { role: "assistant", content: prose(tokens / 20, turn) },
  ]);
  return [...turns.flat(), { role: "user", content: "What is left to do?" }];
}
