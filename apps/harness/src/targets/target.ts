import type { AnthropicOptions, Emulator, OpenAIOptions } from "@contextfold/emulators";
import type { Driver } from "../drivers/driver.ts";

/** One adapter and SDK, at one server, with one model. */
export interface Target {
  name: string;
  driver: Driver;
  model: string;
  /** Whether tokens cost money: requests then stay far below the real window, and rate limits are waited out. */
  isPaid: boolean;
  /** Whether the bare SDK talks to the server through the proxy, in place of being wrapped. */
  proxy?: boolean | undefined;
  /** Called once for each scenario. */
  open(): Promise<Server>;
  /** Called in its place for a scenario that needs an emulator with certain options. Without it, those are skipped. */
  emulate?: ((options: Emulation) => Promise<Server>) | undefined;
}

/** Each emulator takes the options that it knows. */
export type Emulation = AnthropicOptions & OpenAIOptions & { window?: number };

export interface Server {
  url: string | undefined;
  apiKey: string;
  /** The model's real window. If it is not given, the adapter is asked. */
  window?: number | undefined;
  /** Only an emulator can be made to fail in mid-reply. */
  inject?(...fault: Parameters<Emulator["inject"]>): void;
  close?(): Promise<void>;
}
