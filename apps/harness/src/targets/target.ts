import type { Fault } from "@contextfold/emulators";
import type { Driver } from "../drivers/driver.ts";

/** One adapter and SDK, at one server, with one model. */
export interface Target {
  name: string;
  driver: Driver;
  model: string;
  /** Whether tokens cost money: requests then stay far below the real window, and rate limits are waited out. */
  isPaid: boolean;
  /** Called once for each scenario. */
  open(): Promise<Server>;
}

export interface Server {
  url: string | undefined;
  apiKey: string;
  /** The model's real window. If it is not given, the adapter is asked. */
  window?: number | undefined;
  /** Only an emulator can be made to fail in mid-reply. */
  inject?(fault: Fault): void;
  close?(): Promise<void>;
}
