import { parseArgs } from "node:util";
import type { Emulator, EmulatorOptions } from "@contextfold/emulators";
import { nextMove } from "./scripted-model.ts";
import { WINDOW } from "./task.ts";

export const { values: flags } = parseArgs({
  options: { live: { type: "boolean" }, model: { type: "string" } },
});

export interface Endpoint {
  /** Empty with `--live`, so that the SDK takes its own address, and its key from the environment. */
  settings: { baseURL?: string; apiKey?: string };
  close(): Promise<void>;
}

/** An emulator on loopback, unless `--live` asks for the real API. */
export async function openEndpoint(
  start: (options: EmulatorOptions) => Promise<Emulator>,
): Promise<Endpoint> {
  if (flags.live) return { settings: {}, close: async () => {} };
  const emulator = await start({
    window: WINDOW,
    // A request without tools asks for a summary, which the emulator's own model writes.
    model: ({ tools, messages }) => (tools.length > 0 ? nextMove(messages.at(-1)?.text ?? "") : undefined),
  });
  return { settings: { baseURL: emulator.url, apiKey: "none" }, close: () => emulator.close() };
}
