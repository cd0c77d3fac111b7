import { type Driver, nameOf } from "../drivers/driver.ts";
import type { Target } from "./target.ts";

export interface ServerOptions {
  /** The base URL, as the driver's SDK takes it. */
  url: string;
  model: string;
  /** Default: a placeholder. A key is never taken from the environment. */
  apiKey?: string | undefined;
  /** The model's real window. Default: what the adapter finds out. */
  window?: number | undefined;
}

/** A running server that costs nothing to use. It is sent requests larger than its window. */
export function serverTarget(driver: Driver, { url, model, apiKey = "none", window }: ServerOptions): Target {
  return {
    name: `local/${nameOf(driver)}`,
    driver,
    model,
    isPaid: false,
    open: async () => ({ url, apiKey, window }),
  };
}
