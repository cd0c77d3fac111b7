import { type Driver, nameOf } from "../drivers/driver.ts";
import type { Target } from "./target.ts";
import { vendorOf } from "./vendors.ts";

export interface EmulatedOptions {
  /** Default: the provider's cheap model, by name only. */
  model?: string | undefined;
  /** Default: 16,000. */
  window?: number | undefined;
}

/** The emulator of the driver's API, started anew on loopback for each scenario. */
export function emulatedTarget(driver: Driver, options: EmulatedOptions = {}): Target {
  const vendor = vendorOf(driver);
  const { model = vendor.model, window = 16_000 } = options;
  return {
    name: `emulated/${nameOf(driver)}`,
    driver,
    model,
    isPaid: false,
    async open() {
      const emulator = await vendor.emulate({ window, log: 0, listedModel: model });
      return {
        url: emulator.url,
        apiKey: "none",
        window,
        inject: (fault) => emulator.inject(fault),
        close: () => emulator.close(),
      };
    },
  };
}
