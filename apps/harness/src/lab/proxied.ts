import type { ClientOptions } from "@contextfold/core";
import { type RunningProxy, type ServerOptions, startProxy } from "@contextfold/proxy";
import type { Driver } from "../drivers/driver.ts";
import type { Server } from "../targets/target.ts";
import { vendorOf } from "../targets/vendors.ts";
import { callDirectly, type Session } from "./session.ts";
import { skip } from "./verdicts.ts";

/** Puts a real proxy between the bare SDK and the server, one for each session. */
export class Proxies {
  readonly #running: Promise<RunningProxy>[] = [];
  readonly #driver: Driver;
  readonly #server: Server;
  readonly #upstream: typeof fetch;

  constructor(driver: Driver, server: Server, upstream: typeof fetch) {
    this.#driver = driver;
    this.#server = server;
    this.#upstream = upstream;
  }

  connect(options: ClientOptions<unknown, unknown>): Pick<Session, "call" | "compact"> {
    const { url: upstream, apiKey } = this.#server;
    const proxy = startProxy({ ...(options as ServerOptions), upstream, port: 0, fetch: this.#upstream });
    this.#running.push(proxy);
    const path = upstream ? new URL(upstream).pathname.replace(/\/$/, "") : vendorOf(this.#driver).basePath;
    const client = async (): Promise<unknown> =>
      this.#driver.client({ url: (await proxy).url + (path ?? ""), apiKey, fetch });
    return {
      call: async (request, how) => callDirectly(this.#driver, await client())(request, how),
      compact: () => skip("a proxy has no manual compaction"),
    };
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#running.map(async (proxy) => (await proxy).close(0)));
  }
}
